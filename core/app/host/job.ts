import { rmSync } from 'node:fs';
import type { Worker } from 'node:worker_threads';
import type { Progress, Session } from '../../store/command.ts';
import { PHASE, type FromJob, type JobData } from './messages.ts';
import { CANCELLED, stopped } from './outcome.ts';
import type { Reply, Request } from './protocol.ts';

export interface Job {
  reply: Promise<Reply>;
  /** Ends the job, unless it has begun to store its result: then it finishes, and replies as usual. */
  cancel(): void;
}

/** Runs one long command in a worker that ends with it. */
export function runJob(
  start: (data: JobData) => Worker,
  request: Request,
  session: Session,
  report: (progress: Progress, cancellable: boolean) => void,
): Job {
  const phase = new Int32Array(new SharedArrayBuffer(4));
  const isIn = (wanted: number): boolean => Atomics.load(phase, 0) === wanted;
  const worker = start({ request, session, phase });
  const temporaries: string[] = [];
  let fault: unknown;
  report({ step: 'Starting', share: 0 }, true);

  const reply = new Promise<Reply>((resolve) => {
    worker.on('message', (message: FromJob) => {
      if (message.kind === 'output') temporaries.push(message.temporary);
      else if (isIn(PHASE.cancelled)) return;
      else if (message.kind === 'progress') report(message.progress, isIn(PHASE.computing));
      else {
        resolve({ ...message.outcome, changed: message.changed });
        void worker.terminate();
      }
    });
    worker.on('error', (error) => (fault = error));
    worker.on('exit', () => {
      for (const temporary of temporaries) rmSync(temporary, { force: true });
      const changed = isIn(PHASE.storing);
      resolve({ problem: isIn(PHASE.cancelled) ? CANCELLED : stopped(fault, changed), changed });
    });
  });

  return {
    reply,
    cancel() {
      const was = Atomics.compareExchange(phase, 0, PHASE.computing, PHASE.cancelled);
      if (was === PHASE.computing) void worker.terminate();
    },
  };
}
