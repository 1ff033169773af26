import { isDeepStrictEqual } from 'node:util';
import { compareWithLog, loggedEntries, reportReplay, type Check } from '../../store/check.ts';
import { placeOf } from '../../read/fields/load.ts';
import { summarize, worstAlert } from '../../engine/matching/summary.ts';
import { withPlan } from '../../engine/bundle.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import { bundleHash, bundleOf } from '../models/versions.ts';
import { counted, messageOf, Refusal } from '../../base/problem.ts';
import { hasSoundParts, loadPack, packHash } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { isBlank } from '../../base/tables/column.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { checkWithTwin } from '../../engine/twin/check.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import { environmentOfRun, type RunEnvironment } from './environment.ts';
import { hashesOf, resultSheets } from './outputs.ts';
import type { Outcome, Recipe, RunSummary } from './run.ts';
import { storedInputs } from './sources.ts';
import { loadRun, runDetail, type StoredRun } from './store.ts';
import { hashOfSource } from '../../store/sources.ts';
import { runTables } from './run-tables.ts';
import { periodOfText } from '../../engine/calculation/period.ts';
import { coverageOf } from '../../engine/matching/grain/verdicts.ts';
import { masterDifferences } from '../../engine/twin/grain.ts';

interface RunRow {
  id: number;
  model: string;
  date: string;
  what_if: number;
  replaces: number | null;
  pack: number;
  entry: number;
  outcome: string;
  recipe: string;
}

function detailOf(db: Db, row: RunRow): object {
  const [outcome, recipe] = [JSON.parse(row.outcome) as Outcome, JSON.parse(row.recipe) as Recipe];
  return runDetail(row.id, { ...row, whatIf: row.what_if === 1 }, outcome, recipe, packHash(loadPack(db, row.pack)));
}

/** The first way in which a stored table is not the one just read. The wording of a row's faults may differ. */
function tableDifference(stored: Table, read: Table): string | undefined {
  const count = read.rowCount;
  if (stored.rowCount !== count)
    return `${counted(stored.rowCount, 'row is', 'rows are')} stored, but its files hold ${count}`;
  const filesOf = ({ origins }: Table): string[][] => origins.map(({ name, sha256, member }) => [name, sha256, member]);
  const placesOf = (table: Table): unknown[] => [filesOf(table), table.originOf, table.lines];
  if (!isDeepStrictEqual(placesOf(stored), placesOf(read))) return 'its rows are stored with other files or lines';
  const misjudged = read.lines.findIndex((_, row) => isBlank(stored.faults, row) !== isBlank(read.faults, row));
  if (misjudged >= 0) return `${placeOf(read, misjudged)} is wrongly stored as valid or invalid`;
  if (!isDeepStrictEqual(stored.repeats, read.repeats)) return 'other rows are stored as repeats of an earlier file';
  for (const [field, column] of read.columns) {
    const { ranks } = rankRows(column, columnOf(stored, field));
    const changed = read.lines.findIndex((_, row) => ranks[row] !== ranks[count + row]);
    if (changed >= 0) return `the stored ${field} of ${placeOf(read, changed)} is not what the file says`;
  }
  return undefined;
}

export async function changedSources(db: Db, { recipe }: { recipe: Pick<Recipe, 'inputs'> }): Promise<string[]> {
  for (const { name, sha256 } of recipe.inputs) {
    const found = await hashOfSource(db, sha256).catch(() => undefined);
    if (found !== sha256) return [`The stored bytes of ${name} are not those that were run.`];
  }
  return [];
}

async function readingDifferences(
  db: Db,
  { plan, recipe, result }: StoredRun,
  environment: RunEnvironment,
): Promise<string[]> {
  const { tables, uses, days } = await runTables(plan, storedInputs(db, recipe.inputs), environment, recipe.period);
  // The twin checks the grain that each row is given.
  for (const { grain, source } of plan.matchers)
    for (const { name } of grain ? [plan.master, source] : []) tables.get(name)?.columns.delete(grain?.into ?? '');
  const ofTables = [...new Set([...tables.keys(), ...result.tables.keys()])].flatMap((source) => {
    const [stored, read] = [result.tables.get(source), tables.get(source)];
    const difference = stored && read ? tableDifference(stored, read) : 'its files or its rows are missing';
    return difference ? [`${source}: ${difference}.`] : [];
  });
  return [
    ...ofTables,
    ...(isDeepStrictEqual(uses, result.uses) ? [] : ['Other input rows are stored as being in a charge.']),
    ...(days ? masterDifferences(plan, result, environment.quotes, periodOfText(recipe.period), days) : []),
  ];
}

async function formulaDifferences({ plan, result }: StoredRun, { prices }: Environment): Promise<string[]> {
  if (plan.sources.values().every(({ formulas }) => formulas.size === 0)) return [];
  const { checkFormulas } = await import('../../engine/twin/formulas.ts');
  return checkFormulas(plan, result.tables, prices);
}

function summaryDifferences({ summary }: StoredRun, due: Partial<Outcome>): string[] {
  return Object.entries(due).flatMap(([key, value]) =>
    JSON.stringify(value) === JSON.stringify(Reflect.get(summary, key))
      ? []
      : [`The summary's "${key}" is not that of the stored result.`],
  );
}

/** A what-if run may have tried other tolerances, and a built-in model (version 0) may change between releases. */
export function modelDifferences(
  db: Db,
  {
    summary: { model, modelVersion, whatIf },
    recipe,
  }: { summary: Pick<RunSummary, 'model' | 'modelVersion' | 'whatIf'>; recipe: Pick<Recipe, 'bundle'> },
): string[] {
  if (whatIf || modelVersion === 0) return [];
  const isSame =
    modelVersion && bundleHash(bundleOf(db, { name: model, version: modelVersion })) === bundleHash(recipe.bundle);
  return isSame ? [] : [`Its model is not version ${modelVersion} of ${model}.`];
}

/** What no correction of a rule can excuse. */
const damageTo = async (db: Db, stored: StoredRun): Promise<string[]> => [
  ...modelDifferences(db, stored),
  ...(await changedSources(db, stored)),
  ...summaryDifferences(stored, await hashesOf(resultSheets(stored.plan, stored.result))),
];

/** The ways in which today's readers and rules answer differently. */
async function replayed(db: Db, stored: StoredRun): Promise<string[]> {
  const { summary, recipe, result } = stored;
  const { date, model } = summary;
  const matchers = result.matchers.map((matcher) => summarize(matcher, stored.plan.alerts));
  const environment = environmentOfRun(db, stored);
  try {
    return [
      ...(await readingDifferences(db, stored, environment)),
      ...(await formulaDifferences(stored, environment)),
      ...summaryDifferences(stored, {
        matchers,
        coverage: coverageOf(stored.plan, result),
        alert: worstAlert(matchers.map((matcher) => matcher.alert)),
      }),
      ...(await withPlan(recipe.bundle, model, (plan, scripts) =>
        checkWithTwin(plan, result, {
          date,
          onlyThatDay: recipe.onlyThatDay,
          scripts,
          period: periodOfText(recipe.period),
        }),
      )),
    ];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`Run again, it is refused. ${error.problem.cause}`];
  }
}

/** Follows each run from its files' bytes to its hashes, with the plain twin in place of the engine. */
export const checkRuns: Check = async (scope) => {
  const { db, run, fail, progress } = scope;
  const isAsked = (id: number): boolean => run === undefined || id === run;
  const entries = loggedEntries<{ run: number }>(db, 'run').filter(({ detail }) => isAsked(detail.run));
  const unstored = new Map(entries.map(({ id, detail }) => [id, detail]));
  const rows = db
    .prepare<[], RunRow>('SELECT * FROM runs ORDER BY id')
    .all()
    .filter(({ id }) => isAsked(id));
  if (run !== undefined && rows.length + entries.length === 0) fail(`There is no run ${run}.`);
  const soundParts = new Set<string>();
  for (const [place, row] of rows.entries()) {
    progress(place / rows.length);
    const report = (text: string): void => fail(`Run ${row.id}: ${text}`, row.entry);
    try {
      if (!isDeepStrictEqual(detailOf(db, row), unstored.get(row.entry))) report('It is not what the log says.');
      if (!hasSoundParts(db, loadPack(db, row.pack), soundParts)) report('Its stored rows are not what the log says.');
      if (!scope.replays) continue;
      const stored = await loadRun(db, row.id);
      const damage = await damageTo(db, stored);
      damage.forEach(report);
      for (const difference of damage.length > 0 ? [] : await replayed(db, stored))
        reportReplay(scope, stored.recipe.rules, `Run ${row.id}: ${difference}`, row.entry);
    } catch (error) {
      // One damaged run must not keep the rest from being checked.
      report(`It could not be replayed. ${error instanceof Refusal ? error.problem.cause : messageOf(error)}`);
    } finally {
      unstored.delete(row.entry);
    }
  }
  for (const [entry, detail] of unstored) fail(`Run ${detail.run} is in the log, but is not stored.`, entry);
  return `${counted(rows.length, 'run')} read again and replayed`;
};

export const checkModels: Check = (scope) => {
  type Row = { name: string; version: number; entry: number };
  const versions = scope.db
    .prepare<[], Row & { bundle: string; saved: number }>('SELECT * FROM model_versions ORDER BY entry')
    .all()
    .map(({ name, version, saved, bundle, entry }) => ({
      entry,
      detail: {
        name,
        version,
        origin: saved ? 'saved' : 'file',
        sha256: bundleHash(JSON.parse(bundle) as ModelBundle),
      },
    }));
  const approvals = scope.db
    .prepare<[], Row>('SELECT * FROM model_approvals ORDER BY entry')
    .all()
    .map(({ name, version, entry }) => ({ entry, detail: { name, version } }));
  compareWithLog(scope, 'model version', ['model.version'], versions);
  compareWithLog(scope, 'model approval', ['model.approve'], approvals);
  return `${counted(versions.length, 'version')} and ${counted(approvals.length, 'approval')} held to the log`;
};
