import { problemOf } from '../../core/base/problem.ts';
import { call, markChanged, useRevision } from '../parts/call.ts';
import { restartAt } from '../parts/navigation.ts';
import { useWorkspaceState } from '../parts/workspace.ts';

/** How soon a scheduled job's work shows in an open window. */
const MS_BETWEEN_LOOKS = 2000;

async function look(): Promise<boolean> {
  const before = useWorkspaceState.getState();
  const now = await call('workspace.info', {}).then(
    (info) => ({ info, problem: undefined }),
    (error: unknown) => ({ info: before.info, problem: problemOf(error) }),
  );
  const current = useWorkspaceState.getState();
  if (JSON.stringify(now) === JSON.stringify(current)) return false;
  useWorkspaceState.setState(now, true);
  if (now.info?.path !== current.info?.path) restartAt(now.info ? 'today' : 'start');
  return true;
}

async function lookForOthersChanges(): Promise<void> {
  if (await look()) markChanged();
  setTimeout(lookForOthersChanges, MS_BETWEEN_LOOKS);
}

/** Keeps the workspace's state current. It begins on Today if there is work to show, and else on Start. */
export async function watchWorkspace(): Promise<void> {
  await lookForOthersChanges();
  if (!useWorkspaceState.getState().info?.head) restartAt('start');
  useRevision.subscribe(() => void look());
}
