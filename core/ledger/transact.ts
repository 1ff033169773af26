import type { WriteContext } from '../store/command.ts';
import type { Change } from '../store/audit.ts';
import { currentStamp, readHistory, stampOf, type History } from './history.ts';

export interface Prepared<Result> {
  result: Result;
  /** Absent if there is nothing to store. */
  write?(change: Change): void;
}

/**
 * Works out a change outside the transaction, and stores it only if the ledger is still as it was read. If another
 * writer came first, it is worked out again from what they left, so that nothing can post twice.
 */
export async function transact<Result>(
  context: WriteContext,
  prepare: (history: History) => Promise<Prepared<Result>> | Prepared<Result>,
): Promise<Result> {
  for (;;) {
    const history = readHistory(context.workspace.db);
    const { result, write } = await prepare(history);
    if (!write) return result;
    const isStored = context.change((change) => {
      if (currentStamp(change.db) !== stampOf(history)) return false;
      write(change);
      return true;
    });
    if (isStored) return result;
  }
}
