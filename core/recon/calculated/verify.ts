import { isDeepStrictEqual } from 'node:util';
import { counted, messageOf, Refusal } from '../../base/problem.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { calculationDifferences } from '../../engine/twin/calculation.ts';
import { compareWithLog, reportReplay, type Check } from '../../store/check.ts';
import { loadPack, packHash } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { changedSources, modelDifferences } from '../runs/verify.ts';
import { workOutAgain } from './calculate.ts';
import { planOfRecipe } from './output.ts';
import { calculationDetail, loadCalculation, type CalculationRow, type StoredCalculation } from './store.ts';

async function replayed(db: Db, calculation: StoredCalculation): Promise<string[]> {
  const { summary, recipe, rows, daily } = calculation;
  const plan = planOfRecipe(recipe);
  const { tables, figures, quotes } = await workOutAgain(db, calculation, summary.by);
  const period = { from: dayOfIso(summary.from), to: dayOfIso(summary.to) };
  const stored = [
    { table: rows, grainOf: () => summary.by },
    { table: daily, grainOf: () => 'day' },
  ];
  return [
    ...(isDeepStrictEqual({ ...summary, ...figures }, summary) ? [] : ['Its summary is not what its files give.']),
    ...calculationDifferences(plan, tables, { quotes, period }, stored),
  ];
}

/** Holds each calculation to the log, and has the twin work it out again from its files and pinned prices. */
export const checkCalculations: Check = async (scope) => {
  const { db, fail } = scope;
  const rows = db.prepare<[], CalculationRow>('SELECT * FROM calculations ORDER BY id').all();
  const logged = rows.map((row) => ({
    entry: row.entry,
    detail: calculationDetail(row, packHash(loadPack(db, row.pack))),
  }));
  compareWithLog(scope, 'calculation', ['calculation'], logged);
  for (const [place, { id, entry }] of scope.replays ? rows.entries() : []) {
    scope.progress(place / rows.length);
    try {
      const stored = await loadCalculation(db, id);
      const summary = { ...stored.summary, whatIf: false };
      const damage = [...modelDifferences(db, { ...stored, summary }), ...(await changedSources(db, stored))];
      for (const text of damage) fail(`Calculation ${id}: ${text}`, entry);
      for (const text of damage.length > 0 ? [] : await replayed(db, stored))
        reportReplay(scope, stored.recipe.rules, `Calculation ${id}: ${text}`, entry);
    } catch (error) {
      fail(
        `Calculation ${id} could not be replayed. ${error instanceof Refusal ? error.problem.cause : messageOf(error)}`,
        entry,
      );
    }
  }
  return `${counted(rows.length, 'calculation')} read again and replayed`;
};
