import type { ReadOptions } from '../../read/fields/field.ts';
import type { SourceFile } from '../../base/files/source-file.ts';
import { planOnly } from '../../engine/bundle.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { listCalculations } from '../calculated/store.ts';
import { bundleOf, findVersion, modelNames } from '../models/versions.ts';
import type { RunSummary } from '../runs/run.ts';
import { listRuns } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { Candidate, type Fit } from './fit.ts';
import { namePattern, wordsOf } from './names.ts';
import { namesSource, tellApart, type Contender, type Told } from './twins.ts';

export interface Dropped {
  file: SourceFile;
  /** The user's own choice. */
  source?: string;
  options: ReadOptions;
}

export type Placed = Fit & Told & { source: string; history?: number; isPrices?: boolean };

type Earlier = Pick<RunSummary, 'files'>;

export interface Guess {
  /** Null if the files are known to no model. */
  model: string | null;
  /** In the order given. With no model, each has only the reason that it cannot be read, if there is one. */
  files: Partial<Placed>[];
  /** Other calculated models that suit the files as well. */
  rivals?: string[];
}

const OURS = /^(our|ours|own|internal|etrm|book|books|desk|master|expected|shadow|ledger)$/;

export const soundsLikeOurs = (name: string): boolean => wordsOf(name).some((word) => OURS.test(word));

/** 2 if a file of this very name was last a source's, 1 if one with its name but for the digits ever was, and else 0. */
function historyOf(name: string, source: string, runs: readonly Earlier[]): number {
  const pattern = namePattern(name);
  const before = runs.flatMap(({ files }) => files.filter((file) => namePattern(file.name) === pattern));
  if (!before.some((file) => file.source === source)) return 0;
  return 1 + Number(before.find((file) => file.name === name)?.source === source);
}

/** What a file's name says for a source: it was that source's in an earlier run, or it has the source's name in it. */
const nameScore = ({ history, named }: Pick<Contender, 'history' | 'named'>, isOurs: boolean): number =>
  (history > 0 ? 20 + 10 * history : 0) + (named > 0 ? 10 * named : isOurs ? 10 : 0);

/** Gives each file its best source. `choices` has a list for each file. */
function assign(choices: readonly Placed[][], master: string): Placed[] {
  const placed: Placed[] = [];
  const uses = (source: string): number => placed.filter((one) => one.source === source).length;
  const best = (list: readonly Placed[]): Placed | undefined =>
    list.toSorted((a, b) => b.score - a.score || uses(a.source) - uses(b.source)).at(0);
  for (const list of choices) placed.push(best(list) ?? list[0]);
  // Files that all went to one side leave nothing to match, so the one that loses least by it crosses over.
  const onMaster = uses(master);
  if (placed.length < 2 || (onMaster > 0 && onMaster < placed.length)) return placed;
  const moves = choices.flatMap((list, index) => {
    const to = best(list.filter(({ source }) => (source === master) === (onMaster === 0)));
    return to && (to.fits || !placed[index].fits) ? [{ index, to, loss: placed[index].score - to.score }] : [];
  });
  const move = moves.sort((a, b) => a.loss - b.loss || b.index - a.index).at(0);
  return move ? placed.with(move.index, move.to) : placed;
}

type Looked = Dropped & { candidate: Candidate };

const SCORE_OF_PRICES = 100;

/** A calculated model has no sides to balance, but takes prices, and has sources with the same headers. */
async function placeInCalculated({ candidate }: Looked, list: readonly Contender[]): Promise<Placed> {
  const fitting = list.filter(({ fits }) => fits);
  if (fitting.length > 0) return tellApart(fitting);
  const [likeliest] = list.toSorted((a, b) => b.score - a.score);
  const isPrices = (await candidate.isoOfPrices()) !== undefined;
  return isPrices
    ? { ...likeliest, suggested: [], needed: [], problem: undefined, isPrices, score: SCORE_OF_PRICES }
    : likeliest;
}

async function placeIn(plan: Plan, files: readonly Looked[], runs: readonly Earlier[]): Promise<Placed[]> {
  const { master, matchers, calculation } = plan;
  const ours = calculation ? [...calculation.inputs.keys()].flatMap((name) => plan.sources.get(name) ?? []) : [master];
  const sources = [...new Set([...ours, ...matchers.map(({ source }) => source)])];
  const choices = files.map(({ file, source: chosen, candidate }) => {
    const named = sources.filter(({ name }) => name === chosen);
    const scored = (named.length > 0 ? named : sources).map(async (source): Promise<Contender> => {
      const fit = await candidate.fitTo(source);
      const clues = { history: historyOf(file.name, source.name, runs), named: namesSource(file.name, source.name) };
      const score = fit.score + nameScore(clues, source === master && soundsLikeOurs(file.name));
      return { ...fit, ...clues, source: source.name, score };
    });
    return Promise.all(scored);
  });
  const lists = await Promise.all(choices);
  if (!calculation) return assign(lists, master.name);
  return Promise.all(lists.map((list, index) => placeInCalculated(files[index], list)));
}

/** A statement alone fits a calculated model too, but is no reason to choose one, unless it has been its file before. */
const isCalledFor = ({ calculation }: Plan, placed: readonly Placed[]): boolean =>
  placed.some(({ fits, source, history }) => fits && (!calculation || calculation.inputs.has(source) || history));

/** Markets' files look alike, so the prices at hand say which market is meant. */
async function hasPricesFor(db: Db, { calculation }: Plan, files: readonly Looked[], placed: readonly Placed[]) {
  const iso = calculation?.iso?.toUpperCase();
  if (iso === undefined) return false;
  const dropped = files.filter((_, index) => placed[index].isPrices).map(({ candidate }) => candidate.isoOfPrices());
  if (dropped.length > 0) return (await Promise.all(dropped)).includes(iso);
  return db.prepare('SELECT 1 FROM price_series WHERE iso = ?').get(iso) !== undefined;
}

const RUNS_TO_LEARN_FROM = 30;
const SCORE_OF_MARKET = 5;

/** The model that some files are for, unless it is `chosen`, and each file's source in it. */
export async function guess(
  db: Db,
  dropped: readonly Dropped[],
  chosen: { model?: string; version?: number },
): Promise<Guess> {
  const files = dropped.map((one) => ({ ...one, candidate: new Candidate(one.file, one.options) }));
  const found: { model: string; placed: Placed[]; score: number; lastRun: number; readsAll: boolean }[] = [];
  const calculations = listCalculations(db);
  for (const model of chosen.model === undefined ? modelNames(db) : [chosen.model]) {
    const runs = listRuns(db, model).slice(0, RUNS_TO_LEARN_FROM);
    const calculated = calculations.filter((one) => one.model === model).slice(0, RUNS_TO_LEARN_FROM);
    const plan = await planOnly(bundleOf(db, findVersion(db, model, chosen.version)), model);
    const placed = await placeIn(plan, files, [...runs, ...calculated]);
    if (chosen.model === undefined && !isCalledFor(plan, placed)) continue;
    const market = (await hasPricesFor(db, plan, files, placed)) ? SCORE_OF_MARKET : 0;
    const score = placed.reduce((sum, one) => sum + one.score, market);
    const readsAll = plan.calculation !== undefined && placed.every(({ fits, isPrices }) => fits || isPrices);
    found.push({ model, placed, score, lastRun: runs.at(0)?.run ?? 0, readsAll });
  }
  const [best, ...others] = found.sort((a, b) => b.score - a.score || b.lastRun - a.lastRun);
  if (found.length > 0) {
    const rivals = others.filter(
      ({ readsAll, score }) => readsAll && best.readsAll && best.score - score < SCORE_OF_MARKET,
    );
    return { model: best.model, files: best.placed, rivals: rivals.map(({ model }) => model) };
  }
  const unknown = files.map(async ({ candidate }) => ({
    problem: (await candidate.look()).problem,
    ...((await candidate.isoOfPrices()) !== undefined && { isPrices: true }),
  }));
  return { model: null, files: await Promise.all(unknown) };
}
