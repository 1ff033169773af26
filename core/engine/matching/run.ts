import type { MatcherPlan, Plan, Side } from '../models/plan-types.ts';
import type { Table } from '../../base/tables/table.ts';
import { dayOfIso } from '../../base/values/days.ts';
import type { ScriptHost } from './conditions.ts';
import { Matching } from './match.ts';
import type { Carried, RunResult } from './result.ts';
import type { Scripts } from './scripts.ts';
import { setAside } from './set-aside.ts';
import type { Period } from '../calculation/period.ts';
import { filledWith } from '../calculation/master.ts';
import { cutTable } from '../grain/cut.ts';
import { align, type AlignedSide } from './grain/align.ts';
import { reasonsOf, withHourlyTolerance } from './grain/verdicts.ts';

export interface MatchOptions {
  /** The business date. */
  date: string;
  /** The date was asked for, so a source's rows of other days are left out. */
  onlyThatDay: boolean;
  /** By matcher name. */
  carried?: ReadonlyMap<string, Carried>;
  scripts?: Scripts;
  /** The days that were asked for. A matcher with a grain leaves the others out. */
  period?: Period;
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

export interface ScreenedSources {
  sides: Map<string, AlignedSide>;
  /** With the grain of each row, where a matcher has one. */
  tables: Map<string, Table>;
  warnings: string[];
}

/** Sets aside the rows that no matcher will try to match, and gives the rest their grain. */
export function screenSources(
  plan: Plan,
  tables: ReadonlyMap<string, Table>,
  { date, onlyThatDay, period }: Pick<MatchOptions, 'date' | 'onlyThatDay' | 'period'>,
): ScreenedSources {
  const day = onlyThatDay ? dayOfIso(date) : undefined;
  const sides = new Map<string, AlignedSide>();
  for (const source of new Set([plan.master, ...plan.matchers.map((matcher) => matcher.source)])) {
    const table = tables.get(source.name);
    if (table) sides.set(source.name, { table, aside: setAside(table, source, day) });
  }
  const warnings = plan.matchers.flatMap((matcher) => {
    const [{ grain, source }, master, other] = [matcher, sides.get(plan.master.name), sides.get(matcher.source.name)];
    if (!grain || !master || !other) return [];
    const isCalculated = plan.calculation !== undefined;
    const aligned = align({ master, matcher: other }, { matcher, grain, isCalculated, asked: period });
    sides.set(plan.master.name, aligned.master).set(source.name, aligned.matcher);
    return aligned.warnings;
  });
  return {
    sides,
    tables: new Map(Array.from(tables, ([name, table]) => [name, sides.get(name)?.table ?? table])),
    warnings,
  };
}

export function matchScreened(plan: Plan, { sides, tables }: ScreenedSources, options: MatchOptions): RunResult {
  const master = sides.get(plan.master.name);
  const gapField = plan.calculation && filledWith(plan.calculation, 'gap');
  const matchers = plan.matchers.flatMap((matcher) => {
    const other = sides.get(matcher.source.name);
    if (!master || !other) return [];
    const carried = options.carried?.get(matcher.name) ?? {};
    const cut = (table: Table): Table => (matcher.grain ? cutTable(table, matcher.grain) : table);
    const matching = new Matching(
      withHourlyTolerance(matcher, [master.table, carried.master]),
      { master: cut(master.table), matcher: cut(other.table) },
      { master: carried.master && cut(carried.master), matcher: carried.matcher && cut(carried.matcher) },
      scriptHostFor(plan, matcher, options),
    );
    const result = matching.run({ master: master.aside, matcher: other.aside });
    return [{ ...result, reasons: reasonsOf(result, { master, matcher: other }, gapField), carried }];
  });
  return { tables, matchers };
}

/** The engine: a pure function of the model, the date and the rows. A matcher whose source has no table is skipped. */
export const matchAll = (plan: Plan, tables: Map<string, Table>, options: MatchOptions): RunResult =>
  matchScreened(plan, screenSources(plan, tables, options), options);
