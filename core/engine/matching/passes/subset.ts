import type { Subset } from '../../models/plan-types.ts';
import { joined } from '../../../base/tables/arrays.ts';
import { combineKeys, ranksAt, sortGroups } from '../../../base/tables/sort.ts';
import { usableRows, type Condition } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { Neighbours } from '../neighbours.ts';
import { RECONCILED } from '../result.ts';
import type { Rows, Sides } from '../sides.ts';
import { searchBlock, type CandidateLists } from './subset-block.ts';
import { rowsOfTie, SubsetSearch } from './subset-search.ts';
import { Work } from './subset-sums.ts';

/** Each key has its own allowance of work, so that one key's rows never decide what becomes of another's. */
export const workFor = (rows: number): Work => new Work(Math.min(rows * 80_000, 40_000_000) + rows * 200);

/** What trying the rules on one pair counts as. It is then held in two lists. */
export const stepsOfPair = (conditions: readonly Condition[]): number =>
  conditions.some(({ confirm }) => confirm) ? 100 : 8;

/** The rows of each key that could make a set, as places in `rows`, whose first `masterCount` are masters. */
function* blocksOf(conditions: readonly Condition[], rows: Int32Array, masterCount: number): Generator<number[]> {
  const keys = conditions.flatMap((condition) => condition.keys.map((ranks) => ranksAt(ranks, rows)));
  const { order, startsGroup } = sortGroups([combineKeys(keys, rows.length)], rows.length);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && startsGroup[end] === 0) end++;
    if (end - start > 2 && order[start] < masterCount && order[end - 1] >= masterCount)
      yield Array.from(order.subarray(start, end));
  }
}

function sharedLists(masters: number[], matchers: number[]): CandidateLists {
  const lists = new Map<number, number[]>();
  for (const row of masters) lists.set(row, matchers);
  for (const row of matchers) lists.set(row, masters);
  return lists;
}

/** `indexes` are the masters' places among the neighbours'. */
function nearLists(neighbours: Neighbours, indexes: readonly number[]): CandidateLists {
  const lists = new Map<number, number[]>();
  const link = (row: number, other: number): unknown => lists.get(row)?.push(other) ?? lists.set(row, [other]);
  for (const index of indexes) {
    neighbours.each(index, (place) => {
      link(neighbours.masters[index], neighbours.sorted[place]);
      link(neighbours.sorted[place], neighbours.masters[index]);
      return true;
    });
  }
  return lists;
}

const REASONS = {
  givenUp: 'too many sets of rows to try',
  several: 'several sets of rows add up to it',
  shared: 'the rows that add up to it are in a rival set too',
};

/**
 * Groups a row with the one set of the other side's rows that adds up to it, unless another set touches any of them.
 * `mayGroup` leaves some sets to count as rivals only.
 */
export function subsetPass(
  subset: Subset,
  conditions: readonly Condition[],
  free: Rows,
  groups: Groups,
  sides: Sides,
  mayGroup: (rows: number[]) => boolean = () => true,
): void {
  const search = new SubsetSearch(subset, sides, joined([free.masters, free.matchers]));
  const [masters, matchers] = [free.masters, free.matchers].map((rows) =>
    usableRows(conditions, rows).filter((row) => search.hasAmount(row)),
  );
  const all = joined([masters, matchers]);
  const isByKeyAlone = conditions.every(({ ranges, confirm }) => ranges.length === 0 && !confirm);
  const neighbours = isByKeyAlone ? undefined : new Neighbours(conditions, { masters, matchers });

  for (const places of blocksOf(conditions, all, masters.length)) {
    const rows = places.map((place) => all[place]);
    const indexes = places.filter((place) => place < masters.length);
    const work = workFor(rows.length);
    const pairs = neighbours ? indexes.reduce((sum, at) => sum + neighbours.ends[at] - neighbours.starts[at], 0) : 0;
    if (!work.spend(pairs * stepsOfPair(conditions))) {
      for (const row of rows) groups.giveUp(row, REASONS.givenUp);
      continue;
    }
    const lists = neighbours
      ? nearLists(neighbours, indexes)
      : sharedLists(rows.slice(0, indexes.length), rows.slice(indexes.length));
    const { sure, found, givenUp } = searchBlock(lists, search, work);
    for (const row of givenUp) groups.giveUp(row, REASONS.givenUp);
    for (const tie of sure) {
      const [first, ...rest] = rowsOfTie(tie).sort((a, b) => a - b);
      if (mayGroup([first, ...rest])) groups.add(RECONCILED, first, rest);
      found.delete(tie.whole);
    }
    for (const [row, ties] of found) {
      if (ties.length > 1) groups.reasons.set(row, REASONS.several);
      else if (ties[0].parts.length > 1 && !givenUp.has(row)) groups.reasons.set(row, REASONS.shared);
    }
  }
}
