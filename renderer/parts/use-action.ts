import { useEffect, useRef, useState } from 'react';
import { problemOf, type Problem } from '../../core/base/problem.ts';
import { toastProblem } from './toast.ts';

export interface Action<Args extends unknown[], Result> {
  /** Never throws: on a refusal it sets `problem` and gives undefined. Ignored while busy, so a double click acts once. */
  run(...args: Args): Promise<Result | undefined>;
  busy: boolean;
  problem: Problem | undefined;
  clear(): void;
}

/** Something that the user sets off, with its state for the screen to show. */
export function useAction<Args extends unknown[], Result>(
  work: (...args: Args) => Promise<Result>,
): Action<Args, Result> {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const isRunning = useRef(false);
  const isOnScreen = useRef(false);
  useEffect(() => {
    isOnScreen.current = true;
    return () => void (isOnScreen.current = false);
  }, []);

  async function run(...args: Args): Promise<Result | undefined> {
    if (isRunning.current) return undefined;
    isRunning.current = true;
    setBusy(true);
    setProblem(undefined);
    try {
      return await work(...args);
    } catch (error) {
      const refusal = problemOf(error);
      // A user who has moved on to another screen must still hear of it.
      if (isOnScreen.current && refusal.code !== 'job.cancelled') setProblem(refusal);
      else toastProblem(refusal);
      return undefined;
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }

  return { run, busy, problem, clear: () => setProblem(undefined) };
}
