import { refuse } from '../../../base/problem.ts';
import type { RawRows } from '../../rows/raw-table.ts';
import { RowCollector } from '../../rows/row-collector.ts';
import { afterByteOrderMark, afterLine } from '../text-blocks.ts';
import type { Dialect } from './dialect.ts';
import { LineSplitter, unclosedQuote } from './line-splitter.ts';
import { PlainRows } from './plain-rows.ts';
import { checkNoRowSwallowed, withDittoFault } from './swallowed-rows.ts';

export interface ScanOptions extends Dialect {
  file: string;
  /** False for a later part of a file, which has no title lines or header to pass over. */
  startsFile: boolean;
  /** Roughly how much text is coming, so that columns are allocated once. */
  expectedBytes: number;
  /** Sends every line through papaparse, as the check on the fast path. */
  generalPathOnly?: boolean;
}

export type Scanned = RawRows & { lineCount: number };

const SAMPLE_LINES = 500;

function expectedRows(block: Buffer | undefined, expectedBytes: number): number {
  let lines = 0;
  let at = 0;
  for (; block && at < block.length && lines < SAMPLE_LINES; lines++) at = afterLine(block, at);
  // Capped by a short row, since a file that opens with empty lines would otherwise promise one row a byte.
  return Math.ceil(Math.min((expectedBytes * lines * 1.1) / (at + 1), expectedBytes / 16)) + 16;
}

/** Reads blocks of whole lines into columns. They come as `textBlocks` gives them. */
export async function scan(blocks: AsyncIterator<Buffer, boolean>, options: ScanOptions): Promise<Scanned> {
  const { file, header, separator, startsFile } = options;
  let next = await blocks.next();
  const collector = new RowCollector(header, file, {
    expectedRows: expectedRows(next.done ? undefined : next.value, options.expectedBytes),
  });
  const plainRows = options.generalPathOnly ? undefined : new PlainRows(collector, separator);
  const splitter = new LineSplitter(separator);
  const headerLine = startsFile ? header.line : 0;
  let line = 0;

  const scanBlock = (block: Buffer): void => {
    for (let at = line === 0 && startsFile ? afterByteOrderMark(block) : 0; at < block.length;) {
      if (plainRows && splitter.openSince === 0 && line >= headerLine) {
        at = plainRows.take(block, at, line + 1);
        line += plainRows.taken;
        if (plainRows.taken > 0) continue;
      }
      line++;
      const text = block.toString('utf8', at, (at = afterLine(block, at)));
      const row = line < headerLine ? undefined : splitter.push(text, line);
      if (row && row.line < line) checkNoRowSwallowed(row, separator, file);
      if (row && row.line > headerLine) collector.add(withDittoFault(row, header, separator));
      if (splitter.isHopeless) refuse(unclosedQuote(file, splitter.openSince));
    }
  };

  try {
    for (; !next.done; next = await blocks.next()) scanBlock(next.value);
  } finally {
    await blocks.return?.(false);
  }
  if (splitter.openSince > 0) refuse(unclosedQuote(file, splitter.openSince));
  const rows = collector.finish();
  return { ...rows, endsInRow: next.value && rows.lines.at(-1) === line, lineCount: line };
}
