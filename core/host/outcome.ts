import { codeOf, messageOf, problemOf, type Problem } from '../problem.ts';
import type { Outcome } from './protocol.ts';

export async function outcomeOf(work: () => Promise<unknown>): Promise<Outcome> {
  try {
    return { output: await work() };
  } catch (error) {
    if (process.env.TIEOUT_DEBUG) console.error(error);
    return { problem: problemOf(error) };
  }
}

export const CANCELLED: Problem = {
  code: 'job.cancelled',
  cause: 'This was cancelled, and nothing was stored.',
  remedy: 'Start it again when you are ready.',
};

/** A worker or its process ended in the middle of a command. */
export function stopped(error: unknown, mayHaveStored: boolean): Problem {
  const isMemory = codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
  const why = isMemory ? 'ran out of memory' : `stopped unexpectedly${error ? ` (${messageOf(error)})` : ''}`;
  const state = mayHaveStored ? 'Any change was stored whole or not at all.' : 'Nothing was stored.';
  const next = isMemory ? 'Close other programs or use smaller files, then try again.' : 'Try again.';
  return {
    code: isMemory ? 'worker.memory' : 'worker.stopped',
    cause: `The work ${why}. ${state}`,
    remedy: mayHaveStored ? `The Audit screen shows the last change. ${next}` : next,
  };
}
