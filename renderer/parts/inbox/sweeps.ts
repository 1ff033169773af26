import { create } from 'zustand';
import type { OutputOf } from '../../../core/app/map.ts';
import { problemOf, type Problem } from '../../../core/base/problem.ts';
import { call, markChanged } from '../call.ts';
import { useWorkspace, useWorkspaceState } from '../workspace.ts';

interface LastSweep {
  path?: string;
  report?: OutputOf<'inbox.run'>;
  problem?: Problem;
  /** Where the rules were made, while a copy at another path waits to be told that it may sweep. */
  copyOf?: string;
}

/** Seconds of a backlog that one job takes, so that closing the window never waits for a year of files. */
const SECONDS_PER_JOB = 5;

const useSweeps = create<LastSweep>(() => ({}));

/** The open workspace's last sweep. Empty if it has no rule. */
export function useLastSweep(): LastSweep {
  const [last, path] = [useSweeps(), useWorkspace()?.path];
  return last.path === path ? last : {};
}

/** Kept on this computer, because the answer must not travel with the file. */
const consentKey = (path: string | undefined): string => `sweeps ${path}`;

export function agreeToSweep(): void {
  localStorage.setItem(consentKey(useWorkspaceState.getState().info?.path), 'true');
  void sweepNow();
}

async function sweepOnce(): Promise<void> {
  const path = useWorkspaceState.getState().info?.path;
  try {
    if ((await call('inbox.list', {})).length === 0) return useSweeps.setState({ path }, true);
    const { copyOf } = await call('inbox.origin', {});
    // Another workspace may have been opened meanwhile, and it has a sweep of its own to come.
    if (path !== useWorkspaceState.getState().info?.path) return;
    if (copyOf !== undefined && !localStorage.getItem(consentKey(path)))
      return useSweeps.setState({ path, copyOf }, true);
    const report = await call('inbox.run', { within: SECONDS_PER_JOB }, { label: 'Inbox', isBackground: true });
    useSweeps.setState({ path, report }, true);
    if (report.taken.length + report.runs.length + report.calculations.length > 0) markChanged();
    if (!report.isWhole) void sweepNow();
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== 'job.cancelled') useSweeps.setState({ path, problem }, true);
  }
}

let running = Promise.resolve();
let next: Promise<void> | undefined;

/** Sweeps after any sweep that is under way. Those who ask meanwhile share one. */
export function sweepNow(): Promise<void> {
  next ??= running = running.then(() => {
    next = undefined;
    return sweepOnce();
  });
  return next;
}
