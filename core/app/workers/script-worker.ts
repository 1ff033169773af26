import { parentPort, workerData } from 'node:worker_threads';
import { openInterpreter } from '../../engine/scripts/interpreter.ts';
import { PROGRESS, REPLIED, type Reply, type ScriptOrder, type WorkerSetup } from '../../engine/scripts/protocol.ts';

const { port, signals }: WorkerSetup = workerData;

function reply(message: Reply<unknown>): void {
  port.postMessage(message);
  Atomics.store(signals, REPLIED, 1);
  Atomics.notify(signals, REPLIED);
}

// The interpreter takes its time zone from this thread's dates, and a result must not depend on the machine's.
Date.prototype.getTimezoneOffset = () => 0;

const answer = await openInterpreter({
  onProgress: () => void Atomics.add(signals, PROGRESS, 1),
  onOutOfMemory: () => reply({ fault: { kind: 'memory', message: '', stack: '' } }),
});
port.on('message', (request: ScriptOrder) => reply(answer(request)));
parentPort?.postMessage('ready');
