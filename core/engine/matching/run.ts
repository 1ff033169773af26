import type { MatcherPlan, Plan, Side } from '../models/plan-types.ts';
import type { Table } from '../../base/tables/table.ts';
import { dayOfIso } from '../../base/values/days.ts';
import type { ScriptHost } from './conditions.ts';
import { Matching } from './match.ts';
import type { Carried, RunResult } from './result.ts';
import type { Scripts } from './scripts.ts';
import { setAside } from './set-aside.ts';

export interface MatchOptions {
  /** The business date. */
  date: string;
  /** The date was asked for, so a source's rows of other days are left out. */
  onlyThatDay: boolean;
  /** By matcher name. */
  carried?: ReadonlyMap<string, Carried>;
  scripts?: Scripts;
}

export function scriptHostFor(
  plan: Plan,
  matcher: MatcherPlan,
  { scripts, date }: Pick<MatchOptions, 'scripts' | 'date'>,
): ScriptHost | undefined {
  const sources = { master: plan.master, matcher: matcher.source };
  const callFor: ScriptHost['callFor'] = (rule) => {
    const types = (side: Side) => rule[side].flatMap((field) => sources[side].fields.get(field)?.type ?? []);
    return {
      rule: rule.json,
      meta: { model: plan.name, matcher: matcher.name, date },
      types: { master: types('master'), matcher: types('matcher') },
    };
  };
  return scripts && { scripts, callFor };
}

/** The engine: a pure function of the model, the date and the rows. A matcher whose source has no table is skipped. */
export function matchAll(plan: Plan, tables: Map<string, Table>, options: MatchOptions): RunResult {
  const day = options.onlyThatDay ? dayOfIso(options.date) : undefined;
  const screened = new Map<string, { table: Table; aside: Uint8Array }>();
  for (const [name, source] of plan.sources) {
    const table = tables.get(name);
    if (table) screened.set(name, { table, aside: setAside(table, source, day) });
  }
  const master = screened.get(plan.master.name);
  const matchers = plan.matchers.flatMap((matcher) => {
    const other = screened.get(matcher.source.name);
    if (!master || !other) return [];
    const carried = options.carried?.get(matcher.name) ?? {};
    const matching = new Matching(
      matcher,
      { master: master.table, matcher: other.table },
      carried,
      scriptHostFor(plan, matcher, options),
    );
    return [{ ...matching.run({ master: master.aside, matcher: other.aside }), carried }];
  });
  return { tables, matchers };
}
