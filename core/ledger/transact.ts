import type { WriteContext } from '../store/command.ts';
import type { Change } from '../store/audit.ts';
import { transact as transactIfUnchanged } from '../store/transact.ts';
import { currentStamp, readHistory, stampOf, type History } from './history.ts';

export interface Prepared<Result> {
  result: Result;
  /** Absent if there is nothing to store. */
  write?(change: Change): void;
}

/** Stores a change only if the ledger is still as it was read, so that nothing can post twice. */
export const transact = <Result>(
  context: WriteContext,
  prepare: (history: History) => Promise<Prepared<Result>> | Prepared<Result>,
): Promise<Result> =>
  transactIfUnchanged<Result>(context, async (db) => {
    const history = readHistory(db);
    const { result, write } = await prepare(history);
    if (!write) return { result };
    return {
      holds: (latest) => currentStamp(latest) === stampOf(history),
      write(change) {
        write(change);
        return result;
      },
    };
  });
