import type { Done } from '../../../core/breaks/work.ts';
import { counted } from '../../../core/problem.ts';
import { call } from '../../shared/call.ts';
import { attempt, toast, type ToastAction } from '../../shared/toast.ts';

export function report(verb: string, { breaks, warnings }: Done, action?: ToastAction): void {
  toast(`${verb} ${counted(breaks, 'break')}`, {
    detail: warnings.join(' '),
    tone: warnings.length > 0 ? 'warning' : undefined,
    action,
  });
}

/** Takes back the change of that entry, or else the user's latest. */
export const undo = (entry?: number): Promise<void> =>
  attempt(async () => report('Undid the change to', await call('breaks.undo', { entry })));

export const reportChange = (verb: string, done: Done): void =>
  report(verb, done, { label: 'Undo', run: () => void undo(done.entry) });
