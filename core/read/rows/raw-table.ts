import type { TextColumn } from '../../base/tables/column.ts';
import type { DecimalMark } from '../../base/values/number-text.ts';

/** A column that the caller wants from a file. */
export interface Need {
  /** The field that it feeds, for messages. */
  name: string;
  /** Accepted headers. Case, spaces, brackets, `_` and `-` do not count. */
  headers: string[];
  /** The header must have it, and a row that stops short of it is invalid. */
  required: boolean;
  /** Data rows fill it and total lines do not. */
  identifies: boolean;
  /** It holds numbers, so plain ones may be packed (`packed-number.ts`). */
  numeric: boolean;
}

export interface ReadRequest {
  /** Sets of columns; the first that a header row fits is read. With none, every column is read, as plain text. */
  layouts: Need[][];
  encoding?: string;
  /** The mark that the source names. Numbers that a workbook or JSON holds as numbers are then written with it. */
  decimal?: DecimalMark;
  sheet?: string;
  /** Every sheet that fits is read, not only the first. */
  allSheets?: boolean;
  /** The path to the repeated element of an XML or JSON document. */
  records?: string;
  /** Reads only the first rows, for a preview. Damage further on is not found. */
  glance?: boolean;
  /** A large file is not shared among threads. */
  onOneThread?: boolean;
  /** The profile to read by, or `none`. By default the file's content chooses. */
  profile?: string;
  /** The layouts only find the table; then all of its columns are read, with the means to quote its rows. */
  whole?: boolean;
}

/** A row of any format, and the line, sheet row, element or segment on which it starts. */
export interface Row {
  cells: string[];
  line: number;
  /** What is wrong with the row's shape, if anything. */
  fault?: string;
  /** For each cell, whether the file holds it as a number, not as text. */
  isNumber?: boolean[];
}

/** The row that heads a table, and where in it each need was found. */
export interface Header {
  cells: string[];
  line: number;
  /** Its number of cells as written, with any empty ones at its end. */
  length: number;
  /** The index of the layout that it fits. */
  layout: number;
  needs: Need[];
  /** For each need, its place in `cells`, or -1. */
  positions: number[];
  /** The rows above it that are not empty, each with its cells joined by a space. */
  titles: string[];
}

/** The data rows under a header, as written. */
export interface RawRows {
  /** For each need, its cells; undefined if the file has no such column. Read them with `rawText`. */
  columns: (TextColumn | undefined)[];
  lines: Int32Array;
  /** For each row, what is wrong with its shape; blank if nothing. */
  faults: TextColumn;
  /** Pairs of a row and its number of cells, which holds until the next pair. */
  lengths: Int32Array;
  /** The text stops in its last row, with no line end. */
  endsInRow?: boolean;
  /** Lines that are not data, such as totals: how many, and the first few. */
  leftOut: { count: number; first: { line: number; text: string }[] };
}

/** A number whose cell format shows a currency, which its text does not. */
export interface ShownCurrency {
  currency: string;
  text: string;
  line: number;
}

export interface RawTable extends RawRows {
  /** The file inside an archive, or the sheet; empty for a plain file. */
  member: string;
  /** The format; or the profile, if one was used. */
  format: string;
  /** Set for delimited text. */
  separator?: string;
  /** The element, object or segments that are cited as a line. Set for a `whole` request. */
  textAt?(line: number): string;
  /** Of a sheet's amounts, the first in each currency. */
  currencies?: ShownCurrency[];
  header: Header;
  warnings: string[];
}
