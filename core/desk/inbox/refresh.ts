import { EASTERN } from '../../base/values/zone.ts';
import { priceChangeFinder } from '../../prices/standing/changes.ts';
import { recipeOfCalculation } from '../../recon/calculated/store.ts';
import { runOfDay } from '../../recon/runs/store.ts';
import { staleRuns } from '../../recon/stale-runs.ts';
import type { Db } from '../../store/workspace.ts';
import { areSameFiles, baseOf, withAdditions, type Morning } from './day-inputs.ts';
import { estimatesOf } from './entries.ts';
import { refusalOfFiles, type Pass } from './pass.ts';
import { runDay } from './run-day.ts';

function hasOldPrices(db: Db, calculation: number): boolean {
  const { pins, bundle } = recipeOfCalculation(db, calculation);
  const { calculation: terms, timezone = EASTERN } = bundle.model;
  return pins !== undefined && priceChangeFinder(db)(pins, { iso: terms?.iso, timezone }) !== undefined;
}

/** Works out again the inbox's dates whose prices have changed, and the newest estimate if its holdings or rates have. */
export async function refresh(pass: Pass, morning: Morning): Promise<void> {
  const { db } = pass;
  const { model, plan, watches } = morning;
  if (model.obstacle) return;
  const own = new Set(
    watches.flatMap(({ records }) => records.all.filter(({ outcome }) => outcome === 'taken').map(({ date }) => date)),
  );
  const estimates = estimatesOf(db).filter(
    (one) => one.model === model.name && runOfDay(db, one.model, one.date) === null,
  );
  const repriced = [
    ...staleRuns(db).filter((run) => run.model === model.name && !run.signedOff && own.has(run.date)),
    ...estimates.filter(({ calculation }) => hasOldPrices(db, calculation)),
  ].map(({ date }) => date);
  const newest = estimates.slice(-1).map(({ date }) => date);
  for (const date of new Set([...repriced, ...newest].sort())) {
    const base = baseOf(db, plan, date);
    const inputs = newest.includes(date) ? withAdditions(morning, date, base, []) : base.inputs;
    if (!repriced.includes(date) && areSameFiles(inputs, base.inputs)) continue;
    const refusal = await runDay(pass, morning, { date, base, inputs, fresh: [] }).catch(refusalOfFiles);
    if (refusal)
      pass.harvest.warnings.push(`${model.name}, ${date} could not be brought up to date. ${refusal.problem.cause}`);
  }
}
