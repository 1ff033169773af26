import { quoted } from '../../base/problem.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import type { RunInput } from '../../recon/runs/run.ts';
import { underCurrentNames } from '../../recon/runs/sources.ts';
import { recipeOf, runOfDay } from '../../recon/runs/store.ts';
import { recipeOfCalculation } from '../../recon/calculated/store.ts';
import type { Db } from '../../store/workspace.ts';
import { estimatesOf } from './entries.ts';
import { isDated } from './pattern.ts';
import type { FileRecord } from './records.ts';
import type { RuledModel, Watch } from './survey.ts';

/** A model that has rules, ready to run. */
export interface Morning {
  model: RuledModel;
  plan: Plan;
  watches: Watch[];
}

/** What is stored for a date: its run, else its estimate. */
export interface DayBase {
  run: number | null;
  inputs: RunInput[];
  period?: string;
}

export function baseOf(db: Db, plan: Plan, date: string): DayBase {
  const run = runOfDay(db, plan.name, date);
  const estimate = plan.calculation && estimatesOf(db).find((one) => one.model === plan.name && one.date === date);
  const recipe = run === null ? estimate && recipeOfCalculation(db, estimate.calculation) : recipeOf(db, run);
  return { run, inputs: underCurrentNames(plan, recipe?.inputs ?? []), period: recipe?.period };
}

/** A rule's source, under the name that the model has for it today. */
export const sourceOf = (plan: Plan, { rule }: Watch): string =>
  underCurrentNames(plan, [{ source: rule.source ?? '' }])[0].source;

/** Holdings and rates hold for many days, so their last files serve each date until others come. */
export const isStanding = (plan: Plan, watch: Watch): boolean => {
  const input = plan.calculation?.inputs.get(sourceOf(plan, watch));
  return input?.lastDay !== undefined && !input.setsPeriod;
};

function standingFiles({ rule, records }: Watch, date: string): FileRecord[] {
  const dated = isDated(rule.match);
  const taken = records.all.filter((one) => one.outcome === 'taken' && (!dated || (one.date ?? '') <= date));
  const last = taken.reduce((latest, one) => ((one.date ?? '') > latest ? (one.date ?? '') : latest), '');
  return [...new Map(taken.filter((one) => !dated || one.date === last).map((one) => [one.name, one])).values()];
}

export interface Addition extends RunInput {
  watch: Watch;
}

export const cameBy = ({ records }: Watch, { name, sha256 }: RunInput): boolean =>
  records.of(name).some((record) => record.outcome === 'taken' && record.sha256 === sha256);

/** A date's inputs with some files added. Each replaces its namesake, unless that came by another rule. */
export function withAdditions(
  { plan, watches }: Morning,
  date: string,
  base: DayBase,
  fresh: readonly Addition[],
): RunInput[] {
  const standing = watches.filter((watch) => isStanding(plan, watch));
  const added = [
    ...standing.flatMap((watch) =>
      standingFiles(watch, date).map(({ name, sha256 }) => ({
        watch,
        source: sourceOf(plan, watch),
        name,
        sha256,
        options: watch.rule.options,
      })),
    ),
    ...fresh,
  ];
  const isReplaced = (input: RunInput): boolean =>
    added.some(({ watch, source, name, sha256 }) => {
      if (source !== input.source) return false;
      if (standing.includes(watch) && cameBy(watch, input)) return true;
      const isAnothers = !cameBy(watch, input) && watches.some((other) => cameBy(other, input));
      return name === input.name && (sha256 === input.sha256 || !isAnothers);
    });
  return [...base.inputs.filter((input) => !isReplaced(input)), ...added];
}

export function areSameFiles(a: readonly RunInput[], b: readonly RunInput[]): boolean {
  const keyOf = (inputs: readonly RunInput[]): string =>
    inputs
      .map(({ source, name, sha256 }) => JSON.stringify([source, name, sha256]))
      .sort()
      .join();
  return keyOf(a) === keyOf(b);
}

export const hasOtherSide = ({ matchers }: Plan, sources: readonly string[]): boolean =>
  matchers.some(({ source }) => sources.includes(source.name));

/** Why a date with files for these sources must wait; undefined if it can be run or calculated. */
export function whyWaiting({ model, plan, watches }: Morning, sources: readonly string[]): string | undefined {
  if (model.obstacle) return `Its run would not count, because ${model.obstacle}.`;
  const lacking = (names: Iterable<string>, joint: string): string =>
    `There is no file for ${[...new Set(names)].map(quoted).join(joint)} of this date yet.`;
  if (!plan.calculation) {
    if (!sources.includes(plan.master.name)) return lacking([plan.master.name], '');
    return hasOtherSide(plan, sources)
      ? undefined
      : lacking(
          plan.matchers.map(({ source }) => source.name),
          ' or ',
        );
  }
  // An estimate that left out an input which has a rule would look whole, and be wrong.
  const { inputs } = plan.calculation;
  const missing = watches
    .map((watch) => sourceOf(plan, watch))
    .filter((name) => inputs.has(name) && !sources.includes(name));
  if (missing.length > 0) return lacking(missing, ' or ');
  return sources.some((name) => inputs.has(name)) ? undefined : lacking(inputs.keys(), ' or ');
}
