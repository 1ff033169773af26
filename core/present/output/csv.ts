import { csvCell } from '../../base/values/inert-cell.ts';
import { feedOf, type CellFeed } from './csv-cells.ts';
import { lineCountOf, rowsOfLines, type Sheet } from './sheet.ts';
import { Speller } from './speller.ts';

/** Rows are fetched a column at a time, and the more at once, the more of them share a read from memory. */
const BLOCK_LINES = 2 ** 16;
/** A block of very many columns, or very long cells, is written in halves. */
const MOST_BLOCK_BYTES = 2 ** 27;

export const csvLine = (cells: readonly string[]): string => `${cells.map(csvCell).join(',')}\n`;

export const headerOf = ({ columns }: Sheet): Uint8Array => Buffer.from(csvLine(columns.map(({ title }) => title)));

export const blockCountOf = (sheet: Sheet): number =>
  sheet.columns.length === 0 ? 0 : Math.ceil(lineCountOf(sheet) / BLOCK_LINES);

function* linesOf(
  speller: Speller,
  sheet: Sheet,
  feeds: readonly CellFeed[],
  start: number,
  rows: Int32Array,
): Generator<Uint8Array> {
  speller.startBlock(rows.length);
  for (const [index, column] of sheet.columns.entries()) {
    if (index === 0 || column.rows !== sheet.columns[index - 1].rows) rowsOfLines(sheet, column, start, rows);
    feeds[index](speller, rows);
    if (speller.size <= MOST_BLOCK_BYTES || rows.length === 1) continue;
    const half = rows.length >> 1;
    yield* linesOf(speller, sheet, feeds, start, rows.subarray(0, half));
    return yield* linesOf(speller, sheet, feeds, start + half, rows.subarray(half));
  }
  yield* speller.lines();
}

/** Gives the lines of any block of a sheet, in pieces. Each holds only until the next is asked for. */
export function blockSpeller(sheet: Sheet): (block: number) => Generator<Uint8Array> {
  const feeds = sheet.columns.map(feedOf);
  const rows = new Int32Array(Math.min(BLOCK_LINES, lineCountOf(sheet)));
  return function* (block) {
    const [speller, start] = [Speller.borrow(), block * BLOCK_LINES];
    yield* linesOf(speller, sheet, feeds, start, rows.subarray(0, lineCountOf(sheet) - start));
    speller.giveBack();
  };
}

/** A sheet as UTF-8 CSV, in pieces. The first is the header, and each holds only until the next is asked for. */
export function* csvPieces(sheet: Sheet): Generator<Uint8Array> {
  yield headerOf(sheet);
  const spell = blockSpeller(sheet);
  for (let block = 0; block < blockCountOf(sheet); block++) yield* spell(block);
}
