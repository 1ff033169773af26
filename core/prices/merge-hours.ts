import { gathered } from '../base/tables/arrays.ts';
import type { NumberColumn } from '../base/tables/column.ts';
import { rankRows } from '../base/tables/ranks.ts';
import { pickRows } from '../base/tables/reshape.ts';
import { isNewer } from './precedence.ts';

/** Chooses each hour's value among the rows of a node and day. A set of hours is a number's bits, from hour 1 up. */

export type Ties = 'conflict' | 'last';

/** The valid rows by node and day, and within each such group from the oldest to the newest. */
export interface Groups {
  order: Int32Array;
  /** The create date at each place of `order`. */
  created: Float64Array;
  /** Where each group starts in `order`, and then where the last one ends. */
  starts: Int32Array;
}

/** For each group. */
export interface MergedHours {
  hours: NumberColumn[];
  /** The latest place that gave it a value, or -1. */
  newest: Int32Array;
  /** The hours that some row fills, and those of them that are in conflict. */
  filled: Int32Array;
  conflicts: Int32Array;
}

/** For each row of the table: its group, and the hours in which its value stands. */
interface Winnings {
  groupOf: Int32Array;
  won: Int32Array;
}

/** Numbers that are equal where the cells are, and NaN for a blank. */
const comparable = (column: NumberColumn): Float64Array =>
  column.kind === 'decimal' ? column.units : Float64Array.from(rankRows(column).ranks, (rank) => rank || NaN);

// Blanks fall at random, so these two loops have no branch for the processor to mispredict.
function markFilled(values: Float64Array, hour: number, filled: Int32Array): void {
  for (let row = 0; row < values.length; row++) filled[row] |= +(values[row] === values[row]) << hour;
}

/** Values that do not stand go to the place before the first group's. */
function placeWinners(values: Float64Array, hour: number, { groupOf, won }: Winnings, into: Float64Array): void {
  for (let row = 0; row < values.length; row++) into[(groupOf[row] + 1) & -((won[row] >> hour) & 1)] = values[row];
}

/** Those of some hours in which two rows differ. */
function differences(values: readonly Float64Array[], hours: number, row: number, other: number): number {
  let found = 0;
  for (let hour = 0; hours >> hour !== 0; hour++)
    if ((hours >> hour) & 1 && values[hour][row] !== values[hour][other]) found |= 1 << hour;
  return found;
}

function choose(values: readonly Float64Array[], { order, created, starts }: Groups, ties: Ties) {
  const [rowCount, count] = [values[0].length, starts.length - 1];
  const [byRow, groupOf, won] = [0, 0, 0].map(() => new Int32Array(rowCount));
  const [newest, filled, conflicts] = [0, 0, 0].map(() => new Int32Array(count));
  for (const [hour, own] of values.entries()) markFilled(own, hour, byRow);
  const byPlace = gathered(byRow, order);
  const findsConflicts = ties === 'conflict';
  for (let group = 0; group < count; group++) {
    const first = starts[group];
    newest[group] = -1;
    for (let at = starts[group + 1] - 1; at >= first; at--) {
      let hours = byPlace[at] & ~filled[group];
      filled[group] |= hours;
      for (let rival = at - 1; findsConflicts && hours !== 0 && rival >= first; rival--) {
        if (isNewer(created[at], created[rival])) break;
        conflicts[group] |= differences(values, hours & byPlace[rival], order[at], order[rival]);
        hours &= ~conflicts[group];
      }
      if (hours !== 0 && newest[group] < 0) newest[group] = at;
      groupOf[order[at]] = group;
      won[order[at]] = hours;
    }
  }
  return { groupOf, won, newest, filled, conflicts };
}

export function mergeHours(columns: readonly NumberColumn[], groups: Groups, ties: Ties): MergedHours {
  const { newest, filled, conflicts, ...winnings } = choose(columns.map(comparable), groups, ties);
  const winners = (values: Float64Array, hour: number, blank: number): Float64Array => {
    const into = new Float64Array(groups.starts.length).fill(blank);
    placeWinners(values, hour, winnings, into);
    return into.subarray(1);
  };
  const hours = columns.map((column, hour) => {
    if (column.kind === 'decimal') return { ...column, units: winners(column.units, hour, NaN) };
    return pickRows(column, new Int32Array(winners(Float64Array.from(column.text.codes.keys()), hour, -1)));
  });
  return { hours, newest, filled, conflicts };
}
