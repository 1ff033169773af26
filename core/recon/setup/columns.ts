import type { ReadOptions } from '../../read/fields/field.ts';
import { headerKey } from '../../read/rows/header.ts';
import type { RawTable } from '../../read/rows/raw-table.ts';
import type { ModelJson } from '../../engine/models/schema.ts';
import { entryText } from '../../base/tables/column.ts';
import { readContract } from '../../base/values/contract-text.ts';
import { readDate, type DateOrder } from '../../base/values/date-text.ts';
import { readHour } from '../../base/values/hour-text.ts';
import { readNumber, type DecimalMark } from '../../base/values/number-text.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { meaningOf, type Meaning } from './names.ts';

export type ColumnType = 'code' | 'decimal' | 'date' | 'hour' | 'contract';

export type FieldJson = NonNullable<ModelJson['sources'][string]['fields']>[string];

/** One way to read a field from an unfamiliar file: mostly a column, as what it seems to hold. */
export interface SeenColumn {
  header: string;
  meaning: Meaning | undefined;
  type: ColumnType;
  /** Each row's value in one spelling, a date as its day number; empty for a blank or an unreadable cell. */
  values: string[];
  /** A row's cell as written. */
  written(row: number): string;
  line(row: number): number;
  /** How a model's field gets these values. */
  field: Omit<FieldJson, 'type'>;
  /** The columns, or parts of one, that it accounts for. Each is linked once at most. */
  uses: string[];
  /** Set on a reading that only the other file's values can bear out. */
  isSecondGuess?: true;
  /** Set on a reading that a formula makes of several columns. */
  combined?: {
    inputs: { header: string; field: FieldJson }[];
    /** From the inputs' names, as a formula spells them. */
    formula(names: readonly string[]): string;
    /** A sentence that says how it is read. */
    told: string;
    /** A side column gives its sign. */
    isBySide?: true;
  };
  /** The order that was assumed, where neither the cells nor the user say. */
  assumedOrder?: DateOrder;
}

export type Side = 'ours' | 'theirs';
export const SIDES = ['ours', 'theirs'] as const;
export type Sides<T> = Record<Side, T>;

/** The headers of all that a reading is made from. */
export const headersOf = ({ combined, uses }: SeenColumn): string[] =>
  combined?.inputs.map(({ header }) => header) ?? uses;

export const varies = ({ values }: SeenColumn): boolean => values.some((value) => value !== values[0]);

/** Each row's values in some columns, as one text. */
export const keysOf = (columns: readonly SeenColumn[]): string[] =>
  columns[0].values.map((_, row) => columns.map(({ values }) => values[row]).join('\n'));

export const rowsByKey = (keys: readonly string[]): Map<string, number[]> =>
  Map.groupBy(keys.keys(), (row) => keys[row]);

/** A stray `n/a` does not make a column of numbers text. */
const MOST = 0.9;
const CELLS_TO_JUDGE_BY = 2000;

/** At most `most` numbers below `count`, evenly spread. */
export const spread = (count: number, most: number): number[] =>
  Array.from({ length: Math.min(count, most) }, (_, index) => Math.floor(index * Math.max(1, count / most)));

export const shareOf = <T>(items: readonly T[], test: (item: T) => unknown): number =>
  items.length === 0 ? 0 : items.filter((item) => test(item)).length / items.length;

export const isNumber = (text: string): boolean => Object.values(readNumber(text)).some((value) => value !== undefined);

const NAMES_THINGS = new Set<Meaning | undefined>(['id', 'point', 'counterparty', 'product', 'category', 'side']);
export const MEASURES = new Set<Meaning | undefined>(['quantity', 'price', 'amount', 'fee']);

function typeOf(cells: readonly string[], meaning: Meaning | undefined): ColumnType {
  const mostly = (test: (text: string) => unknown): boolean => shareOf(cells, test) >= MOST;
  const isDigits = mostly((text) => /^\d+$/.test(text));
  if (meaning === 'hour' && mostly(readHour)) return 'hour';
  // Digits alone can be read as almost anything, so but for `20260615` only the header can make them a date or a contract.
  const mayBe = (wanted: Meaning): boolean => meaning === wanted || !mostly(isNumber);
  const isPacked = meaning === undefined && mostly((text) => /^20\d{6}$/.test(text));
  if ((isPacked || mayBe('date')) && mostly(readDate)) return 'date';
  // `H24` is as likely an hour, a product or an id.
  const isCodeLike = meaning !== 'contract' && mostly((text) => /^[a-z]\W?\d\d$|^[a-z]\W?20\d\d$/i.test(text));
  if (mayBe('contract') && !isCodeLike && mostly(readContract)) return 'contract';
  if (isDigits && !MEASURES.has(meaning) && (NAMES_THINGS.has(meaning) || cells.some((text) => /^0\d/.test(text))))
    return 'code';
  return mostly(isNumber) ? 'decimal' : 'code';
}

type Cells = Pick<SeenColumn, 'written'>;

export const cellsToJudgeBy = ({ written }: Cells, rowCount: number): string[] =>
  spread(rowCount, CELLS_TO_JUDGE_BY).map(written).filter(Boolean);

/** Reads each row's cell, and each different text only once. */
export function valuesOf({ written }: Cells, rowCount: number, read: (text: string) => unknown): string[] {
  const known = new Map([['', '']]);
  return Array.from({ length: rowCount }, (_, row) => {
    const text = written(row);
    if (!known.has(text)) known.set(text, String(read(text) ?? ''));
    return known.get(text) ?? '';
  });
}

/** As in a run, the cells' own proof comes before what the user says. */
function orderOf(cells: readonly string[], said?: DateOrder): { order: DateOrder; isAssumed: boolean } {
  const readings = [...new Set(cells)].flatMap((text) => readDate(text) ?? []);
  const proof = readings.find(({ mdy, dmy }) => mdy === undefined || dmy === undefined);
  if (proof) return { order: proof.mdy === undefined ? 'dmy' : 'mdy', isAssumed: false };
  return { order: said ?? 'mdy', isAssumed: !said && readings.some(({ mdy, dmy }) => mdy !== dmy) };
}

/** A column's values as a type. */
export function typedAs(
  type: ColumnType,
  column: Cells,
  rowCount: number,
  { decimal = '.', dateOrder }: ReadOptions,
): Pick<SeenColumn, 'type' | 'values' | 'assumedOrder'> {
  const dates = type === 'date' ? orderOf(cellsToJudgeBy(column, rowCount), dateOrder) : undefined;
  const readers = {
    decimal: (text: string) => readNumber(text)[decimal],
    hour: (text: string) => readHour(text)?.hour,
    date: (text: string) => dates && readDate(text)?.[dates.order],
    contract: (text: string) => readContract(text),
    code: canonicalCode,
  };
  const values = valuesOf(column, rowCount, readers[type]);
  return { type, values, assumedOrder: dates?.isAssumed ? dates.order : undefined };
}

const provesComma = (text: string): boolean => readNumber(text)['.'] === undefined && isNumber(text);

/** The columns that a field could name, from at most `mostRows` of a table's well-shaped rows. */
export function seeColumns(
  { header, columns, faults, lines }: RawTable,
  mostRows: number,
  options: ReadOptions = {},
): SeenColumn[] {
  const rows = spread(faults.codes.length, mostRows).filter((row) => faults.codes[row] === 0);
  const keys = header.cells.map(headerKey);
  const typed = header.cells.flatMap((title, position) => {
    const column = columns[position];
    const key = keys[position];
    if (!column || key === '' || title.length > 200 || keys.indexOf(key) !== keys.lastIndexOf(key)) return [];
    const written = (row: number): string => entryText(column, column.codes[rows[row]]).trim();
    const cells = cellsToJudgeBy({ written }, rows.length);
    const meaning = meaningOf(title);
    return [{ header: title, meaning, type: typeOf(cells, meaning), written, cells }];
  });
  const hasCommas = typed.some(({ type, cells }) => type === 'decimal' && cells.some(provesComma));
  const decimal: DecimalMark = options.decimal ?? (hasCommas ? ',' : '.');
  return typed.map(({ cells: _cells, ...seen }) => ({
    ...seen,
    ...typedAs(seen.type, seen, rows.length, { ...options, decimal }),
    line: (row) => lines[rows[row]],
    field: { column: seen.header },
    uses: [seen.header],
  }));
}
