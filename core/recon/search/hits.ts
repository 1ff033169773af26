import { soughtWords, type SoughtWord } from '../../present/views/search.ts';
import { loadPack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { matchersOf } from '../results/opened.ts';
import { gridOf } from '../results/page.ts';
import type { RunSummary } from '../runs/run.ts';
import { listRuns, loadLines } from '../runs/store.ts';
import { LINES_PACK, storedIndexes, TERMS_PACK, type RunIndex } from './store.ts';
import { linesByTerms, whoKnows } from './terms.ts';

export interface RunHit extends Pick<RunSummary, 'run' | 'model' | 'date' | 'whatIf'> {
  matcher: string;
  replaced: boolean;
  /** The lines that have every word, by status. */
  counts: Record<string, number>;
}

type MatcherHit = Pick<RunHit, 'matcher' | 'counts'>;

function hitOf(matcher: string, statuses: readonly string[], status: Uint8Array, isFound: Uint8Array): MatcherHit[] {
  const counts = statuses.map(() => 0);
  for (let line = 0; line < isFound.length; line++) if (isFound[line] === 1) counts[status[line]]++;
  const found = statuses.map((name, code) => [name, counts[code]] as const).filter(([, count]) => count > 0);
  return found.length > 0 ? [{ matcher, counts: Object.fromEntries(found) }] : [];
}

const hitsInRun = async (db: Db, summary: RunSummary, search: string): Promise<MatcherHit[]> =>
  matchersOf(await loadLines(db, summary)).flatMap((opened) => {
    const { name, statuses, status } = opened.result;
    const isFound = new Uint8Array(status.length);
    for (const line of gridOf(opened).fitting({ filters: [], search })) isFound[line] = 1;
    return hitOf(name, statuses, status, isFound);
  });

/** Undefined where only the run itself can say. */
async function hitsInIndex(db: Db, index: RunIndex<number>, words: SoughtWord[]): Promise<MatcherHit[] | undefined> {
  const matchers = await TERMS_PACK.unpack(loadPack(db, index.terms));
  const answers = matchers.map((terms) => whoKnows(terms, words));
  if (answers.includes('grid')) return undefined;
  if (!answers.includes('terms')) return [];
  const lines = await LINES_PACK.unpack(loadPack(db, index.lines));
  return matchers.flatMap((terms, at) =>
    answers[at] === 'terms'
      ? hitOf(terms.matcher, terms.statuses, lines[at].status, linesByTerms(terms, lines[at].numbers, words))
      : [],
  );
}

/** Looks for some words in every run, newest first. */
export async function searchRuns(
  db: Db,
  search: string,
  progress: (step: string, share: number) => void,
): Promise<{ searched: number; runs: RunHit[] }> {
  const [stored, words] = [listRuns(db), soughtWords(search)];
  const replaced = new Set(stored.map(({ replaces }) => replaces));
  const indexes = new Map(storedIndexes(db).map((index) => [index.run, index]));
  const runs: RunHit[] = [];
  for (const [place, summary] of stored.entries()) {
    const { run, model, date, whatIf } = summary;
    progress(`Run ${run}`, place / (stored.length + 1));
    const index = indexes.get(run);
    // The run can stand in for an index that is damaged.
    const known = index && (await hitsInIndex(db, index, words).catch(() => undefined));
    for (const { matcher, counts } of known ?? (await hitsInRun(db, summary, search)))
      runs.push({ run, model, date, whatIf, matcher, replaced: replaced.has(run), counts });
  }
  return { searched: stored.length, runs };
}
