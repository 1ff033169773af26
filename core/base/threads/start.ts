import { extname } from 'node:path';
import { Worker, type WorkerOptions } from 'node:worker_threads';

const EXTENSION = extname(import.meta.url);
/** A build puts every module in one folder. */
const WORKERS = EXTENSION === '.ts' ? '../../app/workers' : '.';

/** Starts `core/app/workers/NAME-worker`. */
export const startWorker = (name: string, options?: WorkerOptions): Worker =>
  new Worker(new URL(`${WORKERS}/${name}-worker${EXTENSION}`, import.meta.url), options);
