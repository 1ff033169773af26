import type { ReadOptions } from '../../read/fields/field.ts';
import type { SourceFile } from '../../base/files/source-file.ts';
import { planOnly } from '../../engine/bundle.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { bundleOf, findVersion, modelNames } from '../models/versions.ts';
import type { RunSummary } from '../runs/run.ts';
import { listRuns } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { Candidate, type Fit } from './fit.ts';
import { namePattern, wordsOf } from './names.ts';

export interface Dropped {
  file: SourceFile;
  /** The user's own choice. */
  source?: string;
  options: ReadOptions;
}

export type Placed = Fit & { source: string };

export interface Guess {
  /** Null if the files are known to no model. */
  model: string | null;
  /** In the order given. With no model, each has only the reason that it cannot be read, if there is one. */
  files: Partial<Placed>[];
}

const OURS = /^(our|ours|own|internal|etrm|book|books|desk|master|expected|shadow|ledger)$/;

export const soundsLikeOurs = (name: string): boolean => wordsOf(name).some((word) => OURS.test(word));

/** What a file's name says for a source: it was that source's in an earlier run, or it has the source's name in it. */
function nameScore(name: string, source: string, isMaster: boolean, runs: readonly RunSummary[]): number {
  const pattern = namePattern(name);
  const before = runs.flatMap(({ files }) => files.filter((file) => namePattern(file.name) === pattern));
  // Names that differ only in their digits share a pattern, so the very name counts for more.
  const history = before.some((file) => file.source === source)
    ? 30 + 10 * Number(before.find((file) => file.name === name)?.source === source)
    : 0;
  const words = wordsOf(name);
  const isNamed = wordsOf(source).every((word) => words.includes(word));
  return history + (isNamed ? 20 : isMaster && soundsLikeOurs(name) ? 10 : 0);
}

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

async function placeIn(
  { master, matchers }: Plan,
  files: readonly (Dropped & { candidate: Candidate })[],
  runs: readonly RunSummary[],
): Promise<Placed[]> {
  const sources = [...new Set([master, ...matchers.map(({ source }) => source)])];
  const choices = files.map(({ file, source: chosen, candidate }) => {
    const named = sources.filter(({ name }) => name === chosen);
    const scored = (named.length > 0 ? named : sources).map(async (source): Promise<Placed> => {
      const fit = await candidate.fitTo(source);
      const score = fit.score + nameScore(file.name, source.name, source === master, runs);
      return { ...fit, source: source.name, score };
    });
    return Promise.all(scored);
  });
  return assign(await Promise.all(choices), master.name);
}

const RUNS_TO_LEARN_FROM = 30;

/** The model that some files are for, unless it is `chosen`, and each file's source in it. */
export async function guess(
  db: Db,
  dropped: readonly Dropped[],
  chosen: { model?: string; version?: number },
): Promise<Guess> {
  const files = dropped.map((one) => ({ ...one, candidate: new Candidate(one.file, one.options) }));
  let best: (Guess & { score: number; lastRun: number }) | undefined;
  for (const model of chosen.model === undefined ? modelNames(db) : [chosen.model]) {
    const runs = listRuns(db, model).slice(0, RUNS_TO_LEARN_FROM);
    const plan = await planOnly(bundleOf(db, findVersion(db, model, chosen.version)), model);
    const placed = await placeIn(plan, files, runs);
    if (chosen.model === undefined && !placed.some(({ fits }) => fits)) continue;
    const [score, lastRun] = [placed.reduce((sum, one) => sum + one.score, 0), runs.at(0)?.run ?? 0];
    if (!best || (score - best.score || lastRun - best.lastRun) > 0) best = { model, files: placed, score, lastRun };
  }
  if (best) return { model: best.model, files: best.files };
  const problems = files.map(async ({ candidate }) => ({ problem: (await candidate.look()).problem }));
  return { model: null, files: await Promise.all(problems) };
}
