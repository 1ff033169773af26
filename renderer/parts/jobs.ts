import { create } from 'zustand';
import type { Progress } from '../../core/store/command.ts';
import type { CommandName } from '../../core/app/map.ts';
import { bridge } from './bridge.ts';

/** A long command under way. It outlives the screen that started it. */
export interface Job extends Progress {
  id: string;
  command: string;
  label: string | undefined;
  /** Absent once the job is storing its result. */
  cancel: (() => void) | undefined;
}

export interface CallOptions {
  /** What the status bar calls it, if it is a long command: "Reconciling trades". */
  label?: string;
  /** Cancels a long command. */
  signal?: AbortSignal;
  /** Nobody asked for it, so the status bar shows it only once it has got somewhere. */
  isBackground?: boolean;
}

export const useJobs = create<{ jobs: Job[] }>(() => ({ jobs: [] }));

/** The running job of a command, whichever screen started it. */
export const useJob = (command: CommandName): Job | undefined =>
  useJobs(({ jobs }) => jobs.findLast((job) => job.command === command));

/** Every call in flight. Only the host knows which are long, and says so by reporting progress. */
const calls = new Map<string, CallOptions & { command: string }>();

bridge.listen((event) => {
  const call = event.kind === 'job' && calls.get(event.id);
  if (!call) return;
  const { id, progress, cancellable } = event;
  if (call.signal?.aborted) bridge.cancel(id);
  if (call.isBackground && progress.share === 0) return;
  const cancel = cancellable ? (): void => bridge.cancel(id) : undefined;
  const job: Job = { ...progress, id, command: call.command, label: call.label, cancel };
  useJobs.setState(({ jobs }) => ({
    jobs: jobs.some((other) => other.id === id) ? jobs.map((other) => (other.id === id ? job : other)) : [...jobs, job],
  }));
});

/** Follows a call until the function returned is called. */
export function trackJob(id: string, command: string, options: CallOptions): () => void {
  const { signal } = options;
  const cancel = (): void => bridge.cancel(id);
  calls.set(id, { command, ...options });
  signal?.addEventListener('abort', cancel);
  return () => {
    calls.delete(id);
    signal?.removeEventListener('abort', cancel);
    const { jobs } = useJobs.getState();
    if (jobs.some((job) => job.id === id)) useJobs.setState({ jobs: jobs.filter((job) => job.id !== id) });
  };
}
