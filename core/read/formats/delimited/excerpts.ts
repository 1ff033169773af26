import type { Member } from '../members.ts';
import type { Row } from '../../rows/raw-table.ts';
import { afterByteOrderMark, afterLine, textBlocks } from '../text-blocks.ts';
import { LineSplitter } from './line-splitter.ts';

/** The rows that start on some lines, each with its text. Other lines are only counted, and the rest is not read. */
export async function excerptsOf(
  { bytes, file, encoding }: Member,
  separator: string,
  wanted: ReadonlySet<number>,
): Promise<(Row & { text: string })[]> {
  const lines = Float64Array.from(wanted).sort();
  const splitter = new LineSplitter(separator);
  const found: (Row & { text: string })[] = [];
  let [line, next, text] = [0, 0, ''];
  for await (const block of textBlocks(bytes(), encoding, file)) {
    for (let at = line === 0 ? afterByteOrderMark(block) : 0; at < block.length;) {
      const start = at;
      at = afterLine(block, at);
      if (++line === lines[next]) next++;
      else if (splitter.openSince === 0) continue;
      const written = block.toString('utf8', start, at);
      const row = splitter.push(written, line);
      text += written;
      if (!row && !splitter.isHopeless) continue;
      if (row) found.push({ ...row, text: text.replace(/\r?\n$|\r$/, '') });
      if (!row || next === lines.length) return found;
      text = '';
    }
  }
  return found;
}
