import { oncePer } from '../../base/once.ts';
import type { Table } from '../../base/tables/table.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { givenInputs, type CalculatedPlan } from '../../engine/calculate.ts';
import { periodOfInputs, periodOfText, type Period } from '../../engine/calculation/period.ts';
import type { GivenInput } from '../../engine/calculation/row-sets.ts';
import { Statement } from '../../engine/matching/grain/statement.ts';
import { setAside } from '../../engine/matching/set-aside.ts';
import type { Db } from '../../store/workspace.ts';
import { calculatedPlan, planOfRecipe } from '../calculated/output.ts';
import type { StoredCalculation } from '../calculated/store.ts';
import { environmentOf, environmentOfRun, type RunEnvironment } from '../runs/environment.ts';
import { loadSources, storedInputs } from '../runs/sources.ts';
import type { StoredRun } from '../runs/store.ts';

/** All that a calculation was worked out from, with the prices as they were then. */
export interface CalculationBasis {
  plan: CalculatedPlan;
  given: GivenInput[];
  environment: RunEnvironment;
  period: Period;
}

const NO_DAYS: Period = { from: 0, to: 0 };

function statementDays({ matchers: [{ grain, source, compare }] }: CalculatedPlan, tables: ReadonlyMap<string, Table>) {
  const table = tables.get(source.name);
  if (!grain || !table) return undefined;
  return new Statement(table, setAside(table, source, undefined), grain, compare[0].matcher, undefined).days;
}

const ofRuns = oncePer<StoredRun, { basis?: CalculationBasis }>(() => ({}));

/** Refuses a run whose master was not calculated. */
export function basisOfRun(db: Db, run: StoredRun): CalculationBasis {
  const held = ofRuns(run);
  if (held.basis) return held.basis;
  const [plan, { tables }] = [calculatedPlan(run.plan), run.result];
  const environment = environmentOfRun(db, run);
  const given = givenInputs(plan, tables, environment);
  const period = periodOfText(run.recipe.period) ?? statementDays(plan, tables) ?? periodOfInputs(given) ?? NO_DAYS;
  return (held.basis = { plan, given, environment, period });
}

/** It reads the calculation's files again, so keep what it gives. */
export async function basisOfCalculation(db: Db, { recipe, summary }: StoredCalculation): Promise<CalculationBasis> {
  const plan = planOfRecipe(recipe);
  const environment = environmentOf(db, plan, recipe.pins?.entry ?? 0);
  const { tables } = await loadSources({ ...plan, matchers: [] }, storedInputs(db, recipe.inputs), environment);
  const period = { from: dayOfIso(summary.from), to: dayOfIso(summary.to) };
  return { plan, given: givenInputs(plan, tables, environment), environment, period };
}
