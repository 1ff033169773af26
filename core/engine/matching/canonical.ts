import type { Rule, Side } from '../models/plan-types.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import type { TextColumn } from '../../base/tables/column.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { sortGroups, sortRows } from '../../base/tables/sort.ts';
import type { Table } from '../../base/tables/table.ts';
import { equalKeysOf } from './conditions.ts';
import { Sides } from './sides.ts';

/** Puts the rows at some places of `order`, which tie with a neighbour, in the order of all their values. */
function breakTies(
  sides: Sides,
  side: Side,
  faults: TextColumn,
  order: Int32Array,
  places: Int32Array,
  startsRun: Uint8Array,
): void {
  if (places.length === 0) return;
  const rows = gathered(order, places);
  const runs = new Int32Array(places.length);
  for (let i = 1; i < places.length; i++) runs[i] = runs[i - 1] + startsRun[places[i]];
  const keys = [
    { ranks: runs, count: runs[runs.length - 1] + 1 },
    ...[...sides[side].columns.keys()].map((field) => sides.ranksAmong(side, field, rows)),
    rankRows(pickRows(faults, sides.own(side, rows))),
  ];
  sortRows(keys, rows.length).forEach((from, to) => (order[places[to]] = rows[from]));
}

/**
 * All joint rows by value: the first pass's fields (those that must be equal, then those that must be near), the
 * master's rows before the matcher's, then every field. Each choice and each output follows this order, which is why
 * the order of the input cannot matter.
 */
function canonicalOrder(sides: Sides, tables: Record<Side, Table>, firstPass: readonly Rule[]): Int32Array {
  const near = firstPass.filter(({ kind }) => kind === 'within' || kind === 'within_days');
  const keys = [
    ...firstPass.flatMap((rule) => equalKeysOf(rule, sides)),
    ...near.flatMap(({ master, matcher }) => master.map((field, index) => sides.ranks(field, matcher[index]))),
  ];
  const { order, startsGroup: startsRun } = sortGroups(keys, sides.size);
  const { split } = sides;
  for (let i = 1; i < order.length; i++) if (order[i] >= split && order[i - 1] < split) startsRun[i] = 1;
  const tied = indexesWhere(
    order.length,
    (i) => startsRun[i] === 0 || (i + 1 < order.length && startsRun[i + 1] === 0),
  );
  for (const side of ['master', 'matcher'] as const) {
    const places = tied.filter((place) => order[place] < split === (side === 'master'));
    breakTies(sides, side, tables[side].faults, order, places, startsRun);
  }
  return order;
}

/** Two tables with each one's rows numbered in canonical order, so that the passes read memory from front to back. */
export interface Sorted {
  sides: Sides;
  /** All of its joint rows, in canonical order. */
  order: Int32Array;
  /** For each of its joint rows, the joint row of the tables. */
  original: Int32Array;
}

export function sortSides(tables: Record<Side, Table>, firstPass: readonly Rule[]): Sorted {
  const sides = new Sides(tables.master, tables.matcher);
  const order = canonicalOrder(sides, tables, firstPass);
  const original = new Int32Array(order.length);
  for (let place = 0, masters = 0, matchers = sides.split; place < order.length; place++) {
    const row = order[place];
    original[(order[place] = row < sides.split ? masters++ : matchers++)] = row;
  }
  return { sides: sides.reordered(original), order, original };
}
