import type { Table } from '../../base/tables/table.ts';
import type { Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { unindexedRuns, type RunIndex } from './store.ts';

/** A larger run would take long to index, so a search opens it instead. Nor is it held up by indexing others. */
const MOST_ROWS_OF_A_RUN = 250_000;

/** A search opens a few runs quickly, and most of indexing a small one is getting started. */
const LEAST_RUNS_AT_ONCE = 4;

/** A workspace from before indexes catches up by so many rows with each new run, a small run counting as 2,000. */
const [MOST_ROWS_AT_ONCE, LEAST_ROWS_COUNTED] = [500_000, 2000];

/** Indexes of stored runs that lack one, for a new run of these tables to store with its own work. */
export async function dueIndexes(db: Db, tables: ReadonlyMap<string, Table>): Promise<RunIndex<Pack>[]> {
  const ownRows = tables.values().reduce((sum, { rowCount }) => sum + rowCount, 0);
  const lacking = ownRows > MOST_ROWS_OF_A_RUN ? [] : unindexedRuns(db, MOST_ROWS_OF_A_RUN);
  if (lacking.length < LEAST_RUNS_AT_ONCE) return [];
  const { packIndex } = await import('./indexing.ts');
  const indexes: RunIndex<Pack>[] = [];
  let spent = 0;
  for (const { run, rowCount } of lacking) {
    if ((spent += Math.max(rowCount, LEAST_ROWS_COUNTED)) > MOST_ROWS_AT_ONCE) break;
    // A damaged run must not stop today's. A search opens it, and says what is wrong.
    const index = await packIndex(db, run).catch(() => undefined);
    if (index) indexes.push(index);
  }
  return indexes;
}
