import { once } from 'node:events';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { LIMITS } from '../../base/limits.ts';
import { startWorker } from '../../base/threads/start.ts';
import { PROGRESS, REPLIED, type Reply, type ScriptOrder, type WorkerSetup } from './protocol.ts';

const WAITS_A_SECOND = 10;

export interface Sandbox {
  /** Blocks until the worker replies. After any fault the worker is gone, and every later request gets that fault. */
  ask<T>(request: ScriptOrder): Reply<T>;
  close(): void;
}

/** An interpreter in a thread of its own. The deadline is kept here, where no script can hold it up. */
export async function openSandbox(): Promise<Sandbox> {
  const { port1: port, port2 } = new MessageChannel();
  const signals = new Int32Array(new SharedArrayBuffer(8));
  const workerData: WorkerSetup = { port: port2, signals };
  const worker = startWorker('script', { workerData, transferList: [port2] });
  await once(worker, 'message');
  worker.unref();
  // A worker that dies stops replying, which the deadline reports.
  worker.on('error', () => {});

  // Waits are counted, not timed, so that a laptop that sleeps in the middle of a run does not fail it.
  function awaitReply<T>(): Reply<T> {
    for (let idleWaits = 0; idleWaits < LIMITS.scriptSeconds * WAITS_A_SECOND; idleWaits++) {
      if (Atomics.wait(signals, REPLIED, 0, 1000 / WAITS_A_SECOND) !== 'timed-out') {
        const received = receiveMessageOnPort(port);
        if (received) return received.message;
        // The wake-up for the last reply came late.
        continue;
      }
      if (Atomics.exchange(signals, PROGRESS, 0) > 0) idleWaits = 0;
    }
    return { fault: { kind: 'time', message: '', stack: '' } };
  }

  let ending: Reply<never> | undefined;
  function close(): void {
    ending ??= { fault: { kind: 'threw', message: 'the scripts were closed', stack: '' } };
    port.close();
    void worker.terminate();
  }

  function ask<T>(request: ScriptOrder): Reply<T> {
    if (ending) return ending;
    Atomics.store(signals, REPLIED, 0);
    port.postMessage(request);
    const reply = awaitReply<T>();
    if ('fault' in reply) {
      ending = reply;
      close();
    }
    return reply;
  }

  return { ask, close };
}
