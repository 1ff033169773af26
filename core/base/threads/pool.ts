import { availableParallelism } from 'node:os';
import type { Transferable } from 'node:worker_threads';
import { Refusal } from '../problem.ts';
import type { TaskReply } from './serve.ts';
import { startWorker } from './start.ts';

/** Threads for one command's work. `TIEOUT_THREADS` overrides the number of cores. */
export const threadCount = (): number =>
  Math.max(1, Number.parseInt(process.env.TIEOUT_THREADS ?? '') || Math.min(availableParallelism(), 16));

/** What `core/app/workers/pool-worker.ts` can do. */
export type TaskName = 'load' | 'scan' | 'compress' | 'hash';

export interface PoolTask {
  name: TaskName;
  input: unknown;
}

interface Answer {
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** A thread is slow to start, so it waits this long for a command's next task. Then its memory is given back. */
const MS_IDLE = 2000;

const waiting: [PoolTask, Answer, moved: Transferable[]][] = [];
const threads = new Set<PoolThread>();

class PoolThread {
  readonly #worker = startWorker('pool');
  #answer: Answer | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor() {
    threads.add(this);
    this.#worker.on('message', (reply: TaskReply<unknown>) => {
      if ('problem' in reply) this.#answer?.reject(new Refusal(reply.problem));
      else this.#answer?.resolve(reply.output);
      this.takeNext();
    });
    this.#worker.on('error', (error) => {
      threads.delete(this);
      for (const failed of [this.#answer, ...waiting.splice(0).map(([, answer]) => answer)]) failed?.reject(error);
    });
  }

  get isIdle(): boolean {
    return this.#answer === undefined;
  }

  takeNext(): void {
    clearTimeout(this.#timer);
    const [task, answer, moved] = waiting.shift() ?? [];
    this.#answer = answer;
    if (task) {
      this.#worker.ref();
      this.#worker.postMessage(task, moved);
      return;
    }
    this.#worker.unref();
    this.#timer = setTimeout(() => threads.delete(this) && this.#worker.terminate(), MS_IDLE).unref();
  }
}

/** Starts a thread ahead of its first task. */
export function readyThread(): void {
  if (threads.size === 0 && threadCount() > 1) new PoolThread().takeNext();
}

/** Runs a task on another thread. The input is copied, but for shared memory; the output's arrays are moved. */
export const onThread = <Output>(name: TaskName, input: unknown, moved: Transferable[] = []): Promise<Output> =>
  new Promise((resolve, reject) => {
    waiting.push([{ name, input }, { resolve, reject }, moved]);
    const idle = threads.values().find((thread) => thread.isIdle);
    (idle ?? (threads.size < threadCount() ? new PoolThread() : undefined))?.takeNext();
  });
