import { createContext, Script, type Context } from 'node:vm';
import { LIMITS } from '../limits.ts';
import { quoted, type Problem } from '../problem.ts';

const BATCH = 20_000;

let runner: { script: Script; context: Context } | undefined;

/** Whether `work` ended in time. `node:vm` is here for its watchdog, which alone can interrupt a regular expression. */
function endsInTime(work: () => void): boolean {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    runner.script.runInContext(runner.context, { timeout: LIMITS.patternSeconds * 1000 });
    return true;
  } catch (error) {
    // It is an error of the other context, so it is no `instanceof Error`.
    if (Reflect.get(Object(error), 'code') === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  } finally {
    runner.context.work = undefined;
  }
}

/**
 * For each of `count` texts, 1 if it fits a user's pattern. A pattern can backtrack for years on one short text, so
 * there is a deadline, and past it `ranAway` is told which text was being tried.
 */
export function fitsPattern(
  pattern: RegExp,
  count: number,
  textOf: (index: number) => string,
  ranAway: (index: number) => never,
): Uint8Array {
  const fits = new Uint8Array(count);
  let index = 0;
  const tryBatch = (): void => {
    for (const end = Math.min(index + BATCH, count); index < end; index++)
      fits[index] = Number(pattern.test(textOf(index)));
  };
  while (index < count) if (!endsInTime(tryBatch)) ranAway(Math.min(index, count - 1));
  return fits;
}

export const runawayPattern = (field: string, { source }: RegExp, text: string): Problem => ({
  code: 'limit.pattern',
  cause: `The pattern of ${field}, ${source}, was still being tried on ${quoted(text)} after ${LIMITS.patternSeconds} seconds.`,
  remedy: 'Simplify the pattern in the model. A repeat inside a repeat, as in (A+)+, is the usual cause.',
});
