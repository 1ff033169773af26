import { basename } from 'node:path';
import { compressFiles } from '../base/files/source-file.ts';
import { rowsToCarry } from './queue/carry.ts';
import { latestQueueRow, queuesHash, saveQueues } from './queue/store.ts';
import { readQueues, updateQueues } from './queue/update.ts';
import { signOffOf } from './breaks/sign-offs.ts';
import type { WriteContext } from '../store/command.ts';
import { allInOrder } from '../read/fields/load.ts';
import { matchScreened, screenSources } from '../engine/matching/run.ts';
import type { Scripts } from '../engine/matching/scripts.ts';
import { givenUpWarnings, summarize, worstAlert } from '../engine/matching/summary.ts';
import { withPlan, withTolerances } from '../engine/bundle.ts';
import type { Plan } from '../engine/models/plan-types.ts';
import { chooseModel, settleVersion, type ChosenModel, type RunOrder, madeFrom } from './runs/order.ts';
import { quoted, refuse } from '../base/problem.ts';
import type { Change } from '../store/audit.ts';
import { saveSource } from '../store/sources.ts';
import { transact, type Proposed } from '../store/transact.ts';
import type { Db } from '../store/workspace.ts';
import { dayOfIso, isoDate } from '../base/values/days.ts';
import { todayIn } from '../base/values/zone.ts';
import { environmentOf } from './runs/environment.ts';
import { finishOutputs, hashesOf, resultSheets, writeResults } from './runs/outputs.ts';
import { packedTable } from './runs/stored-tables.ts';
import { isWorthSharing, shared } from '../base/threads/shared.ts';
import { packResult } from './runs/result-pack.ts';
import type { Recipe, RunInput, RunSummary } from './runs/run.ts';
import { checkSources, filesOf, storedInputs, underCurrentNames, type SourceInput } from './runs/sources.ts';
import { recipeOf, runOfDay, runSummary, saveRun } from './runs/store.ts';
import { dueIndexes } from './search/due.ts';
import { saveIndexes } from './search/store.ts';
import { runTables } from './runs/run-tables.ts';
import { periodOfText } from '../engine/calculation/period.ts';
import { coverageOf, coverageWarnings } from '../engine/matching/grain/verdicts.ts';

export function keptInputs(db: Db, earlier: number | null, drop: readonly string[]): RunInput[] {
  const inputs = earlier === null ? [] : recipeOf(db, earlier).inputs;
  const isNamed = ({ source, name }: RunInput, text: string): boolean =>
    name === basename(text) || `${source}=${name}` === text;
  const unknown = drop.find((text) => !inputs.some((input) => isNamed(input, text)));
  if (unknown === undefined) return inputs.filter((input) => !drop.some((text) => isNamed(input, text)));
  refuse({
    code: 'run.drop',
    cause: `The date's earlier run has no file ${quoted(unknown)}.`,
    remedy: `Its files are: ${inputs.map(({ name }) => name).join(', ') || 'none'}.`,
  });
}

function whyLocked(db: Db, model: string, date: string): string | undefined {
  const signOff = signOffOf(db, model, date);
  return signOff && `${signOff.by} has signed off ${date}, and it has not been reopened`;
}

const destinationOf = ({ files }: WriteContext, { out, xlsx }: RunOrder) =>
  out === undefined ? undefined : { files, folder: out, workbook: xlsx };

interface Job {
  request: RunOrder;
  chosen: ChosenModel;
  plan: Plan;
  scripts: Scripts;
  date: string;
  /** The files named in the request, read once however often the run is tried. */
  given(): Promise<SourceInput[]>;
}

/** The run does not hold after another run of the model, a reopening of the date, or a decision that bears on it. */
async function prepareRun(context: WriteContext, job: Job): Promise<Proposed<RunSummary>> {
  const { workspace, progress } = context;
  const { request, chosen, plan, scripts, date } = job;
  const stamp = latestQueueRow(workspace.db, plan.name)?.id;
  const earlier = runOfDay(workspace.db, plan.name, date);
  const adds = request.add || request.drop.length > 0;
  const kept = adds ? underCurrentNames(plan, keptInputs(workspace.db, earlier, request.drop)) : [];
  checkSources(
    plan,
    [...kept, ...request.files].map(({ source }) => source),
  );

  progress('Reading files', 0);
  const inputs = [...storedInputs(workspace.db, kept), ...(await job.given())];
  progress('Checking rows', 0.15);
  const environment = environmentOf(workspace.db, plan);
  const period =
    request.period ??
    (earlier !== null && request.files.length === 0 ? recipeOf(workspace.db, earlier).period : undefined);
  const { tables: read, warnings, uses, made, days } = await runTables(plan, inputs, environment, period);
  // Other threads pack and hash a large table, and one copy must serve them all.
  for (const [source, table] of read) if (isWorthSharing(table.rowCount)) read.set(source, shared(table));
  const compressing = compressFiles(inputs.map(({ file }) => file));
  progress('Matching', 0.55);
  // Running a date's stored files again must not begin to leave rows out.
  const isRepeat = earlier !== null && request.files.length === 0;
  const onlyThatDay = isRepeat ? recipeOf(workspace.db, earlier).onlyThatDay : request.date !== undefined;
  const queues = await readQueues(workspace.db, plan.name, date);
  const when = { day: dayOfIso(date), onlyThatDay };
  const screened = screenSources(plan, read, { date, onlyThatDay, period: periodOfText(period) });
  const { tables } = screened;
  for (const table of tables.values()) void packedTable(table);
  warnings.push(...screened.warnings);
  const carried = rowsToCarry(queues, plan, tables, when);
  const matched = { ...matchScreened(plan, screened, { date, onlyThatDay, scripts, carried }), uses };
  // The search for causes reads prices that the run does not stand on.
  const pins = environment.pins();
  const result = days
    ? (await import('./explainers/explain-run.ts')).withCauses(matched, {
        db: workspace.db,
        plan,
        environment,
        period: days,
        pins,
      })
    : matched;
  const coverage = coverageOf(plan, result);
  warnings.push(...result.matchers.flatMap(givenUpWarnings), ...coverageWarnings(coverage));
  const matchers = result.matchers.map((matcher) => summarize(matcher, plan.alerts));
  progress('Storing', 0.75);
  const isTrial = request.whatIf || request.tolerances.length > 0;
  const mayCount = !isTrial && !whyLocked(workspace.db, plan.name, date);
  if (mayCount && plan.calculation?.netting) {
    const { leftOutInvoices } = await import('./queue/left-out-invoices.ts');
    const isDeliberate = request.drop.length > 0;
    warnings.push(...(await leftOutInvoices(workspace.db, queues, { plan, date, tables, isDeliberate })));
  }
  // It waits a turn, so that a long hash is on its thread first.
  const packing = Promise.resolve().then(() =>
    Promise.all([
      packResult(workspace.db, { model: plan.name, date }, result),
      mayCount ? updateQueues(workspace.db, queues, { date, onlyThatDay, plan, result }) : undefined,
      dueIndexes(workspace.db, tables),
      compressing,
    ]),
  );
  const [[packed, update, indexes], hashes] = await Promise.all([
    packing,
    hashesOf(resultSheets(plan, result), packing),
  ]);
  const destination = destinationOf(context, request);
  if (destination) await writeResults(destination, plan, result, period);

  const recipe: Recipe = {
    bundle: withTolerances(chosen.bundle, request.tolerances),
    ...madeFrom(scripts, inputs),
    pins,
    period,
    onlyThatDay,
  };
  const holds = (db: Db): boolean =>
    isTrial ||
    whyLocked(db, plan.name, date) !== undefined ||
    (update !== undefined && latestQueueRow(db, plan.name)?.id === stamp && update.holds(db));
  const write = (change: Change): RunSummary => {
    const { db } = change;
    const lock = whyLocked(db, plan.name, date);
    const [modelVersion, obstacle = lock] = settleVersion(change, chosen, isTrial);
    if (obstacle && !isTrial) warnings.push(`This run is what-if and touches no break, because ${obstacle}.`);
    const counting = obstacle ? undefined : update;
    warnings.push(...(counting?.warnings ?? []));
    for (const { file } of inputs) saveSource(db, file);
    if (made) saveSource(db, made);
    const heading = { model: plan.name, date, whatIf: !counting, replaces: counting ? earlier : null };
    const alert = worstAlert(matchers.map((matcher) => matcher.alert));
    const outcome = { modelVersion, alert, matchers, ...hashes, files: filesOf(tables, recipe.inputs), warnings };
    const breaks = counting && { ...counting.movement, sha256: queuesHash(counting.queues) };
    const calculated = days && { from: isoDate(days.from), to: isoDate(days.to) };
    const run = saveRun(change, heading, { ...outcome, coverage, calculated, breaks }, recipe, packed);
    saveQueues(db, plan.name, run, counting?.queues ?? []);
    saveIndexes(db, indexes);
    return runSummary(db, run);
  };
  return { holds, write };
}

/** Reads the files, matches them, and stores the run with the queue of breaks that it leaves. */
export async function reconcile(context: WriteContext, request: RunOrder): Promise<RunSummary> {
  const chosen = await chooseModel(context, request);
  let reading: Promise<SourceInput[]> | undefined;
  const given = (): Promise<SourceInput[]> =>
    (reading ??= allInOrder(
      request.files.map(async ({ path, ...rest }) => ({
        ...rest,
        file: await context.files.read(path, { compressesLater: true }),
      })),
    ));
  return withPlan(withTolerances(chosen.bundle, request.tolerances), request.model, async (plan, scripts) => {
    const date = request.date ?? todayIn(plan.timezone, context.now());
    const summary = await transact(context, () => prepareRun(context, { request, chosen, plan, scripts, date, given }));
    const destination = destinationOf(context, request);
    return destination ? finishOutputs(destination, summary, recipeOf(context.workspace.db, summary.run)) : summary;
  });
}
