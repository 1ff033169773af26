import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import { Grid, typeOfColumn } from '../../present/views/grid.ts';
import type { Db } from '../../store/workspace.ts';
import { outputColumns, planOfRecipe } from '../calculated/output.ts';
import { loadCalculation, type StoredCalculation } from '../calculated/store.ts';
import { openMatcher } from '../results/opened.ts';
import { openRun } from '../runs/store.ts';
import { basisOfCalculation, basisOfRun, type CalculationBasis } from './basis.ts';
import { monthOfLine, type DrillMonth } from './figures.ts';
import { lineKey, theirFigures, type DrillPlace } from './lines.ts';

/** What is drilled into. */
export type DrillSubject = { run: number; matcher: string } | { calculation: number };

const MONTHS_KEPT = 24;

const calculations = oncePer<Db, Cache<Promise<StoredCalculation>>>(() => new Cache());
const bases = oncePer<StoredCalculation, Cache<Promise<CalculationBasis>>>(() => new Cache());
const months = oncePer<CalculationBasis, Cache<DrillMonth>>(() => new Cache(MONTHS_KEPT));

/** The latest stays in memory for the window's next question. */
export const openCalculation = (db: Db, id: number): Promise<StoredCalculation> =>
  calculations(db).get({ key: id }, () => loadCalculation(db, id));

export async function openBasis(db: Db, of: DrillSubject): Promise<CalculationBasis> {
  if ('run' in of) return basisOfRun(db, await openRun(db, of.run));
  const stored = await openCalculation(db, of.calculation);
  return bases(stored).get({}, () => basisOfCalculation(db, stored));
}

export async function openMonth(
  db: Db,
  of: DrillSubject,
  place: Pick<DrillPlace, 'line' | 'month'>,
): Promise<DrillMonth> {
  const basis = await openBasis(db, of);
  const theirs = 'run' in of ? theirFigures(openMatcher(await openRun(db, of.run), of.matcher)) : undefined;
  const key = JSON.stringify([of, place]);
  return months(basis).get({ key }, () => monthOfLine(basis, place, theirs?.get(lineKey(place.line)) ?? []));
}

/** A calculation's rows as it exports them, and beside them why a row is blank. */
export const calculationGrid = oncePer(({ recipe, rows, summary }: StoredCalculation): Grid => {
  const plan = planOfRecipe(recipe);
  const { fills } = plan.calculation;
  const written = outputColumns(plan, rows, summary.by);
  const reasons = [...rows.columns]
    .filter(([name]) => summary.gaps > 0 && fills.get(name) === 'gap' && !written.some(({ title }) => title === name))
    .map(([title, data]) => ({ title, data }));
  const columns = [...written, ...reasons].map(({ title, data }) => ({
    id: title,
    total: fills.get(title) === 'amount' && summary.gaps === 0,
    title,
    data,
    type: fills.get(title) === 'amount' ? ('money' as const) : typeOfColumn(data),
  }));
  return new Grid(rows.rowCount, columns);
});
