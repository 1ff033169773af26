import { ruleText, type Condition } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { Neighbours } from '../neighbours.ts';
import { PARTIAL } from '../result.ts';
import type { Rows } from '../sides.ts';
import { SkipList } from '../skip-list.ts';

interface Search {
  neighbours: Neighbours;
  unlisted: SkipList;
}

/** Narrows the free matcher rows for each free master. A set of rules is a bit mask, and each set is sorted for once. */
export class Narrowing {
  readonly #conditions: readonly Condition[];
  readonly #free: Rows;
  readonly #searches = new Map<number, Search>();
  /** Custom functions come last, so that built-in rules spare them what they can. */
  readonly #required: number[];

  constructor(conditions: readonly Condition[], free: Rows) {
    this.#conditions = conditions;
    this.#free = free;
    const required = [...conditions.keys()].filter((rule) => conditions[rule].rule.required);
    this.#required = required.sort(
      (a, b) => Number(Boolean(conditions[a].confirm)) - Number(Boolean(conditions[b].confirm)),
    );
  }

  search(rules: number): Search {
    let search = this.#searches.get(rules);
    if (!search) {
      const neighbours = new Neighbours(
        this.#conditions.filter((_, rule) => rules & (1 << rule)),
        this.#free,
      );
      this.#searches.set(rules, (search = { neighbours, unlisted: new SkipList(neighbours.sorted.length) }));
    }
    return search;
  }

  /** Whether every required rule, taken alone, finds some row for the master at this place. */
  isPartial(index: number): boolean {
    return this.#required.every((rule) => this.search(1 << rule).neighbours.has(index));
  }

  /** The rules that narrow the master's candidates, in order, without leaving none. */
  narrowingRules(index: number): number {
    return this.#conditions.reduce(
      (rules, _, rule) => (this.search(rules | (1 << rule)).neighbours.has(index) ? rules | (1 << rule) : rules),
      0,
    );
  }
}

function reasonFor(conditions: readonly Condition[], rules: number): string {
  const failed = conditions.filter((_, rule) => !(rules & (1 << rule))).map(({ rule }) => ruleText(rule));
  return failed.length === 0 ? 'every rule holds, but not one to one' : `the candidates fail ${failed.join(' and ')}`;
}

/** Groups each `partial` master with those of its candidates that no earlier one has listed. */
export function partialPass(conditions: readonly Condition[], free: Rows, groups: Groups): void {
  if (free.masters.length === 0 || free.matchers.length === 0) return;
  const narrowing = new Narrowing(conditions, free);
  const reasons = new Map<number, string>();
  free.masters.forEach((master, index) => {
    if (!narrowing.isPartial(index)) return;
    const rules = narrowing.narrowingRules(index);
    const { neighbours, unlisted } = narrowing.search(rules);
    let last = master;
    groups.start(master, PARTIAL);
    const list = (place: number): boolean => {
      const candidate = neighbours.sorted[place];
      unlisted.strike(place);
      if (groups.isFree(candidate)) groups.append(last, (last = candidate));
      return true;
    };
    neighbours.each(index, list, (place) => unlisted.next(place));
    const reason = reasons.get(rules) ?? reasonFor(conditions, rules);
    reasons.set(rules, reason);
    groups.reasons.set(master, reason);
  });
}
