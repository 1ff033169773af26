import { hash } from 'node:crypto';
import type { RunResult } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import { ADVICE, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import { savePack, type Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { openLines, openResult } from './result-pack.ts';
import type { Outcome, Recipe, RunSummary } from './run.ts';

type Heading = Pick<RunSummary, 'model' | 'date' | 'whatIf' | 'replaces'>;

/** A run's audit entry. Its hashes bind the run's row and its result to the chain. */
export const runDetail = (run: number, heading: Heading, outcome: Outcome, recipe: Recipe, result: string): object => ({
  run,
  model: heading.model,
  date: heading.date,
  whatIf: heading.whatIf,
  replaces: heading.replaces,
  alert: outcome.alert,
  outcome: hash('sha256', JSON.stringify(outcome)),
  recipe: hash('sha256', JSON.stringify(recipe)),
  result,
});

export function saveRun({ db, log }: Change, heading: Heading, outcome: Outcome, recipe: Recipe, pack: Pack): number {
  const run = db.prepare<[], number>('SELECT coalesce(max(id), 0) + 1 FROM runs').pluck().get() ?? 1;
  const entry = log('run', runDetail(run, heading, outcome, recipe, pack.sha256));
  const { model, date, whatIf, replaces } = heading;
  const texts = [JSON.stringify(outcome), JSON.stringify(recipe)];
  const insert = db.prepare('INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)');
  insert.run(run, model, date, Number(whatIf), replaces, savePack(db, pack), entry, ...texts);
  return run;
}

type Row = Omit<RunSummary, keyof Outcome | 'whatIf'> & { whatIf: number; outcome: string };

function summariesWhere(db: Db, condition: string, ...values: unknown[]): RunSummary[] {
  return db
    .prepare<unknown[], Row>(
      `SELECT runs.id AS run, model, date, what_if AS whatIf, replaces, actor AS "by", at, outcome
       FROM runs JOIN audit ON audit.id = entry WHERE ${condition} ORDER BY runs.id DESC`,
    )
    .all(...values)
    .map(({ outcome, ...row }) => ({ ...row, whatIf: row.whatIf === 1, ...(JSON.parse(outcome) as Outcome) }));
}

/** Stored runs, newest first. */
export const listRuns = (db: Db, model?: string): RunSummary[] =>
  model === undefined ? summariesWhere(db, 'true') : summariesWhere(db, 'model = ?', model);

export const runSummary = (db: Db, run: number): RunSummary =>
  summariesWhere(db, 'runs.id = ?', run).at(0) ??
  refuse({ code: 'run.unknown', cause: `There is no run ${run}.`, remedy: ADVICE.runs });

/** The run that counts for a model and business date: the newest that is not what-if. */
export const runOfDay = (db: Db, model: string, date: string): number | null =>
  db
    .prepare<[string, string], number | null>('SELECT max(id) FROM runs WHERE model = ? AND what_if = 0 AND date = ?')
    .pluck()
    .get(model, date) ?? null;

export function recipeOf(db: Db, run: number): Recipe {
  const text = db
    .prepare<[number], string>('SELECT recipe FROM runs WHERE id = ?')
    .pluck()
    .get(runSummary(db, run).run);
  return JSON.parse(text ?? '') as Recipe;
}

/** Many runs share a model, and planning it costs about as much as opening a small run. */
const PLANS_KEPT = 8;
const plans = new Cache<Plan>(PLANS_KEPT);

async function planOf({ bundle: { model }, functions }: Recipe): Promise<Plan> {
  // A list of runs needs no planner.
  const { planModel } = await import('../../engine/models/plan.ts');
  return plans.get({ key: JSON.stringify([model, functions]) }, () => planModel(model, model.name, new Map(functions)));
}

export interface StoredRun {
  summary: RunSummary;
  recipe: Recipe;
  plan: Plan;
  result: RunResult;
}

const packOf = (db: Db, run: number): number =>
  db.prepare<[number], number>('SELECT pack FROM runs WHERE id = ?').pluck().get(run) ?? 0;

export async function loadRun(db: Db, run: number): Promise<StoredRun> {
  const [summary, recipe] = [runSummary(db, run), recipeOf(db, run)];
  return { summary, recipe, result: await openResult(db, packOf(db, run)), plan: await planOf(recipe) };
}

/** As `loadRun`, but it may lack rows that are on no line, such as a year's worth of carried ones. */
export async function loadLines(db: Db, summary: RunSummary): Promise<StoredRun> {
  const recipe = recipeOf(db, summary.run);
  const plan = await planOf(recipe);
  return { summary, recipe, plan, result: await openLines(db, packOf(db, summary.run), plan.master.name) };
}

const RUNS_KEPT = 2;
const opened = oncePer<Db, Cache<Promise<StoredRun>>>(() => new Cache(RUNS_KEPT));

/** As `loadRun`, but the last few stay in memory for the window's next question. Do not change what it gives. */
export const openRun = (db: Db, run: number): Promise<StoredRun> =>
  opened(db).get({ key: run }, () => loadRun(db, run));
