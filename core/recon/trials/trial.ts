import type { Carried, RunResult } from '../../engine/matching/result.ts';
import { matchAll, type MatchOptions } from '../../engine/matching/run.ts';
import { summarize, type MatcherSummary } from '../../engine/matching/summary.ts';
import { checkSources, storedInputs, underCurrentNames, withoutPrices, type SourceInput } from '../runs/sources.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import { environmentOf } from '../runs/environment.ts';
import { loadRun, type StoredRun } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { withPlan } from '../../engine/bundle.ts';
import type { Plan, SourcePlan } from '../../engine/models/plan-types.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import { effectOf, type Effect } from './trial-effect.ts';
import { changedLines, type ChangedLine } from './trial-lines.ts';
import { runTables } from '../runs/run-tables.ts';
import { periodOfText } from '../../engine/calculation/period.ts';

type Report = (step: string, share: number) => void;

/** Without an environment, formulas find no price. */
type TrialOptions = Omit<MatchOptions, 'period'> & { environment?: Environment; period?: string };

export interface Tried {
  plan: Plan;
  result: RunResult;
  matchers: MatcherSummary[];
  warnings: string[];
}

/** Runs a model on some files and stores nothing. Files of sources that it does not have are left out. */
export function tryOnFiles(
  bundle: ModelBundle,
  inputs: readonly SourceInput[],
  optionsFor: (plan: Plan) => TrialOptions,
  progress?: Report,
): Promise<Tried> {
  return withPlan(bundle, 'The model', async (plan, scripts) => {
    const used = underCurrentNames(plan, inputs).filter(({ source }) => plan.sources.has(source));
    checkSources(
      plan,
      used.map(({ source }) => source),
    );
    progress?.('Checking rows', 0.2);
    const { environment = withoutPrices(plan), period, ...options } = optionsFor(plan);
    const { tables, warnings } = await runTables(plan, used, environment, period);
    progress?.('Matching', 0.6);
    const result = matchAll(plan, tables, { ...options, scripts, period: periodOfText(period) });
    return { plan, result, warnings, matchers: result.matchers.map((matcher) => summarize(matcher, plan.alerts)) };
  });
}

const hasFieldsOf = (earlier: SourcePlan | undefined, { fields }: SourcePlan): boolean =>
  [...fields.values()].every(({ name, type }) => earlier?.fields.get(name)?.type === type);

/** The rows that were carried into a run, where they still have the fields that the changed model reads. */
function carriedInto(before: StoredRun, plan: Plan): Map<string, Carried> {
  return new Map(
    before.result.matchers.flatMap(({ name, source, carried }) => {
      const now = plan.matchers.find((matcher) => matcher.name === name);
      const fits =
        now && hasFieldsOf(before.plan.master, plan.master) && hasFieldsOf(before.plan.sources.get(source), now.source);
      return fits ? [[name, carried] as const] : [];
    }),
  );
}

/** What a changed model does to a stored run. Plain data, for the window. */
export interface Trial {
  run: number;
  date: string;
  /** A matcher that the change adds has no `before`, and one that it removes no `after`. */
  matchers: ({ name: string; before?: MatcherSummary; after?: MatcherSummary } & Partial<Effect>)[];
  lines: ChangedLine[];
  warnings: string[];
}

/** Runs a changed model on a stored run's files, date, prices and carried rows, and stores nothing. */
export async function tryOnRun(
  db: Db,
  run: number,
  bundle: ModelBundle,
  progress?: Report,
): Promise<{ trial: Trial; before: StoredRun; after: Tried }> {
  progress?.('Opening the run', 0);
  const before = await loadRun(db, run);
  const { date } = before.summary;
  const { inputs, onlyThatDay, pins, period } = before.recipe;
  const optionsFor = (plan: Plan): TrialOptions => ({
    date,
    onlyThatDay,
    period,
    carried: carriedInto(before, plan),
    environment: environmentOf(db, plan, pins?.entry),
  });
  const after = await tryOnFiles(bundle, storedInputs(db, inputs), optionsFor, progress);
  const names = new Set([...after.matchers, ...before.summary.matchers].map(({ name }) => name));
  const matchers = [...names].map((name) => ({
    name,
    before: before.summary.matchers.find((matcher) => matcher.name === name),
    after: after.matchers.find((matcher) => matcher.name === name),
    ...effectOf(name, before, after),
  }));
  return {
    trial: { run, date, matchers, lines: changedLines(before, after), warnings: after.warnings },
    before,
    after,
  };
}
