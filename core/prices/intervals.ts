import { parseEntries } from '../read/fields/parse-entries.ts';
import { quoted } from '../base/problem.ts';
import { cellText, type DecimalColumn, type IntegerColumn, type TextColumn } from '../base/tables/column.ts';
import { entriesWhere } from '../base/tables/entries.ts';
import { validRows } from '../base/tables/table.ts';
import { isoDate, MS_PER_HOUR } from '../base/values/days.ts';
import { ordinalOfLabel, readHour } from '../base/values/hour-text.ts';
import type { Zone } from '../base/values/zone.ts';
import type { IsoTable } from './iso-table.ts';
import type { Minutes } from './series.ts';

/** Each ISO's way of telling time, turned into instants. Everything here is in milliseconds. */

const MS_PER_MINUTE = 60_000;

export interface Intervals {
  starts: Float64Array;
  /** Left out where every interval has its usual length. */
  ends?: Float64Array;
  /** The usual length of each row's interval. */
  minutes: Uint8Array;
  /** For dispatch runs, the seconds into its interval at which each came. The last run of an interval stands. */
  runs?: Float64Array;
}

function cached<T>(work: (key: number) => T): (key: number) => T {
  const known = new Map<number, T>();
  return (key) => known.get(key) ?? (known.set(key, work(key)).get(key) as T);
}

/** Whether a row is marked as autumn's repeated hour; undefined if the file has no such marks. */
function markTest({ roles, layout }: IsoTable): ((row: number) => boolean) | undefined {
  const marks = roles.get('repeated') as TextColumn | undefined;
  const isMark = marks && entriesWhere(marks, (mark) => layout.repeatedMarks.includes(mark));
  return isMark && ((row) => isMark[marks.codes[row]] === 1);
}

/**
 * Finds the rows in the second of autumn's two hours where only their order shows it: a node's clock goes back, or
 * shows a time again. `isTwice` picks the rows whose time comes twice.
 */
function repeatedByOrder(
  { roles }: IsoTable,
  rows: Int32Array,
  times: Float64Array,
  isTwice: (row: number) => boolean,
): Set<number> {
  const second = new Set<number>();
  if (!rows.some(isTwice)) return second;
  const identity = (['node', 'id', 'version'] as const).flatMap((role) => roles.get(role) ?? []);
  const firstPasses = new Map<string, { latest: number; wentBack: boolean }>();
  const isNewestFirst = times[rows[0]] - times[rows[rows.length - 1]] > MS_PER_HOUR;
  for (const row of isNewestFirst ? rows.toReversed() : rows) {
    if (!isTwice(row)) continue;
    const key = JSON.stringify([
      Math.floor(times[row] / MS_PER_HOUR),
      ...identity.map((cells) => cellText(cells, row)),
    ]);
    const { latest, wentBack } = firstPasses.get(key) ?? { latest: -Infinity, wentBack: false };
    if (wentBack || times[row] <= latest) second.add(row);
    firstPasses.set(key, { latest: times[row], wentBack: wentBack || times[row] < latest });
  }
  return second;
}

/** Moves the rows of autumn's repeated hour, which have been read as its first pass, to the second where they belong. */
function settleRepeats(source: IsoTable, rows: Int32Array, times: Float64Array, zone: Zone): void {
  const comesTwice = cached((time) => zone.offsetAt(time) > zone.offsetAt(time + MS_PER_HOUR));
  const isTwice = (row: number): boolean => comesTwice(times[row]);
  const isMarked = markTest(source);
  const second = isMarked
    ? rows.filter((row) => isMarked(row) && isTwice(row))
    : repeatedByOrder(source, rows, times, isTwice);
  for (const row of second) times[row] += MS_PER_HOUR;
}

/** The ordinal hour for each of a day's labels, given all the labels that the file uses on that day. */
function ordinalsOfDay(day: number, used: ReadonlySet<number>, zone: Zone): number[] {
  const labels = zone.clockLabels(day);
  const skipped = labels.length < 24 ? labels.findIndex((label, index) => label !== index + 1) + 1 : 0;
  // Some reports just count the hours, 1 to 23 or 25.
  const counts = labels.length > 24 ? used.has(25) : used.has(skipped) && used.has(skipped - 1) && !used.has(24);
  return Array.from({ length: 26 }, (_, hour) => {
    if (counts) return hour <= labels.length ? hour : 0;
    // Spring's second hour ends at 2:00 by the old clock and at 3:00 by the new, and reports differ on which to use.
    if (hour === skipped && !used.has(skipped - 1)) return Math.max(0, skipped - 1);
    return ordinalOfLabel({ hour, repeated: false }, labels);
  });
}

/** Starts from a date, a wall-clock hour ending and perhaps a quarter of it. A bad label makes its row invalid. */
function labelledStarts(source: IsoTable, rows: Int32Array, zone: Zone): Float64Array {
  const { roles, faults, table } = source;
  const days = (roles.get('date') as IntegerColumn).values;
  const startOfDay = cached((day) => zone.startOfDay(day));
  const starts = new Float64Array(table.rowCount).fill(NaN);
  const hours = roles.get('hour') as TextColumn | undefined;
  if (!hours) {
    for (const row of rows) starts[row] = startOfDay(days[row]);
    return starts;
  }
  const labels = parseEntries(hours, readHour);
  const quarters = (roles.get('quarter') as IntegerColumn | undefined)?.values;
  const used = cached(() => new Set<number>());
  for (const row of rows) used(days[row]).add(labels[hours.codes[row]]?.hour ?? NaN);
  const ordinals = cached((day) => ordinalsOfDay(day, used(day), zone));
  const isMarked = markTest(source);
  for (const row of rows) {
    const [day, label] = [days[row], labels[hours.codes[row]]];
    let ordinal = label ? ordinals(day)[label.hour] : 0;
    if (label && (label.repeated || isMarked?.(row)) && !used(day).has(25)) {
      ordinal = ordinalOfLabel({ ...label, repeated: true }, zone.clockLabels(day));
    }
    if (ordinal > 0)
      starts[row] = startOfDay(day) + (ordinal - 1 + (quarters ? (quarters[row] - 1) / 4 : 0)) * MS_PER_HOUR;
    else {
      const hour = `${isMarked?.(row) ? 'the repeated hour' : 'the hour'} ${quoted(cellText(hours, row))}`;
      faults.set(row, `${hour} is not an hour of ${isoDate(day)}`);
    }
  }
  return starts;
}

/** The longest of a layout's interval lengths that the stamps fit. One stamp alone proves no quarter hour. */
function minutesOf({ layout, clues }: IsoTable, stamps: readonly number[]): Minutes {
  const fits = (minutes: Minutes): boolean =>
    (minutes !== 15 || stamps.length > 1) && stamps.every((stamp) => stamp % (minutes * MS_PER_MINUTE) === 0);
  return (
    clues.find(({ minutes }) => minutes && layout.minutes.includes(minutes))?.minutes ??
    layout.minutes.find(fits) ??
    layout.minutes[layout.minutes.length - 1]
  );
}

/**
 * The start of the interval that each stamp ends. That is the stamp before it, unless intervals are missing between
 * the two; but around an extra dispatch, off the usual grid, an interval may run long.
 */
function startsOfEnds(stamps: readonly number[], length: number): Map<number, number> {
  return new Map(
    stamps.map((end, index) => {
      const before = stamps[index - 1] ?? -Infinity;
      const isOffGrid = before % length !== 0 || end % length !== 0;
      const follows = end - before <= (isOffGrid ? 2 * length : length);
      const start = follows ? before : (Math.ceil(end / length) - 1) * length;
      return [end, Math.max(start, (Math.ceil(end / MS_PER_HOUR) - 1) * MS_PER_HOUR)];
    }),
  );
}

function distinctStamps(times: Float64Array, rows: Int32Array, faults: IsoTable['faults']): number[] {
  const distinct = new Set<number>();
  for (let at = 0, latest = NaN; at < rows.length; at++)
    if (times[rows[at]] !== latest && !faults.has(rows[at])) distinct.add((latest = times[rows[at]]));
  return [...distinct].sort((a, b) => a - b);
}

/** When each valid row's interval starts and ends. A row whose time makes no sense is added to the table's faults. */
export function intervalsOf(source: IsoTable, zone: Zone): Intervals {
  const { table, roles, layout, faults } = source;
  const rows = validRows(table);
  const stamped = (roles.get('utc') ?? roles.get('local')) as DecimalColumn | undefined;
  let times = stamped ? stamped.units : labelledStarts(source, rows, zone);
  if (roles.has('local')) settleRepeats(source, rows, (times = times.slice()), zone);

  const stamps = distinctStamps(times, rows, faults);
  const usual = minutesOf(source, stamps);
  const length = usual * MS_PER_MINUTE;
  const minutes = new Uint8Array(table.rowCount).fill(usual);
  if (layout.intervals === 'ending' && (usual < 60 || layout.stampEndsHour)) {
    const starts = startsOfEnds(stamps, length);
    return { starts: times.map((end) => starts.get(end) ?? NaN), ends: times, minutes };
  }
  if (layout.intervals === 'runs') {
    const starts = times.map((time) => time - (time % length));
    return {
      starts,
      minutes,
      runs: times.map((time) => (time % length) / 1000),
    };
  }
  const ends = (roles.get('utcEnd') as DecimalColumn | undefined)?.units;
  if (!ends && stamps.every((stamp) => stamp % length === 0)) return { starts: times, minutes };
  for (const row of rows) {
    const own = ends ? ends[row] - times[row] : length;
    minutes[row] = own / MS_PER_MINUTE;
    if (faults.has(row) || (layout.minutes.includes((own / MS_PER_MINUTE) as Minutes) && times[row] % own === 0))
      continue;
    faults.set(row, `its time is not that of an interval of ${layout.minutes.join(' or ')} minutes`);
  }
  return { starts: times, ends, minutes };
}
