import type { MatcherPlan, Rule, Side } from '../models/plan-types.ts';
import { gathered, IntList, isAllSame, joined } from '../../base/tables/arrays.ts';
import { cellText } from '../../base/tables/column.ts';
import { combineKeys, type Ranks } from '../../base/tables/sort.ts';
import type { Table } from '../../base/tables/table.ts';
import { sortSides } from './canonical.ts';
import { compareLines, type PostRuleOf } from './compare.ts';
import { ComparedField } from './compared-field.ts';
import { conditionOf, type Condition, type ScriptHost } from './conditions.ts';
import { Groups } from './groups.ts';
import { impactOf } from './impact.ts';
import { endOfGroup, layOut, type Lines } from './lines.ts';
import { keyedPass } from './passes/keyed.ts';
import { pairPass } from './passes/pair.ts';
import { partialPass } from './passes/partial.ts';
import { postPass } from './passes/post.ts';
import { prePass } from './passes/pre.ts';
import { countCounterparts, reviewPass } from './passes/review.ts';
import { subsetPass } from './passes/subset.ts';
import { CARRIED_PASS, FIXED_STATUSES, type Carried, type MatcherResult } from './result.ts';
import { withCarried, type Rows, type Sides } from './sides.ts';

/** One matcher's run over its two sides. */
export class Matching {
  readonly #plan: MatcherPlan;
  readonly #sides: Sides;
  readonly #host: ScriptHost | undefined;
  readonly #tables: Record<Side, Table>;
  readonly #order: Int32Array;
  readonly #original: Int32Array;
  /** 1 for each row that was carried forward. Absent if none was. */
  readonly #carried: Uint8Array | undefined;
  readonly #groups: Groups;
  readonly #conditions = new Map<Rule, Condition>();
  #comparedRanks: Ranks | undefined;

  constructor(plan: MatcherPlan, today: Record<Side, Table>, carried: Carried, host?: ScriptHost) {
    this.#plan = plan;
    this.#host = host;
    this.#tables = {
      master: withCarried(today.master, carried.master),
      matcher: withCarried(today.matcher, carried.matcher),
    };
    const { sides, order, original } = sortSides(this.#tables, plan.passes);
    [this.#sides, this.#order, this.#original] = [sides, order, original];
    this.#groups = new Groups(sides.size);
    if (sides.size === today.master.rowCount + today.matcher.rowCount) return;
    const flags = new Uint8Array(sides.size).fill(1, today.master.rowCount, sides.split);
    this.#carried = gathered(flags.fill(1, sides.split + today.matcher.rowCount), original);
  }

  /** `aside` has the status of each of today's rows that is set aside, and 0 for the rest. */
  run(aside: Record<Side, Uint8Array>): Omit<MatcherResult, 'carried'> {
    const [plan, sides, groups, order] = [this.#plan, this.#sides, this.#groups, this.#order];
    this.#setAside(aside);
    const { today: all, carried } = this.#freeRows(order);
    let today = plan.pre.reduce((free, rule) => prePass(rule, free, groups, sides, this.#host), all);
    today = this.#runSteps(today);

    const reviewed = plan.passes.findLastIndex(({ whenSeveral }) => whenSeveral === 'review');
    const conditions = reviewed < 0 ? [] : this.#conditionsOf(plan.passes[reviewed].rules);
    const required = conditions.filter(({ rule }) => rule.required);
    const counterparts = reviewed < 0 ? undefined : countCounterparts(required, today, sides.size).counts;

    // A row with a counterpart today is in doubt, not unmatched, so no earlier row may take it.
    const unmatched = (rows: Int32Array): Int32Array =>
      counterparts ? rows.filter((row) => counterparts[row] === 0) : rows;
    if (this.#carried)
      this.#runLate({ masters: unmatched(today.masters), matchers: unmatched(today.matchers) }, carried);

    groups.step = reviewed + 1;
    if (reviewed >= 0) partialPass(conditions, groups.stillFree(today), groups);
    const faultOf = (row: number): string => this.#faultOf(row);
    return this.#judge(layOut(order, groups, sides, { counterparts, carried: this.#carried, faultOf }));
  }

  #setAside({ master, matcher }: Record<Side, Uint8Array>): void {
    if ([master, matcher].every((own) => !own[0] && isAllSame(own))) return;
    const statuses = new Uint8Array(this.#sides.size);
    statuses.set(master);
    statuses.set(matcher, this.#sides.split);
    const original = this.#original;
    for (let row = 0; row < original.length; row++) {
      if (statuses[original[row]] !== 0) this.#groups.start(row, statuses[original[row]]);
    }
  }

  #faultOf(row: number): string {
    const [{ master, matcher }, own] = [this.#tables, this.#original[row]];
    return own < master.rowCount ? cellText(master.faults, own) : cellText(matcher.faults, own - master.rowCount);
  }

  #conditionsOf(rules: readonly Rule[]): Condition[] {
    return rules.map((rule) => {
      const condition = this.#conditions.get(rule) ?? conditionOf(rule, this.#sides, this.#host);
      this.#conditions.set(rule, condition);
      return condition;
    });
  }

  /** Ranks the joint rows by their compared values, for breaking ties. */
  get #compared(): Ranks | undefined {
    const { compare } = this.#plan;
    if (compare.length === 0) return undefined;
    return (this.#comparedRanks ??= combineKeys(
      compare.map(({ master, matcher }) => this.#sides.ranks(master, matcher)),
      this.#sides.size,
    ));
  }

  #freeRows(order: Int32Array): { today: Rows; carried: Rows } {
    const [sides, groups, carried] = [this.#sides, this.#groups, this.#carried];
    const lists = [new IntList(sides.split), new IntList(sides.size - sides.split), new IntList(), new IntList()];
    for (let place = 0; place < order.length; place++) {
      const row = order[place];
      if (groups.isFree(row)) lists[2 * (carried ? carried[row] : 0) + (row < sides.split ? 0 : 1)].push(row);
    }
    const [masters, matchers, carriedMasters, carriedMatchers] = lists.map((list) => list.view());
    return { today: { masters, matchers }, carried: { masters: carriedMasters, matchers: carriedMatchers } };
  }

  /** Offers each side's carried rows to the other side's unmatched rows of today. */
  #runLate(today: Rows, carried: Rows): void {
    const waiting = {
      masters: joined([today.masters, carried.masters]).sort(),
      matchers: joined([today.matchers, carried.matchers]).sort(),
    };
    if (carried.masters.length > 0) this.#runSteps({ ...today, masters: carried.masters }, waiting);
    if (carried.matchers.length > 0) this.#runSteps({ ...today, matchers: carried.matchers }, waiting);
  }

  /**
   * The passes, then the post-rules, each on the rows still free. Gives the rows that are left. A round with carried rows
   * has all that are `waiting` too, since a set or its rival may have rows of several dates.
   */
  #runSteps(rows: Rows, waiting?: Rows): Rows {
    const spansDates = (set: number[]): boolean => new Set(set.map((row) => this.#carried?.[row])).size > 1;
    const [sides, groups] = [this.#sides, this.#groups];
    let free = waiting ? groups.stillFree(rows) : rows;
    for (const [index, step] of [...this.#plan.passes, ...this.#plan.post].entries()) {
      const conditions = this.#conditionsOf(step.rules);
      groups.step = index + 1;
      if ('kind' in step) postPass(step, conditions, free, groups, sides, this.#compared, this.#host);
      else if (step.subset)
        subsetPass(step.subset, conditions, groups.stillFree(waiting ?? free), groups, sides, waiting && spansDates);
      else if (step.whenSeveral === 'review') reviewPass(conditions, free, groups, sides.size);
      else if (step.whenSeveral === 'pair') pairPass(conditions, free, groups, sides, this.#compared);
      else if (step.whenSeveral !== 'subset')
        keyedPass(step.whenSeveral, conditions, free, groups, waiting !== undefined);
      free = groups.stillFree(free);
    }
    return free;
  }

  /** Joint rows as the result numbers them. */
  #ownRows(joint: Iterable<number>): Record<Side, Int32Array> {
    const { split } = this.#sides;
    const rows = Int32Array.from(joint, (row) => this.#original[row]).sort();
    return {
      master: rows.filter((row) => row < split),
      matcher: rows.filter((row) => row >= split).map((row) => row - split),
    };
  }

  #judge(lines: Lines): Omit<MatcherResult, 'carried'> {
    const { name, source, passes, post, compare, impact } = this.#plan;
    const sides = this.#sides;
    const { lineCount, master, matcher, group, status, step, loose, reasons } = lines;
    const postRuleOf: PostRuleOf = (number) => (number > passes.length ? post[number - passes.length - 1] : undefined);
    const fields = compare
      .filter(({ how }) => how !== 'equal')
      .map((comparison) => new ComparedField(comparison, sides, lines));
    const gaps = compareLines(lines, fields, postRuleOf, this.#plan, sides);
    const factors = impact.flatMap((factor) => fields.filter(({ comparison }) => comparison.name === factor));
    const dollars = factors.length > 0 ? impactOf(lines, factors, postRuleOf) : undefined;

    const passNames = ['', ...passes.map((pass) => pass.name), ...post.map(({ json }) => json.function), CARRIED_PASS];
    const [carried, original] = [this.#carried, this.#original];
    for (let line = 0, start = 0; carried && line < lineCount; line++) {
      if (group[line] !== group[start]) start = line;
      const isCarried =
        (master[line] >= 0 && carried[master[line]]) || (matcher[line] >= 0 && carried[sides.split + matcher[line]]);
      if (isCarried && step[line] !== passNames.length - 1)
        step.fill(passNames.length - 1, start, endOfGroup(group, line));
    }
    for (let line = 0; line < lineCount; line++) {
      if (master[line] >= 0) master[line] = original[master[line]];
      if (matcher[line] >= 0) matcher[line] = original[sides.split + matcher[line]] - sides.split;
    }
    return {
      name,
      source: source.name,
      lineCount,
      master,
      matcher,
      group,
      status,
      statuses: [...FIXED_STATUSES, ...compare.map((comparison) => `${comparison.name}_break`)],
      pass: step,
      passes: passNames,
      loose,
      gaps,
      impact: dollars,
      ...(this.#groups.givenUp.size > 0 && { givenUp: this.#ownRows(this.#groups.givenUp) }),
      reasons: { ...reasons.builder.finish(), codes: reasons.codes },
    };
  }
}
