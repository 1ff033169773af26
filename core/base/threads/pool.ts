import { availableParallelism } from 'node:os';
import type { Transferable } from 'node:worker_threads';
import { Refusal } from '../problem.ts';
import type { TaskReply } from './serve.ts';
import { startWorker } from './start.ts';

/** Threads for one command's work, its own included. `TIEOUT_THREADS` overrides the number of cores. */
export const threadCount = (): number =>
  Math.max(1, Number.parseInt(process.env.TIEOUT_THREADS ?? '') || Math.min(availableParallelism(), 16));

/** What `core/app/workers/pool-worker.ts` can do. */
export type TaskName = 'read' | 'load' | 'scan' | 'compress' | 'pack' | 'hash';

export interface PoolTask {
  name: TaskName;
  input: unknown;
}

/** A thread is slow to start, so it waits this long for a command's next task. Then its memory is given back. */
const MS_IDLE = 2000;

const threads = new Set<PoolThread>();

/** It is sent each task at once, and does them in turn, so that it goes on while its owner is too busy to listen. */
class PoolThread {
  readonly #worker = startWorker('pool');
  readonly #awaited: PromiseWithResolvers<unknown>[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor() {
    threads.add(this);
    this.#worker.on('message', (reply: TaskReply<unknown>) => {
      const task = this.#awaited.shift();
      if ('problem' in reply) task?.reject(new Refusal(reply.problem));
      else task?.resolve(reply.output);
      if (this.taskCount === 0) this.rest();
    });
    this.#worker.on('error', (error) => {
      threads.delete(this);
      for (const task of this.#awaited.splice(0)) task.reject(error);
    });
  }

  get taskCount(): number {
    return this.#awaited.length;
  }

  run(task: PoolTask, moved: Transferable[]): Promise<unknown> {
    this.#worker.postMessage(task, moved);
    clearTimeout(this.#timer);
    this.#worker.ref();
    const outcome = Promise.withResolvers();
    this.#awaited.push(outcome);
    return outcome.promise;
  }

  rest(): void {
    this.#worker.unref();
    this.#timer = setTimeout(() => threads.delete(this) && this.#worker.terminate(), MS_IDLE).unref();
  }
}

/** Starts a thread ahead of its first task. */
export function readyThread(): void {
  if (threads.size === 0 && threadCount() > 1) new PoolThread().rest();
}

/** Runs a task on another thread. The input is copied, but for shared memory; the output's arrays are moved. */
export function onThread<Output>(name: TaskName, input: unknown, moved: Transferable[] = []): Promise<Output> {
  const leastBusy = [...threads].sort((a, b) => a.taskCount - b.taskCount).at(0);
  const serves = leastBusy && (leastBusy.taskCount === 0 || threads.size >= threadCount() - 1);
  return (serves ? leastBusy : new PoolThread()).run({ name, input }, moved) as Promise<Output>;
}
