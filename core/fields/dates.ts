import { quoted, refuse } from '../problem.ts';
import { BLANK, cellText, type DecimalColumn, type IntegerColumn, type TextColumn } from '../tables/column.ts';
import { readDate, type DateOrder, type DateReading } from '../values/date-text.ts';
import { isoDate, MS_PER_DAY } from '../values/days.ts';
import type { Field } from './field.ts';
import type { FileContext } from './file-context.ts';
import { parseEntries } from './parse-entries.ts';

/** A column of dates as written, with each entry read and the column's order of day and month settled. */
export interface DateCells {
  field: Field;
  raw: TextColumn;
  readings: (DateReading | null | undefined)[];
  order: DateOrder;
  /** Some cell would mean another day, or none, in the other order. */
  orderMatters: boolean;
  /** Set if the cells are instants: which end of an interval they mark. */
  instant: 'start' | 'end' | undefined;
}

type Readings = DateCells['readings'];

/** The first row whose reading passes a test, or -1. */
function firstRow(
  raw: TextColumn,
  readings: Readings,
  context: FileContext,
  test: (reading: DateReading) => boolean,
): number {
  const passes = readings.map((reading) => Boolean(reading && test(reading)));
  return passes.includes(true) ? raw.codes.findIndex((code, row) => passes[code] && !context.isMisshapen(row)) : -1;
}

function settleOrder(raw: TextColumn, readings: Readings, field: Field, context: FileContext): DateOrder {
  const monthFirst = firstRow(raw, readings, context, ({ dmy }) => dmy === undefined);
  const dayFirst = firstRow(raw, readings, context, ({ mdy }) => mdy === undefined);
  const shown = (row: number): string => quoted(cellText(raw, row).trim());
  if (monthFirst >= 0 && dayFirst >= 0) {
    refuse({
      code: 'import.dateOrder',
      file: context.file,
      line: context.lines[dayFirst],
      cause: `${field.name} has dates in both orders: ${shown(dayFirst)} is day first, and ${shown(monthFirst)} on line ${context.lines[monthFirst]} is month first.`,
      remedy: 'Write the column in one order, best as 2026-06-15.',
    });
  }
  if (monthFirst >= 0 || dayFirst >= 0) return dayFirst >= 0 ? 'dmy' : 'mdy';
  if (context.options.dateOrder) return context.options.dateOrder;
  const doubtful = firstRow(raw, readings, context, ({ mdy, dmy }) => mdy !== dmy);
  if (doubtful >= 0) {
    const day = isoDate(readings[raw.codes[doubtful]]?.mdy ?? 0);
    context.warn(
      `${field.name} does not show whether the day or the month comes first, so ${shown(doubtful)} on line ${context.lines[doubtful]} was read month first, as ${day}. Say which with --date-order mdy or dmy.`,
    );
  }
  return 'mdy';
}

export function dateCells(raw: TextColumn, field: Field, context: FileContext): DateCells {
  const readings = parseEntries(raw, readDate);
  const order = settleOrder(raw, readings, field, context);
  const serial = firstRow(raw, readings, context, (reading) => reading.serial);
  if (serial >= 0) {
    const day = isoDate(readings[raw.codes[serial]]?.mdy ?? 0);
    context.warn(
      `${field.name} holds a spreadsheet's day numbers: ${quoted(cellText(raw, serial).trim())} was read as ${day}.`,
    );
  }
  const looksLikeInstants =
    field.type === 'date' &&
    !field.instant &&
    firstRow(raw, readings, context, ({ offset, time }) => offset !== undefined && time !== 0) >= 0;
  if (looksLikeInstants) {
    context.warn(
      `${field.name} has times with offsets, so each was read as the start of an interval, and placed in ${context.zone.name}.`,
    );
  }
  const orderMatters = readings.some((reading) => reading && reading.mdy !== reading.dmy);
  return { field, raw, readings, order, orderMatters, instant: looksLikeInstants ? 'start' : field.instant };
}

/** An entry's value, null for a blank, or why it has none. */
type Outcome = number | null | string;

const NOT_A_DATE = 'is not a date';

/** An instant inside the interval that each entry marks. `strict` rejects a local time that names no single instant. */
function instantsOf({ readings, order, instant }: DateCells, { zone }: FileContext, strict: boolean): Outcome[] {
  const inside = instant === 'end' ? -1 : 0;
  return readings.map((reading) => {
    const day = reading?.[order];
    if (!reading || day === undefined) return reading === null ? null : NOT_A_DATE;
    const wall = day * MS_PER_DAY + reading.time;
    if (reading.offset !== undefined) return wall - reading.offset + inside;
    const local = zone.instantsOf(day, reading.time);
    if (local.length === 1 || !strict) return (local[0] ?? zone.startOfDay(day) + reading.time) + inside;
    return `${local.length === 0 ? 'never comes' : 'comes twice'} on that day in ${zone.name}, so it needs an offset`;
  });
}

function fill<T extends Int32Array | Float64Array>(
  values: T,
  blank: number,
  outcomes: Outcome[],
  raw: TextColumn,
  field: Field,
  context: FileContext,
): T {
  const entries = Float64Array.from(outcomes, (outcome) => (typeof outcome === 'number' ? outcome : NaN));
  const { codes } = raw;
  for (let row = 0; row < codes.length; row++) {
    const value = entries[codes[row]];
    values[row] = Number.isNaN(value) ? blank : value;
    if (!Number.isNaN(value)) continue;
    const outcome = outcomes[codes[row]];
    if (typeof outcome === 'string') context.fault(row, field, cellText(raw, row), outcome);
    else context.blank(row, field);
  }
  return values;
}

const mapValues = (outcomes: Outcome[], map: (value: number) => number): Outcome[] =>
  outcomes.map((outcome) => (typeof outcome === 'number' ? map(outcome) : outcome));

export function typeDates(cells: DateCells, context: FileContext): IntegerColumn {
  const days = cells.instant
    ? mapValues(instantsOf(cells, context, false), (instant) => context.zone.dayOf(instant))
    : cells.readings.map((reading) => (reading === null ? null : (reading?.[cells.order] ?? NOT_A_DATE)));
  return { kind: 'date', values: fill(new Int32Array(context.rowCount), BLANK, days, cells.raw, cells.field, context) };
}

export function typeTimestamps(cells: DateCells, context: FileContext): DecimalColumn {
  const units = fill(
    new Float64Array(context.rowCount),
    NaN,
    instantsOf(cells, context, false),
    cells.raw,
    cells.field,
    context,
  );
  return { kind: 'decimal', scale: 0, units };
}

/** Whether the cells are instants that say more than their day. */
export function givesHours(cells: DateCells, context: FileContext): boolean {
  const { zone } = context;
  const shift = cells.instant === 'end' ? 1 : 0;
  const isMidnight = (instant: number): boolean => instant === zone.startOfDay(zone.dayOf(instant));
  return (
    cells.instant !== undefined &&
    instantsOf(cells, context, false).some((at) => typeof at === 'number' && !isMidnight(at + shift))
  );
}

/** The ordinal hour of each instant, as the field `hour`. */
export function typeInstantHours(cells: DateCells, hour: Field, context: FileContext): IntegerColumn {
  const hours = mapValues(instantsOf(cells, context, true), (instant) => context.zone.hourOf(instant));
  return { kind: 'hour', values: fill(new Int32Array(context.rowCount), BLANK, hours, cells.raw, hour, context) };
}
