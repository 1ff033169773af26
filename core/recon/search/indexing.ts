import { isDeepStrictEqual } from 'node:util';
import { counted } from '../../base/problem.ts';
import type { Check } from '../../store/check.ts';
import { loadPack, type Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { matchersOf } from '../results/opened.ts';
import { gridOf } from '../results/page.ts';
import { loadLines, runSummary } from '../runs/store.ts';
import { LINES_PACK, storedIndexes, TERMS_PACK, type IndexedLines, type IndexedTerms, type RunIndex } from './store.ts';
import { termsOf } from './terms.ts';

async function indexOf(db: Db, run: number): Promise<[IndexedTerms[], IndexedLines[]]> {
  const both = matchersOf(await loadLines(db, runSummary(db, run))).map((opened) => {
    const { name: matcher, statuses, status } = opened.result;
    const [terms, numbers] = termsOf(gridOf(opened));
    return { terms: { ...terms, matcher, statuses }, lines: { status, numbers } };
  });
  return [both.map(({ terms }) => terms), both.map(({ lines }) => lines)];
}

export async function packIndex(db: Db, run: number): Promise<RunIndex<Pack>> {
  const [terms, lines] = await indexOf(db, run);
  return { run, terms: await TERMS_PACK.pack(terms), lines: await LINES_PACK.pack(lines) };
}

/** The log does not name an index, so each is made again from its run. One that is missing hides nothing. */
export const checkIndexes: Check = async ({ db, run: asked, replays, fail, progress }) => {
  const indexes = storedIndexes(db).filter(({ run }) => replays && (asked === undefined || run === asked));
  const isSound = async ({ run, terms, lines }: RunIndex<number>): Promise<boolean> =>
    isDeepStrictEqual(await indexOf(db, run), [
      await TERMS_PACK.unpack(loadPack(db, terms)),
      await LINES_PACK.unpack(loadPack(db, lines)),
    ]);
  const entryOf = db.prepare<[number], number>('SELECT entry FROM runs WHERE id = ?').pluck();
  for (const [place, index] of indexes.entries()) {
    progress(place / indexes.length);
    if (!(await isSound(index).catch(() => false)))
      fail(`Run ${index.run}: Its search index is not that of the stored result.`, entryOf.get(index.run));
  }
  return `${counted(indexes.length, 'index', 'indexes')} made again`;
};
