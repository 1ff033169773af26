import type { Pass, Rule, Side } from '../models/plan-types.ts';
import { gathered, IntList } from '../../base/tables/arrays.ts';
import type { TextColumn } from '../../base/tables/column.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { groupRanks, sortNested, sortRows, type Grouped } from '../../base/tables/sort.ts';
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

/** Rows of the two sides never tie, since the master's come first. */
function partSides(order: Int32Array, split: number, startsRun: Uint8Array): void {
  for (let i = 1; i < order.length; i++) startsRun[i] |= ((order[i - 1] - split) & ~(order[i] - split)) >>> 31;
}

/** The places in runs of several rows. */
function tiedPlaces(startsRun: Uint8Array): Int32Array {
  const places = new IntList();
  for (let i = startsRun.indexOf(0); i >= 0; i = startsRun.indexOf(0, i + 1)) {
    if (startsRun[i - 1] === 1) places.push(i - 1);
    places.push(i);
  }
  return places.view();
}

/**
 * The rules whose fields the canonical order starts with, shortest first: the first pass's one rule of equality, and any
 * later rule that asks for only the first of its fields. The order's groups are their keys, at no further cost.
 */
function leadingRules([{ rules }, ...later]: readonly Pass[]): Rule[] {
  const [whole, ...others] = rules.filter(({ kind }) => ['exact_match', 'abs_number', 'string_map'].includes(kind));
  if (whole?.kind !== 'exact_match' || others.length > 0) return [];
  const leads = (rule: Rule): boolean =>
    rule.kind === 'exact_match' &&
    rule.master.every((field, at) => field === whole.master[at] && rule.matcher[at] === whole.matcher[at]);
  const byLength = new Map(
    [whole, ...later.flatMap((pass) => pass.rules.filter(leads))].map((rule) => [rule.master.length, rule]),
  );
  return [...byLength.values()].sort((a, b) => a.master.length - b.master.length);
}

/**
 * All joint rows by value: the first pass's fields (those that must be equal, then those that must be near), the
 * master's rows before the matcher's, then every field. Each choice and each output follows this order, which is why
 * the order of the input cannot matter. It is given with the groups of each leading rule.
 */
function canonicalOrder(
  sides: Sides,
  tables: Record<Side, Table>,
  firstPass: readonly Rule[],
  leading: readonly Rule[],
): Grouped[] {
  const equal = leading.map(({ master, matcher }, level) => {
    const known = level === 0 ? 0 : leading[level - 1].master.length;
    return sides.keys(master.slice(known), matcher.slice(known));
  });
  const near = firstPass.filter(({ kind }) => kind === 'within' || kind === 'within_days');
  const rest = [
    ...(leading.length > 0 ? [] : firstPass.flatMap((rule) => equalKeysOf(rule, sides))),
    ...near.flatMap(({ master, matcher }) => master.map((field, index) => sides.ranks(field, matcher[index]))),
  ];
  const levels = sortNested([...equal, rest], sides.size);
  const { order, startsGroup: startsRun } = levels[leading.length];
  partSides(order, sides.split, startsRun);
  const tied = tiedPlaces(startsRun);
  for (const side of ['master', 'matcher'] as const) {
    const places = tied.filter((place) => order[place] < sides.split === (side === 'master'));
    breakTies(sides, side, tables[side].faults, order, places, startsRun);
  }
  return levels;
}

/** Two tables with each one's rows numbered in canonical order, so that the passes read memory from front to back. */
export interface Sorted {
  sides: Sides;
  /** All of its joint rows, in canonical order. */
  order: Int32Array;
  /** For each of its joint rows, the joint row of the tables. */
  original: Int32Array;
}

/** Numbers each side's rows in their order, in place, and gives the number that each had. */
function renumber(order: Int32Array, split: number): Int32Array {
  const original = new Int32Array(order.length);
  for (let place = 0, masters = 0; place < order.length; place++) {
    const row = order[place];
    // With no branch, since the sides may alternate at random.
    const ifMaster = (row - split) >> 31;
    original[(order[place] = (masters & ifMaster) | ((split + place - masters) & ~ifMaster))] = row;
    masters -= ifMaster;
  }
  return original;
}

export function sortSides(tables: Record<Side, Table>, passes: readonly Pass[]): Sorted {
  const unsorted = new Sides(tables.master, tables.matcher);
  const leading = leadingRules(passes);
  const levels = canonicalOrder(unsorted, tables, passes[0].rules, leading);
  const [{ order }] = levels;
  const original = renumber(order, unsorted.split);
  const sides = unsorted.reordered(original);
  for (const [level, { master, matcher }] of leading.entries())
    sides.setKey(master, matcher, groupRanks(levels[level]));
  return { sides, order, original };
}
