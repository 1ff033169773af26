import { extname } from 'node:path';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts `core/app/workers/NAME-worker`, which lies beside this module both as source and when bundled. */
export const startWorker = (name: string, options?: WorkerOptions): Worker =>
  new Worker(new URL(`./${name}-worker${extname(import.meta.url)}`, import.meta.url), options);
