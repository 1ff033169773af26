import type { Side } from '../../models/plan-types.ts';
import { gathered, joined, plus, sequence } from '../../../base/tables/arrays.ts';
import { ranksAt, sortGroups, sortRows, type Ranks } from '../../../base/tables/sort.ts';
import type { Condition } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { Neighbours } from '../neighbours.ts';
import { RECONCILED } from '../result.ts';
import type { Rows, Sides } from '../sides.ts';
import { partitionPoint, SkipList } from '../skip-list.ts';
import { bestAssignment, type Assignment } from './assignment.ts';
import { candidateEdges, withoutLoneNodes } from './pair-edges.ts';
import { Work } from './pair-work.ts';

/** The places that are marked, and lastly the end. */
function startsOf(marks: Uint8Array): Int32Array {
  const starts = new Int32Array(marks.length + 1);
  let count = 0;
  for (let place = 0; place < marks.length; count += marks[place++]) starts[count] = place;
  return starts.fill(marks.length, count, count + 1).subarray(0, count + 1);
}

function sizesOf(starts: Int32Array): Int32Array {
  const sizes = new Int32Array(starts.length - 1);
  for (let index = 0; index < sizes.length; index++) sizes[index] = starts[index + 1] - starts[index];
  return sizes;
}

/** One side's rows, collapsed into classes that no rule can tell apart. */
class Classes {
  /** Class `n` is from `starts[n]` up to `starts[n + 1]`, in the order of its compared values. */
  readonly members: Int32Array;
  readonly starts: Int32Array;
  readonly firsts: Int32Array;
  readonly sizes: Int32Array;
  readonly unused: SkipList;

  constructor(rows: Int32Array, keys: Ranks[], compared: Ranks | undefined) {
    const { order, startsGroup } = sortGroups(
      keys,
      compared ? sortRows([ranksAt(compared, rows)], rows.length) : rows.length,
    );
    this.members = gathered(rows, order);
    this.starts = startsOf(startsGroup);
    this.firsts = gathered(this.members, this.starts.subarray(0, -1));
    this.sizes = sizesOf(this.starts);
    this.unused = new SkipList(order.length);
  }

  take(place: number): number {
    this.unused.strike(place);
    return this.members[place];
  }
}

/** The class that each of these rows is the first of. */
function classesAt({ firsts }: Classes, rows: Int32Array, size: number): Int32Array {
  const classOf = new Int32Array(size);
  for (let index = 0; index < firsts.length; index++) classOf[firsts[index]] = index;
  return gathered(classOf, rows);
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

/** Makes each link's pairs from the first unused rows of its two classes. */
function pairInOrder(
  left: Classes,
  right: Classes,
  { lefts, rights, counts }: Assignment,
  pair: (a: number, b: number) => void,
): void {
  for (let link = 0; link < counts.length; link++) {
    for (let made = 0; made < counts[link]; made++) {
      const master = left.take(left.unused.next(left.starts[lefts[link]]));
      pair(master, right.take(right.unused.next(right.starts[rights[link]])));
    }
  }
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
  const rows = { master: new Neighbours(conditions, free).mastersWithSpan(), matcher: free.matchers };
  const collapse = (byComparedToo: Ranks | undefined): { left: Classes; right: Classes; neighbours: Neighbours } => {
    const classesOf = (side: Side): Classes => {
      const keys = conditions.flatMap(({ rule, keys: equal, ranges, confirm }) =>
        confirm
          ? rule[side].map((field) => sides.ranksAmong(side, field, rows[side]))
          : [...equal.map((key) => ranksAt(key, rows[side])), ...ranges.map((range) => range.ranksAmong(rows[side]))],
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
  const classAt = classesAt(right, neighbours.sorted, sides.size);
  const work = new Work();
  const [edges, linked] = withoutLoneNodes(candidateEdges(neighbours, isFine ? compared : undefined, work));
  const capacities = joined([gathered(left.sizes, linked), gathered(right.sizes, classAt)]);
  const turns = joined([sequence(linked.length), plus(classAt, linked.length)]);
  const { counts, ...nodes } = bestAssignment({ leftCount: linked.length, capacities, turns, edges }, work);
  const [lefts, classes] = [gathered(linked, nodes.lefts), gathered(classAt, plus(nodes.rights, -linked.length))];

  const pair = (a: number, b: number): void => {
    groups.start(Math.min(a, b), RECONCILED);
    groups.append(Math.min(a, b), Math.max(a, b));
  };
  for (let link = 0; compared && link < counts.length; link++) {
    const [a, b] = [lefts[link], classes[link]];
    counts[link] -=
      left.sizes[a] <= right.sizes[b]
        ? pairEqualValues(left, a, right, b, counts[link], compared, pair)
        : pairEqualValues(right, b, left, a, counts[link], compared, pair);
  }
  pairInOrder(left, right, { lefts, rights: classes, counts }, pair);
}
