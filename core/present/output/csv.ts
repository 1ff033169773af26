import type { Column } from '../../base/tables/column.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { cellsOf } from './csv-cells.ts';
import { csvCell } from '../../base/values/inert-cell.ts';
import { lineCountOf, rowsOfLines, type Sheet } from './sheet.ts';

/** Lines come in canonical order and rows lie in file order. Fetching many from one column at a time keeps it in cache. */
const CELLS_A_BLOCK = 2 ** 23;
/** Lines are built side by side, a column at a time, in about this many bytes. */
const DRAFT_BYTES = 2 ** 15;
const PIECE_BYTES = 2 ** 19;
const LF = 10;

export const csvLine = (cells: readonly string[]): string => `${cells.map(csvCell).join(',')}\n`;

/** Some lines of a sheet, with their cells in order. */
export interface Block {
  lineCount: number;
  columns: { data: Column; fixed: boolean }[];
}

export function* blocksOf(sheet: Sheet): Generator<Block> {
  const total = lineCountOf(sheet);
  const scratch = new Int32Array(Math.min(total, Math.ceil(CELLS_A_BLOCK / sheet.columns.length)));
  for (let start = 0; start < total; start += scratch.length) {
    const rows = scratch.subarray(0, Math.min(scratch.length, total - start));
    const columns = sheet.columns.map((column, index) => {
      // Neighbours often pick the same rows.
      if (index === 0 || column.rows !== sheet.columns[index - 1].rows) rowsOfLines(sheet, column, start, rows);
      return { data: pickRows(column.data, rows), fixed: column.fixed ?? false };
    });
    yield { lineCount: rows.length, columns };
  }
}

/** Moves drafted lines, which start `stride` bytes apart from `start`, up against each other. Gives their end. */
function closeUp(out: Uint8Array, start: number, stride: number, ends: Int32Array): number {
  let at = start;
  for (let n = 0, from = start; n < ends.length; n++, from += stride) {
    out.copyWithin(at, from, ends[n]);
    at += ends[n] - from;
    out[at - 1] = LF;
  }
  return at;
}

export function* blockPieces(block: Block): Generator<Uint8Array> {
  const { lineCount } = block;
  const columns = block.columns.map(({ data, fixed }) => cellsOf(data, fixed));
  const stride = columns.reduce((sum, { width }) => sum + width, 0) || 1;
  const allEnds = new Int32Array(Math.ceil(DRAFT_BYTES / stride));
  const out = new Uint8Array(PIECE_BYTES + allEnds.length * stride);
  const view = new DataView(out.buffer);
  let at = 0;
  for (let first = 0; first < lineCount; first += allEnds.length) {
    const ends = allEnds.subarray(0, Math.min(allEnds.length, lineCount - first));
    for (let n = 0; n < ends.length; n++) ends[n] = at + n * stride;
    for (const column of columns) column.write(first, ends, view);
    at = closeUp(out, at, stride, ends);
    if (at < PIECE_BYTES && first + ends.length < lineCount) continue;
    yield out.subarray(0, at);
    at = 0;
  }
}

export const headerLine = ({ columns }: Sheet): string => csvLine(columns.map(({ title }) => title));

/** A sheet as UTF-8 CSV, in pieces. The first is the header, and each is overwritten by the next. */
export function* csvPieces(sheet: Sheet): Generator<Uint8Array> {
  yield Buffer.from(headerLine(sheet));
  for (const block of blocksOf(sheet)) yield* blockPieces(block);
}
