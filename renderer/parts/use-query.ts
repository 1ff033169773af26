import { useEffect, useState } from 'react';
import type { CommandName, InputOf, OutputOf } from '../../core/app/map.ts';
import { problemOf, type Problem } from '../../core/base/problem.ts';
import { call, useRevision } from './call.ts';

export interface Query<Data> {
  data: Data | undefined;
  problem: Problem | undefined;
  /** The answer for this input has not come yet. */
  loading: boolean;
}

/**
 * Reads from the core, and again after every change to the workspace. With no input it waits.
 * With `keep`, the last answer stays while a new input is being answered, so that a panel does not flicker.
 * With `once`, changes are ignored, so that a dialog goes on showing what was agreed to while it is being done.
 * A new `round` asks the same question afresh.
 */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: InputOf<Name> | undefined,
  { keep = false, once = false, round = '' } = {},
): Query<OutputOf<Name>> {
  const revision = useRevision((changes) => (once ? 0 : changes));
  const question = input === undefined ? undefined : JSON.stringify([name, input, round]);
  const [answer, setAnswer] = useState<{ question: string; data?: OutputOf<Name>; problem?: Problem }>();

  useEffect(() => {
    if (question === undefined) return undefined;
    const stale = new AbortController();
    const [asked, given] = JSON.parse(question) as [Name, InputOf<Name>];
    void call(asked, given, { signal: stale.signal })
      .then(
        (data) => ({ data }),
        (error: unknown) => ({ problem: problemOf(error) }),
      )
      .then((outcome) => stale.signal.aborted || setAnswer({ question, ...outcome }));
    return () => stale.abort();
  }, [question, revision]);

  const isCurrent = question !== undefined && answer?.question === question;
  const loading = question !== undefined && !isCurrent;
  return {
    data: isCurrent || (keep && loading) ? answer?.data : undefined,
    problem: isCurrent ? answer?.problem : undefined,
    loading,
  };
}
