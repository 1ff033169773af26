import { oncePer } from '../base/once.ts';
import { ADVICE, counted } from '../base/problem.ts';
import { EASTERN } from '../base/values/zone.ts';
import { priceChangeFinder, type FirstPriceChange } from '../prices/standing/changes.ts';
import { latestPriceEntry } from '../prices/standing/snapshot.ts';
import type { Db } from '../store/workspace.ts';
import { signOffOf } from './breaks/sign-offs.ts';
import { listCalculations, type CalculationRecipe } from './calculated/store.ts';
import type { Recipe } from './runs/run.ts';
import { recipeOf } from './runs/store.ts';

/** A run that counts, and would get other prices today than those that it pinned. */
export interface StaleRun {
  run: number;
  model: string;
  date: string;
  /** One price that has changed, in words. There may be more. */
  change: string;
  /** Until the date is reopened, a new run of it would not count. */
  signedOff: boolean;
}

/** A stored calculation that would get other prices today. */
export interface StaleCalculation extends Pick<StaleRun, 'model' | 'change'> {
  calculation: number;
  from: string;
  to: string;
  /** No later calculation of its model covers its days. */
  isLatest: boolean;
}

/** For each run or calculation, the entry of the prices that it was last held against, and what was found. */
const findings = oncePer<Db, Map<string, { entry: number; change: string | undefined }>>(() => new Map());

/** Holds runs or calculations against the prices of an entry, each only once. */
function changeFinder(db: Db, entry: number) {
  let firstChange: FirstPriceChange | undefined;
  return (key: string, recipe: () => Pick<Recipe, 'pins' | 'bundle'>): string | undefined => {
    const known = findings(db).get(key);
    if (known?.entry === entry) return known.change;
    const { pins, bundle } = recipe();
    const { calculation, timezone = EASTERN } = bundle.model;
    const mayDiffer = pins && pins.entry < entry;
    const change = mayDiffer
      ? (firstChange ??= priceChangeFinder(db))(pins, { iso: calculation?.iso, timezone })
      : undefined;
    findings(db).set(key, { entry, change });
    return change;
  };
}

/** Oldest date first, which is the order in which to run them again. */
export function staleRuns(db: Db): StaleRun[] {
  const entry = latestPriceEntry(db);
  const changeOf = changeFinder(db, entry);
  return db
    .prepare<[number], Pick<StaleRun, 'run' | 'model' | 'date'>>(
      `SELECT id AS run, model, date FROM runs
       WHERE id IN (SELECT max(id) FROM runs WHERE what_if = 0 GROUP BY model, date) AND recipe ->> '$.pins.entry' < ?
       ORDER BY date, model`,
    )
    .all(entry)
    .flatMap((row) => {
      const change = changeOf(`run ${row.run}`, () => recipeOf(db, row.run));
      return change ? { ...row, change, signedOff: signOffOf(db, row.model, row.date) !== undefined } : [];
    });
}

/** Newest first. */
export function staleCalculations(db: Db): StaleCalculation[] {
  const [changeOf, all] = [changeFinder(db, latestPriceEntry(db)), listCalculations(db)];
  const recipes = db.prepare<[number], string>('SELECT recipe FROM calculations WHERE id = ?').pluck();
  return all.flatMap(({ calculation, model, from, to }, place) => {
    const recipe = (): CalculationRecipe => JSON.parse(recipes.get(calculation) ?? '') as CalculationRecipe;
    const change = changeOf(`calculation ${calculation}`, recipe);
    if (!change) return [];
    const isLatest = !all
      .slice(0, place)
      .some((later) => later.model === model && later.from <= from && later.to >= to);
    return { calculation, model, from, to, change, isLatest };
  });
}

const MOST_NAMED = 3;

function changedUnder(noun: string, names: readonly string[], advice: string): string[] {
  if (names.length === 0) return [];
  const list = `${names.slice(0, MOST_NAMED).join(', ')}${names.length > MOST_NAMED ? ', ...' : ''}`;
  return [`Prices have changed under ${counted(names.length, noun)}: ${list}. ${advice}`];
}

/** Of the runs that count, and of the calculations that no later one covers. */
export function stalenessWarnings(db: Db): string[] {
  const runs = staleRuns(db).map(({ run, model, date }) => `run ${run} (${model}, ${date})`);
  const calculations = staleCalculations(db)
    .filter(({ isLatest }) => isLatest)
    .map(({ calculation, model, from, to }) => `calculation ${calculation} (${model}, ${from} to ${to})`);
  return [
    ...changedUnder('run', runs, ADVICE.staleRuns),
    ...changedUnder('calculation', calculations, ADVICE.staleCalculations),
  ];
}

export const staleCalculationWarning = (db: Db, id: number): string[] =>
  staleCalculations(db)
    .filter(({ calculation }) => calculation === id)
    .map(
      ({ change, isLatest }) =>
        `Prices have changed under calculation ${id}. ${change} ${isLatest ? ADVICE.staleCalculations : 'A later calculation covers these days.'}`,
    );
