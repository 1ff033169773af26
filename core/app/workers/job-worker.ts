import { parentPort, workerData } from 'node:worker_threads';
import type { Progress } from '../../store/command.ts';
import { Core, type ExecuteOptions } from '../execute.ts';
import { findCommand } from '../map.ts';
import { PHASE, type FromJob, type JobData } from '../host/messages.ts';
import { CANCELLED, outcomeOf } from '../host/outcome.ts';
import { refuse } from '../../base/problem.ts';

/** More often than this, progress only costs time. */
const MS_BETWEEN_REPORTS = 80;

const { request, session, phase } = workerData as JobData;
const tell = (message: FromJob): void => parentPort?.postMessage(message);
let last = { step: '', share: 0, at: 0 };

const hooks: ExecuteOptions = {
  onProgress(progress: Progress): void {
    if (progress.step === last.step && performance.now() - last.at < MS_BETWEEN_REPORTS) return;
    last = { ...progress, at: performance.now() };
    tell({ kind: 'progress', progress });
  },
  onOutput: (temporary: string): void => tell({ kind: 'output', temporary }),
  onCommit(): void {
    if (Atomics.compareExchange(phase, 0, PHASE.computing, PHASE.storing) === PHASE.cancelled) refuse(CANCELLED);
    tell({ kind: 'progress', progress: last });
  },
};

const core = new Core(session);
const outcome = await outcomeOf(() => core.execute(request.name, request.input, hooks));
core.close();
tell({ kind: 'done', outcome, changed: (await findCommand(request.name)).role !== undefined });
