import type { Field, Layout } from '../read/fields/field.ts';
import { loadFixedTable, placeOf, type Input } from '../read/fields/load.ts';
import type { Typed } from '../read/fields/type-table.ts';
import type { Sheet, SheetColumn } from '../present/output/sheet.ts';
import { oncePerDay } from '../base/once.ts';
import { ADVICE, counted } from '../base/problem.ts';
import { indexesWhere, sequence } from '../base/tables/arrays.ts';
import {
  BLANK,
  cellText,
  isBlank,
  type DecimalColumn,
  type NumberColumn,
  type TextColumn,
} from '../base/tables/column.ts';
import { mapEntries } from '../base/tables/entries.ts';
import { joinColumns, pickRows } from '../base/tables/reshape.ts';
import { integersOf, numbersOf, textsOf, type Table } from '../base/tables/table.ts';
import { isoDate, MS_PER_DAY } from '../base/values/days.ts';
import { ordinalOfLabel } from '../base/values/hour-text.ts';
import type { Zone } from '../base/values/zone.ts';
import { withFaults } from './findings.ts';

/** The wide layout: a row for a node and day, with a column for each hour. */

export const MOST_HOURS = 25;
export const HOURS = Array.from({ length: MOST_HOURS }, (_, index) => index + 1);
export const [CREATED, NODE, DAY] = ['Create date', 'Node identifier', 'Observation Date'];

export type HourCount = 'ordinal' | 'clock';

const hourName = (hour: number): string => `hour ${hour}`;

export function hourField(hour: number): Field {
  const numbers = new Set([String(hour), String(hour).padStart(2, '0'), `${hour}.0`]);
  return {
    name: hourName(hour),
    type: 'decimal',
    headers: ['', 'HE', 'H', 'Hour', 'Hour ending'].flatMap((word) => [...numbers].map((number) => word + number)),
    mayBeBlank: true,
    mayBeAbsent: hour === MOST_HOURS,
  };
}

export const WIDE: Layout = {
  name: 'wide',
  fields: [
    { name: CREATED, type: 'timestamp' },
    { name: NODE, type: 'code', mayBeNumber: true },
    { name: DAY, type: 'date' },
    ...HOURS.map(hourField),
  ],
};

export const WIDE_HEADERS = `${CREATED}, ${NODE}, ${DAY}, 1 to ${MOST_HOURS}`;

export const loadWide = (inputs: readonly Input[], timezone: string): Promise<Typed> =>
  loadFixedTable(
    inputs,
    { layouts: [WIDE], timezone },
    `Head the columns ${WIDE_HEADERS}. An ISO's own download goes to the import of prices.`,
  );

/** Rows of the wide layout, with their hours made ordinal. */
export interface WideRows {
  table: Table;
  created: DecimalColumn;
  nodes: TextColumn;
  days: Int32Array;
  /** The number of hours in each row's day. */
  lengths: Uint8Array;
  hours: NumberColumn[];
  warnings: string[];
}

function dayLengths(days: Int32Array, zone: Zone): Uint8Array {
  const lengthOf = oncePerDay((day) => (day === BLANK ? 24 : zone.hoursIn(day)));
  const lengths = new Uint8Array(days.length);
  for (let row = 0; row < days.length; row++) lengths[row] = lengthOf(days[row]);
  return lengths;
}

/** Moves the cells of clock-change days from their wall-clock columns to their ordinal ones. */
function fromClock(rows: WideRows, changing: Int32Array, zone: Zone): WideRows {
  const faults = new Map<number, string>();
  const days = [...Map.groupBy(changing, (row) => rows.days[row])].map(([day, members]) => {
    const labels = zone.clockLabels(day);
    const ordinals = HOURS.map((hour) => ordinalOfLabel({ hour, repeated: false }, labels));
    const skipped = ordinals.indexOf(0);
    for (const row of members) {
      if (labels.length > 24 || isBlank(rows.hours[skipped], row)) continue;
      faults.set(row, `${hourName(skipped + 1)} has a value, but the clock skips that hour on ${isoDate(day)}`);
    }
    // Column 25 of a short day is past its end, and stays there.
    ordinals[MOST_HOURS - 1] ||= MOST_HOURS;
    return { members: Int32Array.from(members), ordinals };
  });
  const hours = rows.hours.map((own, index) => {
    const picks = sequence(rows.days.length);
    const parts = [own];
    let next = picks.length;
    for (const { members, ordinals } of days) {
      const source = rows.hours[ordinals.indexOf(index + 1)];
      if (source) parts.push(pickRows(source, members));
      for (const row of members) picks[row] = source ? next++ : -1;
    }
    return pickRows(joinColumns(parts) as NumberColumn, picks);
  });
  return { ...rows, hours, table: withFaults(rows.table, faults) };
}

function pastTheEndWarning({ table, hours, lengths, days }: WideRows): string[] {
  let count = 0;
  let first = { row: Infinity, hour: 0 };
  for (let hour = 24; hour <= MOST_HOURS; hour++) {
    for (let row = 0; row < lengths.length; row++) {
      if (hour <= lengths[row] || isBlank(hours[hour - 1], row) || table.faults.codes[row] !== 0) continue;
      count++;
      if (row < first.row) first = { row, hour };
    }
  }
  if (count === 0) return [];
  const { row, hour } = first;
  return [
    `${counted(count, 'value lies', 'values lie')} past the end of the day, and ${count === 1 ? 'was' : 'were'} kept. ${placeOf(table, row)}: ${hourName(hour)} is ${cellText(hours[hour - 1], row)}, and ${isoDate(days[row])} has ${lengths[row]} hours.`,
  ];
}

/** Takes off the apostrophe that keeps a spreadsheet from running a name, so that an output reads back as itself. */
const unguarded = (name: string): string => name.replace(/^'(?=[=+\-@])/, '');

export function wideRows(table: Table, zone: Zone, count: HourCount | undefined): WideRows {
  const days = integersOf(table, DAY);
  const lengths = dayLengths(days, zone);
  const written: WideRows = {
    table,
    created: numbersOf(table, CREATED) as DecimalColumn,
    nodes: mapEntries(textsOf(table, NODE), unguarded),
    days,
    lengths,
    hours: HOURS.map((hour) => numbersOf(table, hourName(hour))),
    warnings: [],
  };
  const changing = indexesWhere(table.rowCount, (row) => lengths[row] !== 24 && table.faults.codes[row] === 0);
  const rows = count === 'clock' && changing.length > 0 ? fromClock(written, changing, zone) : written;
  if (count === undefined && changing.length > 0) {
    const [row] = changing;
    rows.warnings.push(
      `${placeOf(table, row)}: the clock changes on ${isoDate(days[row])}, and its columns were read as the day's hours in order, 1 to ${lengths[row]}. ${ADVICE.hours} if spring leaves column 3 empty and autumn's repeated hour is in column 25.`,
    );
  }
  rows.warnings.push(...pastTheEndWarning(rows));
  return rows;
}

/** A create date as local ISO text. It has a time only if that is not midnight, and an offset only where it must. */
export function createdText(instant: number, zone: Zone): string {
  const offset = zone.offsetAt(instant);
  const wall = instant + offset;
  const day = Math.floor(wall / MS_PER_DAY);
  if (wall === day * MS_PER_DAY) return isoDate(day);
  const text = new Date(wall)
    .toISOString()
    .replace('T', ' ')
    .replace(/(\.000)?Z$/, '');
  if (zone.instantsOf(day, wall - day * MS_PER_DAY).length === 1) return text;
  return `${text}${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

/** The sheet for these columns: create date, node, day, then the 25 hours. */
export const wideSheet = (columns: readonly Omit<SheetColumn, 'title'>[], lines: number): Sheet => ({
  columns: [CREATED, NODE, DAY, ...HOURS.map(String)].map((title, index) => ({ title, ...columns[index] })),
  lines,
});
