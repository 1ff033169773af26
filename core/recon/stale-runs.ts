import { oncePer } from '../base/once.ts';
import { ADVICE, counted } from '../base/problem.ts';
import { EASTERN } from '../base/values/zone.ts';
import { firstPriceChange } from '../prices/standing/changes.ts';
import { latestPriceEntry } from '../prices/standing/snapshot.ts';
import type { Db } from '../store/workspace.ts';
import { signOffOf } from './breaks/sign-offs.ts';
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

/** For each run, the entry of the prices that it was last held against, and what was found. */
const findings = oncePer<Db, Map<number, { entry: number; change: string | undefined }>>(() => new Map());

function changeOf(db: Db, run: number, entry: number): string | undefined {
  const known = findings(db).get(run);
  if (known?.entry === entry) return known.change;
  const { pins, bundle } = recipeOf(db, run);
  const { calculation, timezone = EASTERN } = bundle.model;
  const change = pins && firstPriceChange(db, pins, { iso: calculation?.iso, timezone });
  findings(db).set(run, { entry, change });
  return change;
}

/** Oldest date first, which is the order in which to run them again. */
export function staleRuns(db: Db): StaleRun[] {
  const entry = latestPriceEntry(db);
  return db
    .prepare<[number], Pick<StaleRun, 'run' | 'model' | 'date'>>(
      `SELECT id AS run, model, date FROM runs
       WHERE id IN (SELECT max(id) FROM runs WHERE what_if = 0 GROUP BY model, date) AND recipe ->> '$.pins.entry' < ?
       ORDER BY date, model`,
    )
    .all(entry)
    .flatMap((row) => {
      const change = changeOf(db, row.run, entry);
      return change ? { ...row, change, signedOff: signOffOf(db, row.model, row.date) !== undefined } : [];
    });
}

const MOST_NAMED = 3;

export function staleRunsWarning(db: Db): string[] {
  const stale = staleRuns(db);
  if (stale.length === 0) return [];
  const named = stale.slice(0, MOST_NAMED).map(({ run, model, date }) => `run ${run} (${model}, ${date})`);
  const list = `${named.join(', ')}${stale.length > MOST_NAMED ? ', ...' : ''}`;
  return [`Prices have changed under ${counted(stale.length, 'run')}: ${list}. ${ADVICE.staleRuns}`];
}
