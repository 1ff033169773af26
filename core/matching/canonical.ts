import type { Side } from '../models/plan-types.ts';
import { gathered, indexesWhere } from '../tables/arrays.ts';
import { rankRows } from '../tables/ranks.ts';
import { pickRows } from '../tables/reshape.ts';
import { sortGroups, sortRows } from '../tables/sort.ts';
import type { Condition } from './conditions.ts';
import type { Sides } from './sides.ts';

/** Puts the rows at some places of `order`, which tie with a neighbour, in the order of all their values. */
function breakTies(sides: Sides, side: Side, order: Int32Array, places: Int32Array, startsRun: Uint8Array): void {
  if (places.length === 0) return;
  const rows = gathered(order, places);
  const runs = new Int32Array(places.length);
  for (let i = 1; i < places.length; i++) runs[i] = runs[i - 1] + startsRun[places[i]];
  const keys = [
    { ranks: runs, count: runs[runs.length - 1] + 1 },
    ...[...sides[side].columns.keys()].map((field) => sides.ranksAmong(side, field, rows)),
    rankRows(pickRows(sides[side].faults, sides.own(side, rows))),
  ];
  sortRows(keys, rows.length).forEach((from, to) => (order[places[to]] = rows[from]));
}

/**
 * All joint rows by value: the first pass's fields (those that must be equal, then those that must be near), the
 * master's rows before the matcher's, then every field. Each choice and each output follows this order, which is why
 * the order of the input cannot matter.
 */
export function canonicalOrder(sides: Sides, firstPass: readonly Condition[]): Int32Array {
  const keys = [
    ...firstPass.flatMap(({ keys: equal }) => equal),
    ...firstPass.flatMap(({ ranges }) => ranges.map(({ ranks }) => ranks)),
  ];
  const { order, startsGroup: startsRun } = sortGroups(keys, sides.size);
  const { split } = sides;
  for (let i = 1; i < order.length; i++) if (order[i] >= split && order[i - 1] < split) startsRun[i] = 1;
  const tied = indexesWhere(
    order.length,
    (i) => startsRun[i] === 0 || (i + 1 < order.length && startsRun[i + 1] === 0),
  );
  breakTies(
    sides,
    'master',
    order,
    tied.filter((place) => order[place] < split),
    startsRun,
  );
  breakTies(
    sides,
    'matcher',
    order,
    tied.filter((place) => order[place] >= split),
    startsRun,
  );
  return order;
}
