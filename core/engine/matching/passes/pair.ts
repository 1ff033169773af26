import { LIMITS } from '../../../base/limits.ts';
import { refuse } from '../../../base/problem.ts';
import type { Side } from '../../models/plan-types.ts';
import { gathered, IntList } from '../../../base/tables/arrays.ts';
import { ranksAt, sortGroups, sortRows, type Ranks } from '../../../base/tables/sort.ts';
import type { Condition } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { Neighbours } from '../neighbours.ts';
import type { Range } from '../ranges.ts';
import { RECONCILED } from '../result.ts';
import type { Rows, Sides } from '../sides.ts';
import { partitionPoint, SkipList } from '../skip-list.ts';
import { bestAssignment, type Graph } from './assignment.ts';

/** One side's rows, collapsed into classes that no rule can tell apart. */
class Classes {
  /** Class `n` is from `starts[n]` up to `starts[n + 1]`, in the order of its compared values. */
  readonly members: Int32Array;
  readonly starts: Int32Array;
  readonly firsts: Int32Array;
  readonly unused: SkipList;

  constructor(rows: Int32Array, keys: Ranks[], compared: Ranks | undefined) {
    const { order, startsGroup } = sortGroups(
      keys,
      compared ? sortRows([ranksAt(compared, rows)], rows.length) : rows.length,
    );
    const starts = new IntList();
    for (let place = 0; place < order.length; place++) if (startsGroup[place]) starts.push(place);
    this.members = gathered(rows, order);
    this.firsts = gathered(this.members, starts.view());
    starts.push(order.length);
    this.starts = starts.view();
    this.unused = new SkipList(order.length);
  }

  sizeOf(index: number): number {
    return this.starts[index + 1] - this.starts[index];
  }

  take(place: number): number {
    this.unused.strike(place);
    return this.members[place];
  }
}

/** It has many divisors, so that most shares are whole multiples of one over it and equal distances stay equal. */
const FINEST_STEP = 55_440_000;

/** Distances are whole multiples of one over this: exactly so where the allowed gaps have a small common multiple. */
function stepsPerWidth(ranges: readonly Range[]): number {
  const product = ranges.reduce((so, { width = NaN }) => (Number.isInteger(width) ? so * (width || 1) : NaN), 1);
  return product <= FINEST_STEP ? product : FINEST_STEP;
}

function graphOf(
  neighbours: Neighbours,
  left: Classes,
  right: Classes,
  compared: Ranks | undefined,
  size: number,
): Graph {
  const { masters, sorted, ranges } = neighbours;
  const classOf = new Int32Array(size);
  right.firsts.forEach((row, index) => (classOf[row] = masters.length + index));
  const steps = stepsPerWidth(ranges);
  const [lefts, rights, costs, demerits] = [new IntList(), new IntList(), new IntList(), new IntList()];
  const stepsCap = Math.floor((2 ** 31 - 1) / Math.max(ranges.length, 1));
  let index = 0;
  const addEdge = (place: number): boolean => {
    const [master, matcher] = [masters[index], sorted[place]];
    let distance = 0;
    for (const range of ranges) distance += range.distance(master, matcher);
    lefts.push(index);
    rights.push(classOf[matcher]);
    costs.push(Math.round(distance * Math.min(steps, stepsCap)));
    demerits.push(Number(compared !== undefined && compared.ranks[master] !== compared.ranks[matcher]));
    return lefts.length <= LIMITS.candidatePairs || tooManyCandidates();
  };
  for (; index < masters.length; index++) neighbours.each(index, addEdge);
  const capacities = new Int32Array(masters.length + right.firsts.length);
  for (let node = 0; node < capacities.length; node++) {
    capacities[node] = node < masters.length ? left.sizeOf(node) : right.sizeOf(node - masters.length);
  }
  return {
    leftCount: masters.length,
    capacities,
    lefts: lefts.view(),
    rights: rights.view(),
    costs: costs.view(),
    demerits: demerits.view(),
  };
}

function tooManyCandidates(): never {
  refuse({
    code: 'limit.candidates',
    cause: `A pair pass has more than ${LIMITS.candidatePairs / 1e6} million different candidate pairs, which is Tieout's limit.`,
    remedy: 'Add an equality rule to the pass, narrow its tolerances, or put an exact pass before it.',
  });
}

/** Pairs up to `wanted` rows of two classes whose compared values are equal, and says how many it paired. */
function pairEqualValues(
  few: Classes,
  a: number,
  many: Classes,
  b: number,
  wanted: number,
  { ranks }: Ranks,
  pair: (few: number, many: number) => void,
): number {
  let made = 0;
  const end = many.starts[b + 1];
  for (
    let place = few.unused.next(few.starts[a]);
    place < few.starts[a + 1] && made < wanted;
    place = few.unused.next(place + 1)
  ) {
    const value = ranks[few.members[place]];
    const other = many.unused.next(partitionPoint(many.starts[b], end, (at) => ranks[many.members[at]] < value));
    if (other >= end || ranks[many.members[other]] !== value) continue;
    pair(few.take(place), many.take(other));
    made++;
  }
  return made;
}

/**
 * Makes the most pairs, then those of least total distance, then those with equal compared values. `compared` ranks
 * the joint rows by those values.
 */
export function pairPass(
  conditions: readonly Condition[],
  free: Rows,
  groups: Groups,
  sides: Sides,
  compared: Ranks | undefined,
): void {
  const { starts, ends } = new Neighbours(conditions, free);
  const rows = { master: free.masters.filter((_, index) => ends[index] > starts[index]), matcher: free.matchers };
  const collapse = (byComparedToo: Ranks | undefined): { left: Classes; right: Classes; neighbours: Neighbours } => {
    const classesOf = (side: Side): Classes => {
      const keys = conditions.flatMap(({ rule, keys: equal, ranges, confirm }) =>
        confirm
          ? rule[side].map((field) => sides.ranksAmong(side, field, rows[side]))
          : [...equal, ...ranges.map(({ ranks }) => ranks)].map((key) => ranksAt(key, rows[side])),
      );
      return new Classes(rows[side], byComparedToo ? [...keys, ranksAt(byComparedToo, rows[side])] : keys, compared);
    };
    const [left, right] = [classesOf('master'), classesOf('matcher')];
    return { left, right, neighbours: new Neighbours(conditions, { masters: left.firsts, matchers: right.firsts }) };
  };

  // Telling rows apart by their compared values too settles ties best, but in a crowd it would square the work.
  const fine = compared && conditions.some(({ keys }) => keys.length === 0) ? collapse(compared) : undefined;
  const isFine =
    fine !== undefined && fine.neighbours.total <= 32 * (rows.master.length + rows.matcher.length) + 100_000;
  const { left, right, neighbours } = isFine ? fine : collapse(undefined);
  const graph = graphOf(neighbours, left, right, isFine ? compared : undefined, sides.size);
  const flows = bestAssignment(graph);

  const pair = (a: number, b: number): void => {
    groups.start(Math.min(a, b), RECONCILED);
    groups.append(Math.min(a, b), Math.max(a, b));
  };
  for (let edge = 0; compared && edge < flows.length; edge++) {
    const [a, b] = [graph.lefts[edge], graph.rights[edge] - graph.leftCount];
    flows[edge] -=
      left.sizeOf(a) <= right.sizeOf(b)
        ? pairEqualValues(left, a, right, b, flows[edge], compared, pair)
        : pairEqualValues(right, b, left, a, flows[edge], compared, pair);
  }
  for (let edge = 0; edge < flows.length; edge++) {
    for (let made = 0; made < flows[edge]; made++) {
      const master = left.take(left.unused.next(left.starts[graph.lefts[edge]]));
      pair(master, right.take(right.unused.next(right.starts[graph.rights[edge] - graph.leftCount])));
    }
  }
}
