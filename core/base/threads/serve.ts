import { parentPort } from 'node:worker_threads';
import { problemOf, type Problem } from '../problem.ts';

export type TaskReply<Output> = { output: Output } | { problem: Problem };

function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && !Buffer.isBuffer(value)) found.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const item of value instanceof Map ? value.values() : Object.values(value)) buffersIn(item, found);
  }
  return found;
}

/** The whole body of a worker that takes tasks. It answers them in the order that they came. */
export function serveTasks<Input, Output>(work: (input: Input) => Output | Promise<Output>): void {
  const answer = async (input: Input): Promise<void> => {
    try {
      const output = await work(input);
      parentPort?.postMessage({ output }, [...buffersIn(output)]);
    } catch (error) {
      parentPort?.postMessage({ problem: problemOf(error) });
    }
  };
  let turn = Promise.resolve();
  parentPort?.on('message', (input: Input) => (turn = turn.then(() => answer(input))));
}
