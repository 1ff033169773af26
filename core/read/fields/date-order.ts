import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import { cellText, type TextColumn } from '../../base/tables/column.ts';
import { readDate, type DateOrder, type DateReading } from '../../base/values/date-text.ts';
import { isoDate } from '../../base/values/days.ts';
import type { Field } from './field.ts';
import type { FileContext } from './file-context.ts';
import { parseEntries } from './parse-entries.ts';

/** A column of dates as written, with each entry read in both orders of day and month. */
export interface DateColumn {
  field: Field;
  raw: TextColumn;
  readings: (DateReading | null | undefined)[];
}

/** What is known from outside a file's fields, for when none of them proves an order. */
export interface OrderHints {
  /** Taken without a warning. */
  known?: DateOrder;
  /** That of the source's other files. */
  likely?: DateOrder;
}

export interface SettledOrders {
  /** For each column. */
  orders: DateOrder[];
  /** The one order that the file's dates were stated or proved to have, which its source's other files may follow. */
  shown: DateOrder | undefined;
  /** Some date was read in an order that nothing in the file proves. */
  guessed: boolean;
}

export const ORDER_WORDS = { mdy: 'month first', dmy: 'day first' };

/** The order, if there is some and no other. */
export const agreedOrder = (orders: readonly (DateOrder | undefined)[]): DateOrder | undefined =>
  orders.includes('mdy') === orders.includes('dmy') ? undefined : orders.find(Boolean);

/** The first row whose reading passes a test, or -1. */
export function firstRow(
  { raw, readings }: DateColumn,
  context: FileContext,
  test: (reading: DateReading) => boolean,
): number {
  const passes = readings.map((reading) => Boolean(reading && test(reading)));
  return passes.includes(true) ? raw.codes.findIndex((code, row) => passes[code] && !context.isMisshapen(row)) : -1;
}

export const dependsOnOrder = (reading: DateReading | null | undefined): boolean => reading?.mdy !== reading?.dmy;

const shownAt = ({ raw }: DateColumn, row: number): string => quoted(cellText(raw, row).trim());

function provedOrder(column: DateColumn, context: FileContext): DateOrder | undefined {
  const monthFirst = firstRow(column, context, ({ dmy }) => dmy === undefined);
  const dayFirst = firstRow(column, context, ({ mdy }) => mdy === undefined);
  if (monthFirst < 0 || dayFirst < 0) return monthFirst >= 0 ? 'mdy' : dayFirst >= 0 ? 'dmy' : undefined;
  refuse({
    code: 'import.dateOrder',
    file: context.file,
    line: context.lines[dayFirst],
    cause: `${column.field.name} has dates in both orders: ${shownAt(column, dayFirst)} is day first, and ${shownAt(column, monthFirst)} on line ${context.lines[monthFirst]} is month first.`,
    remedy: 'Write the column in one order, best as 2026-06-15.',
  });
}

/** The orders that a column with no field proves. It must hold nothing but dates, since `13-1-26` may be a code. */
export function ordersProvedBy(raw: TextColumn): DateOrder[] {
  const readings = parseEntries(raw, readDate);
  if (readings.includes(undefined)) return [];
  return (['mdy', 'dmy'] as const).filter((order) =>
    readings.some((reading) => reading && reading[order === 'mdy' ? 'dmy' : 'mdy'] === undefined),
  );
}

/** Gives whether any cell's day depended on the guess. */
function warnOfGuess(column: DateColumn, likely: DateOrder | undefined, context: FileContext): boolean {
  const row = firstRow(column, context, dependsOnOrder);
  if (row < 0) return false;
  const order = likely ?? 'mdy';
  const day = isoDate(column.readings[column.raw.codes[row]]?.[order] ?? 0);
  context.warn(
    `${column.field.name} does not show whether the day or the month comes first, so ${shownAt(column, row)} on line ${context.lines[row]} was read ${ORDER_WORDS[order]}${likely ? ' like the other files' : ''}, as ${day}. ${ADVICE.dateOrder}`,
  );
  return true;
}

/** A stated order stands. Else each column has the order that it proves, then that which the file's others agree on. */
export function settleOrders(columns: readonly DateColumn[], hints: OrderHints, context: FileContext): SettledOrders {
  const stated = context.options.dateOrder;
  if (stated) {
    const matters = columns.some(({ readings }) => readings.some(dependsOnOrder));
    return { orders: columns.map(() => stated), shown: matters ? stated : undefined, guessed: false };
  }
  const proved = columns.map((column) => provedOrder(column, context));
  const shown = proved.some(Boolean) ? agreedOrder(proved) : hints.known;
  const unproved = columns.filter((_, index) => !(proved[index] ?? shown));
  return {
    orders: proved.map((order) => order ?? shown ?? hints.likely ?? 'mdy'),
    shown,
    guessed: unproved.filter((column) => warnOfGuess(column, hints.likely, context)).length > 0,
  };
}
