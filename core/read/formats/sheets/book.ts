import { wordsOf } from '../../../base/tables/text-builder.ts';
import type { Row } from '../../rows/raw-table.ts';
import type { Merge } from './merges.ts';

export interface SheetRow extends Row {
  isNumber: boolean[];
  /** The columns of formulas that were never calculated. Their cells are blank. */
  uncalculated?: number[];
  /** By column, the currency that a number's cell format shows. */
  currencies?: (string | undefined)[];
}

/** A cell's text as UTF-8, from `start` to `end`. */
export class ByteCell {
  bytes: Uint8Array;
  words: DataView;
  start = 0;
  end: number;
  /** If so, its text is only digits, a sign and a point. */
  isNumber = false;
  currency: string | undefined = undefined;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.words = wordsOf(bytes);
    this.end = bytes.length;
  }
}

/** A row of which no string has been made. It has no uncalculated formula, and passes no limit. */
export interface ByteRow {
  readonly line: number;
  /** Its cells up to the last that holds anything. */
  readonly width: number;
  /** Undefined for a cell that can be had only as a string. The cell holds until the next row. */
  cellAt(column: number): ByteCell | undefined;
}

/** Takes each row as it is read. */
export interface RowSink {
  add(row: SheetRow): void;
  /** A row that is declined comes to `add`. */
  addBytes(row: ByteRow): boolean;
}

export interface Worksheet {
  name: string;
  /** It is tried after the others. */
  isHidden: boolean;
  /** The next table of a web page, if it has the same width and no header cells. */
  mayGoOnIn?: Worksheet;
  /**
   * The rows that hold anything, some at a time, for the caller to change. Cells merged downwards go to `merges`. A
   * reader that can make use of a `sink` gives all of its rows to that instead.
   */
  rows(merges?: Merge[], sink?: RowSink): AsyncIterable<SheetRow[]> | Iterable<SheetRow[]>;
}

/** A workbook of any format. */
export interface Workbook {
  file: string;
  sheets: Worksheet[];
}
