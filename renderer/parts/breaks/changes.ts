import type { Done } from '../../../core/recon/review/work.ts';
import { counted } from '../../../core/base/problem.ts';
import { call } from '../call.ts';
import { attempt, toast, type ToastAction } from '../toast.ts';
import { withKeysHeld } from '../type-ahead.ts';
import { useWorkspaceState } from '../workspace.ts';

export function report(verb: string, { breaks, warnings }: Done, action?: ToastAction): void {
  toast(`${verb} ${counted(breaks, 'break')}`, {
    detail: warnings.join(' '),
    tone: warnings.length > 0 ? 'warning' : undefined,
    action,
  });
}

/** The changes made at this window, oldest first. A stray key must not reach back to last week's, or to another person's. */
const made: { entry: number; desk: string }[] = [];

function deskNow(): string {
  const { info } = useWorkspaceState.getState();
  return `${info?.path}\n${info?.user}`;
}

async function undo(entry: number): Promise<void> {
  const place = made.findIndex((one) => one.entry === entry && one.desk === deskNow());
  if (place >= 0) made.splice(place, 1);
  await attempt(async () => report('Undid the change to', await withKeysHeld(() => call('breaks.undo', { entry }))));
}

export async function undoLatest(): Promise<void> {
  const latest = made.findLast(({ desk }) => desk === deskNow());
  if (latest) await undo(latest.entry);
  else toast('There is no change to undo', { tone: 'info' });
}

export function reportChange(verb: string, done: Done): void {
  made.push({ entry: done.entry, desk: deskNow() });
  report(verb, done, { label: 'Undo', run: () => void undo(done.entry) });
}
