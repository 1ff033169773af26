import type { PostRule } from '../../models/plan-types.ts';
import { joined } from '../../../base/tables/arrays.ts';
import { BLANK } from '../../../base/tables/column.ts';
import { ranksAt, type Ranks } from '../../../base/tables/sort.ts';
import { integersOf } from '../../../base/tables/table.ts';
import { contractOf, firstMonthOf, monthsIn } from '../../../base/values/contract.ts';
import { hostOf, type Condition, type ScriptHost } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { legsAddUp } from '../legs.ts';
import { Neighbours } from '../neighbours.ts';
import { RECONCILED } from '../result.ts';
import type { Rows, Sides } from '../sides.ts';
import { partitionPoint, SkipList } from '../skip-list.ts';

/** How one kind of post-rule orders its masters, and picks a master's legs as places in `neighbours.sorted`. */
interface Server {
  neighbours: Neighbours;
  legsOf(index: number, nextFree: (place: number) => number): number[];
}

const jointIntegers = (sides: Sides, rule: PostRule, field: number): Int32Array =>
  joined([integersOf(sides.master, rule.master[field]), integersOf(sides.matcher, rule.matcher[field])]);

/** A stable sort, so that periods of one length stay in canonical order. */
const shortestFirst = (masters: Int32Array, lengthOf: (row: number) => number): Int32Array =>
  Int32Array.from(Array.from(masters).sort((a, b) => lengthOf(a) - lengthOf(b)));

function candidatesOf(
  neighbours: Neighbours,
  index: number,
  nextFree: (place: number) => number,
  fits: (row: number) => boolean,
): number[] {
  const places: number[] = [];
  neighbours.each(index, (place) => !fits(neighbours.sorted[place]) || places.push(place) > 0, nextFree);
  return places;
}

function stripServer(
  rule: PostRule,
  conditions: readonly Condition[],
  free: Rows,
  sides: Sides,
  compared: Ranks | undefined,
): Server {
  const contracts = jointIntegers(sides, rule, 0);
  const monthOf = (master: number, step: number): number => contractOf(firstMonthOf(contracts[master]) + step, 1);
  const lengthOf = (row: number): number => (contracts[row] === BLANK ? 0 : monthsIn(contracts[row]));
  const masters = shortestFirst(
    free.masters.filter((row) => lengthOf(row) > 1),
    lengthOf,
  );
  const neighbours = new Neighbours(
    conditions,
    { masters, matchers: free.matchers },
    {
      ranksAmong: (rows) => ranksAt(sides.ranks(rule.master[0], rule.matcher[0]), rows),
      values: new Float64Array(contracts),
      low: (master) => monthOf(master, 0),
      high: (master) => monthOf(master, lengthOf(master) - 1),
    },
  );
  const { sorted, starts, ends } = neighbours;
  const legsOf: Server['legsOf'] = (index, nextFree) => {
    const master = masters[index];
    const legs: number[] = [];
    for (let step = 0; step < lengthOf(master); step++) {
      const month = monthOf(master, step);
      const start = partitionPoint(starts[index], ends[index], (place) => contracts[sorted[place]] < month);
      const end = partitionPoint(start, ends[index], (place) => contracts[sorted[place]] === month);
      const choose = (place: number): boolean => {
        const isEqual = !compared || compared.ranks[sorted[place]] === compared.ranks[master];
        if (isEqual || legs.length === step) legs[step] = place;
        return !isEqual;
      };
      neighbours.each(index, choose, nextFree, start, end);
      if (legs.length === step) return [];
    }
    return legs;
  };
  return { neighbours, legsOf };
}

function stripDatesServer(rule: PostRule, conditions: readonly Condition[], free: Rows, sides: Sides): Server {
  const [starts, ends] = [jointIntegers(sides, rule, 0), jointIntegers(sides, rule, 1)];
  const isPeriod = (row: number): boolean => starts[row] !== BLANK && starts[row] <= ends[row];
  const masters = shortestFirst(free.masters.filter(isPeriod), (row) => ends[row] - starts[row]);
  const neighbours = new Neighbours(
    conditions,
    { masters, matchers: free.matchers.filter(isPeriod) },
    {
      ranksAmong: (rows) => ranksAt(sides.ranks(rule.master[0], rule.matcher[0]), rows),
      values: new Float64Array(starts),
      low: (master) => starts[master],
      high: (master) => ends[master],
    },
  );
  const coverOnce = (master: number, legs: readonly number[]): boolean =>
    legs.every((leg, at) => starts[leg] === (at === 0 ? starts[master] : ends[legs[at - 1]] + 1)) &&
    ends[legs[legs.length - 1]] === ends[master];
  const legsOf: Server['legsOf'] = (index, nextFree) => {
    const master = masters[index];
    const places = candidatesOf(neighbours, index, nextFree, (leg) => ends[leg] <= ends[master]);
    const legs = places.map((place) => neighbours.sorted[place]);
    return (rule.addsUp ? legsAddUp(sides, rule.addsUp, master, legs) : coverOnce(master, legs)) ? places : [];
  };
  return { neighbours, legsOf };
}

function scriptServer(
  rule: PostRule,
  conditions: readonly Condition[],
  free: Rows,
  sides: Sides,
  { scripts, callFor }: ScriptHost,
): Server {
  const neighbours = new Neighbours(conditions, free);
  const use = callFor(rule);
  const canonicalPlace = new Map(Array.from(free.matchers, (row, place) => [row, place]));
  const placeOf = (place: number): number => canonicalPlace.get(neighbours.sorted[place]) ?? 0;
  const legsOf: Server['legsOf'] = (index, nextFree) => {
    const places = candidatesOf(neighbours, index, nextFree, () => true).sort((a, b) => placeOf(a) - placeOf(b));
    if (places.length === 0) return [];
    const candidates = places.map((place) => sides.texts(neighbours.sorted[place], rule.matcher));
    const chosen = scripts.post(use, sides.texts(free.masters[index], rule.master), candidates);
    return chosen.toSorted((a, b) => a - b).map((at) => places[at]);
  };
  return { neighbours, legsOf };
}

/** Groups free masters with their legs. */
export function postPass(
  rule: PostRule,
  conditions: readonly Condition[],
  free: Rows,
  groups: Groups,
  sides: Sides,
  compared: Ranks | undefined,
  host?: ScriptHost,
): void {
  const { neighbours, legsOf } =
    rule.kind === 'strip'
      ? stripServer(rule, conditions, free, sides, compared)
      : rule.kind === 'stripDates'
        ? stripDatesServer(rule, conditions, free, sides)
        : scriptServer(rule, conditions, free, sides, hostOf(host));
  const unused = new SkipList(neighbours.sorted.length);
  neighbours.masters.forEach((master, index) => {
    const places = legsOf(index, (place) => unused.next(place));
    if (places.length === 0) return;
    for (const place of places) unused.strike(place);
    groups.add(
      RECONCILED,
      master,
      places.map((place) => neighbours.sorted[place]),
    );
  });
}
