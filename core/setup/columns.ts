import { headerKey } from '../formats/header.ts';
import type { RawTable } from '../formats/raw-table.ts';
import { entryText, type TextColumn } from '../tables/column.ts';
import { readContract } from '../values/contract.ts';
import { readDate } from '../values/date-text.ts';
import { readHour } from '../values/hour-text.ts';
import { readNumber } from '../values/number-text.ts';
import { canonicalCode } from '../values/text.ts';
import { meaningOf, type Meaning } from './names.ts';

export type ColumnType = 'code' | 'decimal' | 'date' | 'hour' | 'contract';

/** A column of an unfamiliar file, and what it seems to hold. */
export interface SeenColumn {
  header: string;
  meaning: Meaning | undefined;
  type: ColumnType;
  /** Each row's value in one spelling, a date as its day number; empty for a blank or an unreadable cell. */
  values: string[];
  /** A row's cell as written. */
  written(row: number): string;
}

/** A stray `n/a` does not make a column of numbers text. */
const MOST = 0.9;
const CELLS_TO_JUDGE_BY = 2000;

/** At most `most` numbers below `count`, evenly spread. */
export const spread = (count: number, most: number): number[] =>
  Array.from({ length: Math.min(count, most) }, (_, index) => Math.floor(index * Math.max(1, count / most)));

export const shareOf = <T>(items: readonly T[], test: (item: T) => unknown): number =>
  items.length === 0 ? 0 : items.filter(test).length / items.length;

const isNumber = (text: string): boolean => Object.values(readNumber(text)).some((value) => value !== undefined);

const NAMES_THINGS = new Set<Meaning | undefined>(['id', 'point', 'counterparty', 'product', 'category', 'side']);
const MEASURES = new Set<Meaning | undefined>(['quantity', 'price', 'amount', 'fee']);

function typeOf(cells: readonly string[], meaning: Meaning | undefined): ColumnType {
  const mostly = (test: (text: string) => unknown): boolean => shareOf(cells, test) >= MOST;
  const isDigits = mostly((text) => /^\d+$/.test(text));
  if (meaning === 'hour' && mostly(readHour)) return 'hour';
  // Digits alone can be read as almost anything, so then only the header can make them a date or a contract.
  const mayBe = (wanted: Meaning): boolean => meaning === wanted || !mostly(isNumber);
  if (mayBe('date') && mostly(readDate)) return 'date';
  if (mayBe('contract') && mostly(readContract)) return 'contract';
  if (isDigits && !MEASURES.has(meaning) && (NAMES_THINGS.has(meaning) || cells.some((text) => /^0\d/.test(text))))
    return 'code';
  return mostly(isNumber) ? 'decimal' : 'code';
}

function readerOf(type: ColumnType, cells: readonly string[], mark: '.' | ','): (text: string) => unknown {
  if (type === 'decimal') return (text) => readNumber(text)[mark];
  if (type === 'hour') return (text) => readHour(text)?.hour;
  if (type === 'contract') return readContract;
  if (type === 'code') return canonicalCode;
  const order = cells.map(readDate).some((reading) => reading && reading.mdy === undefined) ? 'dmy' : 'mdy';
  return (text) => readDate(text)?.[order];
}

function valuesOf(column: TextColumn, rows: readonly number[], read: (text: string) => unknown): string[] {
  const known = new Map<number, string>();
  return rows.map((row) => {
    const code = column.codes[row];
    if (!known.has(code)) known.set(code, String(read(entryText(column, code)) ?? ''));
    return known.get(code) ?? '';
  });
}

const provesComma = (text: string): boolean => readNumber(text)['.'] === undefined && isNumber(text);

/** The columns that a field could name, from at most `mostRows` of a table's well-shaped rows. */
export function seeColumns({ header, columns, faults }: RawTable, mostRows: number): SeenColumn[] {
  const rows = spread(faults.codes.length, mostRows).filter((row) => faults.codes[row] === 0);
  const keys = header.cells.map(headerKey);
  const typed = header.cells.flatMap((title, position) => {
    const column = columns[position];
    const key = keys[position];
    if (!column || key === '' || title.length > 200 || keys.indexOf(key) !== keys.lastIndexOf(key)) return [];
    const written = (row: number): string => entryText(column, column.codes[rows[row]]).trim();
    const cells = spread(rows.length, CELLS_TO_JUDGE_BY).map(written).filter(Boolean);
    const meaning = meaningOf(title);
    return [{ header: title, meaning, type: typeOf(cells, meaning), written, column, cells }];
  });
  const mark = typed.some(({ type, cells }) => type === 'decimal' && cells.some(provesComma)) ? ',' : '.';
  return typed.map(({ column, cells, ...seen }) => ({
    ...seen,
    values: valuesOf(column, rows, readerOf(seen.type, cells, mark)),
  }));
}
