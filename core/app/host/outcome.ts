import { codeOf, forWindow, messageOf, problemOf, type Problem } from '../../base/problem.ts';
import type { Answer } from './protocol.ts';

/** A value with each `remedy` and `warnings` in it worded for the window. A part that has none is not copied. */
function reworded(value: unknown, isMessage = false): unknown {
  if (typeof value === 'string') return isMessage ? forWindow(value) : value;
  if (Array.isArray(value)) {
    const items = value.map((item) => reworded(item, isMessage));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  let copy = value;
  for (const [key, item] of Object.entries(value)) {
    const changed = reworded(item, key === 'remedy' || key === 'warnings');
    if (!Object.is(changed, item)) copy = { ...copy, [key]: changed };
  }
  return copy;
}

/** What a command gave, for the window. */
export async function outcomeOf(work: () => Promise<unknown>): Promise<Answer> {
  try {
    return { output: reworded(await work()) };
  } catch (error) {
    if (process.env.TIEOUT_DEBUG) console.error(error);
    const problem = problemOf(error);
    return { problem: { ...problem, remedy: forWindow(problem.remedy) } };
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
