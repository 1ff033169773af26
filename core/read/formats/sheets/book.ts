import type { Row } from '../../rows/raw-table.ts';
import type { Merge } from './merges.ts';

export interface SheetRow extends Row {
  isNumber: boolean[];
  /** The columns of formulas that were never calculated. Their cells are blank. */
  uncalculated?: number[];
  /** By column, the currency that a number's cell format shows. */
  currencies?: (string | undefined)[];
}

export interface Worksheet {
  name: string;
  /** It is tried after the others. */
  isHidden: boolean;
  /** The next table of a web page, if it has the same width and no header cells. */
  mayGoOnIn?: Worksheet;
  /** The rows that hold anything, some at a time, for the caller to change. Cells merged downwards go to `merges`. */
  rows(merges?: Merge[]): AsyncIterable<SheetRow[]> | Iterable<SheetRow[]>;
}

/** A workbook of any format. */
export interface Workbook {
  file: string;
  sheets: Worksheet[];
}
