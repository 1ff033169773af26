import type { Tolerance } from '../models/plan-types.ts';
import { BLANK, hasBlanks, type Column, type NumberColumn } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { joinColumns, pickRows } from '../../base/tables/reshape.ts';
import type { Ranks } from '../../base/tables/sort.ts';
import type { Sides } from './sides.ts';
import { Allowance } from './tolerance.ts';

/** A field whose values must be near each other. All rows are joint rows. */
export interface Range {
  /** Ranks of some rows among themselves, in the order given. */
  ranksAmong(rows: Int32Array): Ranks;
  /** Each row's value, in the order of those ranks. A blank is -Infinity, so that it is near only another blank. */
  values: Float64Array;
  /** Bounds on the values that can be near a master's. */
  low(master: number): number;
  high(master: number): number;
  /** How far below and above its value those are, if that is the same for every master. */
  reach?: [below: number, above: number];
  holds(master: number, matcher: number): boolean;
  /**
   * For each place in `[start, end)` of `matchers`, adds the gap as a share of the widest allowed to that place of
   * `distances`, or Infinity if the gap is too wide.
   */
  addDistances(master: number, matchers: Int32Array, start: number, end: number, distances: Float64Array): void;
  /** The widest allowed gap, if it is the same for every master. */
  width?: number;
}

function blanksAs(values: Float64Array, blank: number, replacement: number): Float64Array {
  for (let row = 0; row < values.length; row++) if (Object.is(values[row], blank)) values[row] = replacement;
  return values;
}

function asNumbers(column: Column): NumberColumn {
  if (column.kind === 'decimal' || column.kind === 'wide') return column;
  if (column.kind === 'text') throw new Error('Text has no distance.');
  const units = new Float64Array(column.values);
  return { kind: 'decimal', scale: 0, units: hasBlanks(column) ? blanksAs(units, BLANK, NaN) : units };
}

function valuesOf(column: NumberColumn): Float64Array {
  if (column.kind === 'decimal')
    return hasBlanks(column) ? blanksAs(column.units.slice(), NaN, -Infinity) : column.units;
  return Float64Array.from(column.text.codes, (code, row) => (code === 0 ? -Infinity : Number(bigUnits(column, row))));
}

const jointColumn = (sides: Sides, master: string, matcher: string): NumberColumn =>
  asNumbers(joinColumns([sides.column('master', master), sides.column('matcher', matcher)]));

/** How far from a master's value the bounds and the widest gap are: the same for all, or by that value. */
type Reach = number | ((value: number) => number);

const reachAt = (reach: Reach, value: number): number => (typeof reach === 'number' ? reach : reach(value));

function between(column: NumberColumn, below: Reach, above: Reach, widest: Reach): Range {
  const values = valuesOf(column);
  const low = (master: number): number => values[master] - reachAt(below, values[master]);
  const high = (master: number): number => values[master] + reachAt(above, values[master]);
  return {
    ranksAmong: (rows) => rankRows(pickRows(column, rows)),
    values,
    low,
    high,
    reach: typeof below === 'number' && typeof above === 'number' ? [below, above] : undefined,
    holds: (master, matcher) => values[matcher] >= low(master) && values[matcher] <= high(master),
    addDistances(master, matchers, start, end, distances) {
      const own = values[master];
      const least = low(master);
      const most = high(master);
      const width = reachAt(widest, own);
      for (let place = start; place < end; place++) {
        const value = values[matchers[place]];
        distances[place] += value >= least && value <= most ? Math.abs(value - own) / width || 0 : Infinity;
      }
    },
    width: typeof widest === 'number' ? widest : undefined,
  };
}

/** Days, or any whole numbers, from `least` to `most` after the master's. */
export const windowRange = (sides: Sides, master: string, matcher: string, least: number, most: number): Range =>
  between(jointColumn(sides, master, matcher), -least, most, Math.max(Math.abs(least), Math.abs(most)));

/** More than the error of a double, relative to its size. */
const SLACK = 1e-12;

export function toleranceRange(sides: Sides, master: string, matcher: string, tolerance: Tolerance): Range {
  const column = jointColumn(sides, master, matcher);
  const allowance = new Allowance(tolerance, column.scale);
  const reachFrom = (value: number): number => {
    if (value === -Infinity) return 0;
    return column.kind === 'decimal'
      ? allowance.limit(value)
      : allowance.rough(value) * (1 + SLACK) + Math.abs(value) * SLACK;
  };
  const reach = column.kind === 'decimal' && !tolerance.percent ? Math.min(reachFrom(0), Number.MAX_VALUE) : reachFrom;
  const range = between(
    column,
    reach,
    reach,
    tolerance.percent ? (value) => allowance.rough(value) : allowance.rough(0),
  );
  if (column.kind === 'decimal') return range;
  const { values } = range;
  // Wide values are only roughly placed by their doubles, so the exact test has the last word.
  const gap = (a: number, b: number): bigint =>
    values[a] === -Infinity ? 0n : bigUnits(column, b) - bigUnits(column, a);
  const holds = (a: number, b: number): boolean =>
    range.holds(a, b) && (values[a] === -Infinity || allowance.covers(gap(a, b), bigUnits(column, a)));
  const distance = (a: number, b: number): number => Math.abs(Number(gap(a, b))) / allowance.rough(values[a]) || 0;
  return {
    ...range,
    holds,
    addDistances(master, matchers, start, end, distances) {
      for (let place = start; place < end; place++)
        distances[place] += holds(master, matchers[place]) ? distance(master, matchers[place]) : Infinity;
    },
  };
}
