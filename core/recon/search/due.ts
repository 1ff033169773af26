import type { Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { unindexedRuns, type RunIndex } from './store.ts';

/** Indexing a larger run would hold up the next one for long. A search opens it instead. */
const MOST_ROWS_OF_A_RUN = 250_000;

/** A workspace from before indexes catches up by so many rows with each new run, a small run counting as 2,000. */
const [MOST_ROWS_AT_ONCE, LEAST_ROWS_COUNTED] = [500_000, 2000];

/** Indexes of the stored runs that lack one, for a new run to store with its own work. Usually that is the run before. */
export async function dueIndexes(db: Db): Promise<RunIndex<Pack>[]> {
  const indexes: RunIndex<Pack>[] = [];
  let spent = 0;
  for (const { run, rowCount } of unindexedRuns(db, MOST_ROWS_OF_A_RUN)) {
    if ((spent += Math.max(rowCount, LEAST_ROWS_COUNTED)) > MOST_ROWS_AT_ONCE) break;
    const { packIndex } = await import('./indexing.ts');
    // A damaged run must not stop today's. A search opens it, and says what is wrong.
    const index = await packIndex(db, run).catch(() => undefined);
    if (index) indexes.push(index);
  }
  return indexes;
}
