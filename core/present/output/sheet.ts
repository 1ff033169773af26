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
  for (let i = 0; i < into.length; i++) {
    const line = typeof lines === 'number' ? start + i : lines[start + i];
    into[i] = rows ? rows[line] : line;
  }
  return into;
}
