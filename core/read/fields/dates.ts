import { gathered, sameKind } from '../../base/tables/arrays.ts';
import { quoted } from '../../base/problem.ts';
import { BLANK, cellText, type DecimalColumn, type IntegerColumn, type TextColumn } from '../../base/tables/column.ts';
import { readDate, type DateOrder, type DateReading } from '../../base/values/date-text.ts';
import { isoDate, MS_PER_DAY } from '../../base/values/days.ts';
import { dependsOnOrder, firstRow, ORDER_WORDS, type DateColumn } from './date-order.ts';
import type { Field } from './field.ts';
import type { FileContext } from './file-context.ts';
import { parseEntries } from './parse-entries.ts';

/** A column of dates whose order of day and month is settled. */
export interface DateCells extends DateColumn {
  order: DateOrder;
  /** Some cell would mean another day, or none, in the other order. */
  orderMatters: boolean;
  /** Set if the cells are instants: which end of an interval they mark. */
  instant: 'start' | 'end' | undefined;
}

export const dateColumn = (raw: TextColumn, field: Field): DateColumn => ({
  field,
  raw,
  readings: parseEntries(raw, readDate),
});

export function dateCells(column: DateColumn, order: DateOrder, context: FileContext): DateCells {
  const { field, raw, readings } = column;
  const serial = firstRow(column, context, (reading) => reading.serial);
  if (serial >= 0) {
    const day = isoDate(readings[raw.codes[serial]]?.mdy ?? 0);
    context.warn(
      `${field.name} holds a spreadsheet's day numbers: ${quoted(cellText(raw, serial).trim())} was read as ${day}.`,
    );
  }
  const looksLikeInstants =
    field.type === 'date' &&
    !field.instant &&
    firstRow(column, context, ({ offset, time }) => offset !== undefined && time !== 0) >= 0;
  if (looksLikeInstants) {
    context.warn(
      `${field.name} has times with offsets, so each was read as the start of an interval, and placed in ${context.zone.name}.`,
    );
  }
  const orderMatters = readings.some(dependsOnOrder);
  return { field, raw, readings, order, orderMatters, instant: looksLikeInstants ? 'start' : field.instant };
}

/** An entry's value, null for a blank, or why it has none. */
type EntryValue = number | null | string;

function dayOf(reading: DateReading | null | undefined, order: DateOrder): EntryValue {
  if (!reading) return reading === null ? null : 'is not a date';
  return reading[order] ?? `is not a date with the ${ORDER_WORDS[order]}`;
}

/** An instant inside the interval that each entry marks. `strict` rejects a local time that names no single instant. */
function instantsOf(
  { field, readings, order, instant }: DateCells,
  { zone }: FileContext,
  strict: boolean,
): EntryValue[] {
  const inside = instant === 'end' ? -1 : 0;
  return readings.map((reading) => {
    const day = dayOf(reading, order);
    if (!reading || typeof day !== 'number') return day;
    const wall = day * MS_PER_DAY + reading.time;
    if (reading.offset !== undefined || field.utc) return wall - (reading.offset ?? 0) + inside;
    const local = zone.instantsOf(day, reading.time);
    if (local.length === 1 || !strict) return (local[0] ?? zone.startOfDay(day) + reading.time) + inside;
    return `${local.length === 0 ? 'never comes' : 'comes twice'} on that day in ${zone.name}, so it needs an offset`;
  });
}

function fill<T extends Int32Array | Float64Array>(
  values: T,
  blank: number,
  outcomes: EntryValue[],
  raw: TextColumn,
  field: Field,
  context: FileContext,
): T {
  const entries = sameKind(values, outcomes.length);
  entries.set(outcomes.map((outcome) => (typeof outcome === 'number' ? outcome : blank)));
  const { codes } = raw;
  gathered(entries, codes, blank, values);
  const isSound = outcomes.every((outcome, code) => typeof outcome === 'number' || (code === 0 && !codes.includes(0)));
  for (let row = 0; !isSound && row < codes.length; row++) {
    const outcome = outcomes[codes[row]];
    if (typeof outcome === 'string') context.fault(row, field, cellText(raw, row), outcome);
    else if (typeof outcome !== 'number') context.blank(row, field);
  }
  return values;
}

const mapValues = (outcomes: EntryValue[], map: (value: number) => number): EntryValue[] =>
  outcomes.map((outcome) => (typeof outcome === 'number' ? map(outcome) : outcome));

export function typeDates(cells: DateCells, context: FileContext): IntegerColumn {
  const days = cells.instant
    ? mapValues(instantsOf(cells, context, false), (instant) => context.zone.dayOf(instant))
    : cells.readings.map((reading) => dayOf(reading, cells.order));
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
