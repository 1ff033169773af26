import type { Rule, Side } from '../../engine/models/plan-types.ts';
import { isFree, leftoversOf, type Check, type Leftovers } from './leftovers.ts';
import type { Opened } from './opened.ts';

const MOST_CANDIDATES = 5;

/** What each difference adds to a candidate's distance. */
const COSTS = { requiredRule: 2, otherRule: 1, comparedValue: 1, otherId: 2, setAside: 0.5, unlisted: 1000 };

export interface Nearest {
  /** The lines of the other side's nearest rows, nearest first. */
  lines: number[];
  /** For each built-in rule, how many free rows of the other side pass it, taken alone. */
  passing: Map<Rule, number>;
}

/** The distances from one row to every leftover of the other side. */
class Distances {
  readonly values: Float32Array;
  /** How many checks each row passes. */
  readonly held: Uint16Array;
  readonly #leftovers: Leftovers;
  readonly #side: Side;
  readonly #own: number;
  readonly #first: number;

  constructor(leftovers: Leftovers, side: Side, line: number) {
    const other = side === 'master' ? 'matcher' : 'master';
    this.#leftovers = leftovers;
    this.#side = side;
    this.#own = leftovers.jointAt(side, line);
    this.#first = leftovers.offset(other);
    this.values = new Float32Array(leftovers.lines[other].length);
    this.held = new Uint16Array(this.values.length);
  }

  /** Marks in `fails` each row that fails the check. */
  addCheck({ rule, holds }: Check, fails: Uint8Array): void {
    const { values, held } = this;
    const [own, first, isMaster] = [this.#own, this.#first, this.#side === 'master'];
    const cost = rule.required ? COSTS.requiredRule : COSTS.otherRule;
    for (let at = 0; at < values.length; at++) {
      if (isMaster ? holds(own, first + at) : holds(first + at, own)) held[at]++;
      else {
        values[at] += cost;
        fails[at] = 1;
      }
    }
  }

  /** Adds `cost` where a field differs, and a little more the further apart its numbers or dates are. */
  addField(fields: Record<Side, string>, cost: number): void {
    const { sides } = this.#leftovers;
    if (this.#leftovers.lacks(this.#side, fields[this.#side], this.#own)) return;
    const kinds = [sides.column('master', fields.master).kind, sides.column('matcher', fields.matcher).kind];
    if (kinds[0] !== kinds[1]) return;
    const { ranks, count } = sides.ranks(fields.master, fields.matcher);
    const [values, first, own] = [this.values, this.#first, ranks[this.#own]];
    const step = kinds[0] === 'text' ? 0 : 0.1 / count;
    for (let at = 0; at < values.length; at++)
      if (ranks[first + at] !== own) values[at] += cost + Math.abs(ranks[first + at] - own) * step;
  }
}

/** The rows of the other side that come nearest to matching a free row. One that fails most checks is not near. */
export function nearestTo(opened: Opened, side: Side, line: number): Nearest {
  const { status, group } = opened.result;
  const leftovers = leftoversOf(opened);
  const { checks } = leftovers;
  const others = leftovers.lines[side === 'master' ? 'matcher' : 'master'];
  const distances = new Distances(leftovers, side, line);
  const passing = new Map<Rule, number>();
  for (const [rule, ofRule] of Map.groupBy(checks, (check) => check.rule)) {
    const fails = new Uint8Array(others.length);
    for (const check of ofRule) distances.addCheck(check, fails);
    let count = 0;
    for (let at = 0; at < others.length; at++) if (fails[at] === 0 && isFree(status[others[at]])) count++;
    passing.set(rule, count);
  }
  for (const { role, master, matcher } of opened.pairs) {
    if (master === undefined || matcher === undefined || role === 'other') continue;
    distances.addField(
      { master, matcher },
      role === 'compared' ? COSTS.comparedValue : role === 'id' ? COSTS.otherId : 0,
    );
  }

  const best: { line: number; distance: number }[] = [];
  for (let at = 0; at < others.length; at++) {
    const isListed = group[others[at]] === group[line];
    if (!isListed && distances.held[at] * 2 < checks.length) continue;
    const distance =
      distances.values[at] + (isListed ? 0 : COSTS.unlisted) + (isFree(status[others[at]]) ? 0 : COSTS.setAside);
    if (best.length === MOST_CANDIDATES && distance >= best[MOST_CANDIDATES - 1].distance) continue;
    best.splice(best.findLastIndex((one) => one.distance <= distance) + 1, 0, { line: others[at], distance });
    best.length = Math.min(best.length, MOST_CANDIDATES);
  }
  return { lines: best.map((one) => one.line), passing };
}
