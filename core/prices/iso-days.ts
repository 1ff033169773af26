import { gathered } from '../base/tables/arrays.ts';
import { BLANK, type Column } from '../base/tables/column.ts';
import { rankRows } from '../base/tables/ranks.ts';
import { radixSort } from '../base/tables/radix.ts';
import { combineKeys } from '../base/tables/sort.ts';
import type { Zone } from '../base/values/zone.ts';
import type { Intervals } from './intervals.ts';
import type { IsoTable } from './iso-table.ts';
import { SECONDS_PER_HOUR } from './points.ts';
import type { ColumnUse } from './profiles.ts';

/** What has been worked out for each row. */
export interface Placed {
  days: Int32Array;
  /** Seconds since the start of the day. */
  starts: Int32Array;
  secondsOf: (row: number) => number;
  minutes: Uint8Array;
  /** NaN for a row that has none. */
  versions: Float64Array;
}

export function placeInDays({ starts, ends, minutes }: Intervals, zone: Zone): Omit<Placed, 'versions'> {
  const [days, offsets] = [new Int32Array(starts.length), new Int32Array(starts.length)];
  let [day, dayStart, dayEnd] = [BLANK, NaN, NaN];
  for (let row = 0; row < starts.length; row++) {
    const start = starts[row];
    if (!(start >= dayStart && start < dayEnd)) {
      day = Number.isNaN(start) ? BLANK : zone.dayOf(start);
      [dayStart, dayEnd] = day === BLANK ? [NaN, NaN] : [zone.startOfDay(day), zone.startOfDay(day + 1)];
    }
    days[row] = day;
    offsets[row] = Math.round((start - dayStart) / 1000);
  }
  const secondsOf = (row: number): number => (ends ? Math.ceil((ends[row] - starts[row]) / 1000) : minutes[row] * 60);
  return { days, starts: offsets, secondsOf, minutes };
}

function varies(values: Uint8Array | Float64Array): boolean {
  for (let row = 1; row < values.length; row++)
    if (values[row] !== values[0] && !Object.is(values[row], values[0])) return true;
  return false;
}

/** The rows of each series, day and version, in the order of time. */
export function* groupsOf(source: IsoTable, placed: Placed, rows: Int32Array, byId: boolean): Generator<Int32Array> {
  const splitting: ColumnUse[] = byId ? ['node', 'id', 'market', 'component'] : ['node', 'market', 'component'];
  const keys: Column[] = [
    ...splitting.flatMap((role) => source.roles.get(role) ?? []),
    { kind: 'date', values: placed.days },
  ];
  if (varies(placed.minutes)) keys.push({ kind: 'hour', values: new Int32Array(placed.minutes) });
  if (varies(placed.versions)) keys.push({ kind: 'decimal', scale: 0, units: placed.versions });
  const groups = combineKeys(
    keys.map((key) => rankRows(key)),
    source.table.rowCount,
  );
  const [sorted, order] = radixSort(gathered(groups.ranks, rows), rows.slice(), groups.count);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && sorted[to] === sorted[from]) to++;
    yield inOrderOf(placed.starts, order.subarray(from, to));
  }
}

function inOrderOf(starts: Int32Array, rows: Int32Array): Int32Array {
  for (let at = 1; at < rows.length; at++)
    if (starts[rows[at]] < starts[rows[at - 1]]) return rows.sort((a, b) => starts[a] - starts[b] || a - b);
  return rows;
}

/** The step from each row's line to the next, if that never changes and the rows are a day's intervals, each once. */
export function evenStep({ starts, secondsOf, minutes }: Placed, rows: Int32Array, lines: Int32Array, hours: number) {
  const [seconds, step] = [minutes[rows[0]] * 60, lines[rows[1]] - lines[rows[0]]];
  if (rows.length * seconds !== hours * SECONDS_PER_HOUR) return undefined;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (starts[row] !== at * seconds || secondsOf(row) !== seconds || lines[row] !== lines[rows[0]] + at * step)
      return undefined;
  }
  return step;
}
