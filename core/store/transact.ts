import { refuse } from '../base/problem.ts';
import type { Change } from './audit.ts';
import type { WriteContext } from './command.ts';
import type { Db } from './workspace.ts';

/** A change that has been worked out, and is yet to be stored. */
export interface Proposed<Result> {
  /** Whether all that it was worked out from is still so. It is asked inside the transaction. */
  holds(db: Db): boolean;
  write(change: Change): Result;
}

/** Each attempt that fails has let another writer through, so this many can start together and all be stored. */
export const MOST_ATTEMPTS = 50;

/**
 * Works out a change outside the transaction, and stores it only if it still holds. If another writer came first, it is
 * worked out again from what they left. `prepare` gives a bare result when there is nothing to store.
 */
export async function transact<Result>(
  context: Pick<WriteContext, 'workspace' | 'change'>,
  prepare: (db: Db) => Promise<Proposed<Result> | { result: Result }>,
): Promise<Result> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const proposed = await prepare(context.workspace.db);
    if ('result' in proposed) return proposed.result;
    const stored = context.change((change) => (proposed.holds(change.db) ? { result: proposed.write(change) } : null));
    if (stored) return stored.result;
  }
  refuse({
    code: 'workspace.contended',
    file: context.workspace.path,
    cause: `Others changed this workspace each of the ${MOST_ATTEMPTS} times that this was worked out. Nothing was stored.`,
    remedy: 'Let their work finish, then try again.',
  });
}
