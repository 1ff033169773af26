import { gathered } from '../../base/tables/arrays.ts';
import type { Column } from '../../base/tables/column.ts';

/** A column of an output or a grid. `rows` picks a row of `data` for each line, or -1 for a blank, without a copy. */
export interface SheetColumn {
  title: string;
  data: Column;
  rows?: Int32Array;
  /** Written with all of the column's decimal places, as money is, not with trailing zeros dropped. */
  fixed?: boolean;
}

/** What CSV, Parquet and workbooks are written from. */
export interface Sheet {
  columns: readonly SheetColumn[];
  /** The lines to write, in order; or their number, for all of them. */
  lines: Int32Array | number;
}

export const lineCountOf = ({ lines }: Sheet): number => (typeof lines === 'number' ? lines : lines.length);

/** Fills `into` with the row of `data` for each of a sheet's lines from `start`; -1 for a blank. */
export function rowsOfLines({ lines }: Sheet, { rows }: SheetColumn, start: number, into: Int32Array): Int32Array {
  const end = start + into.length;
  if (typeof lines !== 'number' && rows) return gathered(rows, lines.subarray(start, end), -1, into);
  const listed = typeof lines === 'number' ? rows : lines;
  if (listed) into.set(listed.subarray(start, end));
  else for (let i = 0; i < into.length; i++) into[i] = start + i;
  return into;
}
