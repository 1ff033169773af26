import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { codeOf, refuse } from '../problem.ts';
import type { TaskReply } from './serve.ts';

export interface Allowance {
  seconds: number;
  /** For buffers, which a worker's own limit on memory does not count. */
  bufferBytes?: number;
  /** Refuses, once the worker has been ended for taking too long or too much. */
  exceeded(): never;
}

const MS_BETWEEN_LOOKS = 100;

/** Gives one task to a worker that runs `serveTasks`, and ends the worker if it goes past its allowance. */
export async function ask<Output>(worker: Worker, task: unknown, allowance: Allowance): Promise<Output> {
  const { seconds, bufferBytes = Infinity } = allowance;
  const stop = new AbortController();
  const deadline = performance.now() + seconds * 1000;
  const watch = setInterval(() => {
    if (performance.now() > deadline) stop.abort();
    worker.getHeapStatistics().then(
      (heap) => heap.external_memory > bufferBytes && stop.abort(),
      () => undefined,
    );
  }, MS_BETWEEN_LOOKS);
  let reply: TaskReply<Output>;
  try {
    worker.postMessage(task);
    [reply] = (await once(worker, 'message', { signal: stop.signal })) as [TaskReply<Output>];
  } catch (error) {
    await worker.terminate();
    if (['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes(codeOf(error))) allowance.exceeded();
    throw error;
  } finally {
    clearInterval(watch);
  }
  return 'problem' in reply ? refuse(reply.problem) : reply.output;
}
