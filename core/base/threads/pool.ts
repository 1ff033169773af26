import { availableParallelism } from 'node:os';
import { parentPort, type Worker } from 'node:worker_threads';
import { problemOf, Refusal, type Problem } from '../problem.ts';
import { startWorker } from './start.ts';

/** Threads for one command's work. `TIEOUT_THREADS` overrides the number of cores. */
export const threadCount = (): number =>
  Math.max(1, Number.parseInt(process.env.TIEOUT_THREADS ?? '') || Math.min(availableParallelism(), 16));

export type TaskReply<Output> = { output: Output } | { problem: Problem };

interface Task<Input, Output> {
  input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/** Runs tasks on `core/app/workers/NAME-worker`. A worker lives only while tasks are waiting, so it holds no idle memory. */
export class Pool<Input, Output> {
  readonly #name: string;
  readonly #waiting: Task<Input, Output>[] = [];
  #workerCount = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** The input is copied, but for shared memory; the output's arrays are moved. */
  run(input: Input): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ input, resolve, reject });
      if (this.#workerCount < threadCount()) this.#start();
    });
  }

  #start(): void {
    const worker: Worker = startWorker(this.#name);
    let task: Task<Input, Output> | undefined;
    const takeNext = (): void => {
      if ((task = this.#waiting.shift())) return worker.postMessage(task.input);
      this.#workerCount--;
      void worker.terminate();
    };
    worker.on('message', (reply: TaskReply<Output>) => {
      if ('problem' in reply) task?.reject(new Refusal(reply.problem));
      else task?.resolve(reply.output);
      takeNext();
    });
    worker.on('error', (error) => {
      this.#workerCount--;
      for (const failed of [task, ...this.#waiting.splice(0)]) failed?.reject(error);
    });
    this.#workerCount++;
    takeNext();
  }
}

function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && !Buffer.isBuffer(value)) found.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const item of value instanceof Map ? value.values() : Object.values(value)) buffersIn(item, found);
  }
  return found;
}

/** The whole body of a pool's worker. */
export function serveTasks<Input, Output>(work: (input: Input) => Output | Promise<Output>): void {
  parentPort?.on('message', async (input: Input) => {
    try {
      const output = await work(input);
      parentPort?.postMessage({ output }, [...buffersIn(output)]);
    } catch (error) {
      parentPort?.postMessage({ problem: problemOf(error) });
    }
  });
}
