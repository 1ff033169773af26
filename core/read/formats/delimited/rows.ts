import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { refuse } from '../../../base/problem.ts';
import type { Row } from '../../rows/raw-table.ts';
import { LineSplitter, unclosedQuote } from './line-splitter.ts';
import { checkNoRowSwallowed } from './swallowed-rows.ts';

/** Every row of a text that is held whole, titles and all. */
export function* rowsOfText(text: string, separator: string, file: string): Generator<Row> {
  const splitter = new LineSplitter(separator);
  let line = 0;
  for (const [written, end] of text.matchAll(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g)) {
    if (++line > LIMITS.rows) pastLimit('rows', file, line);
    if (written.length > LIMITS.lineBytes) pastLimit('lineBytes', file, line);
    const row = splitter.push(end ? written : `${written}\n`, line);
    if (row && row.line < line) checkNoRowSwallowed(row, separator, file);
    if (row) yield row;
    if (splitter.isHopeless) break;
  }
  if (splitter.openSince > 0) refuse(unclosedQuote(file, splitter.openSince));
}
