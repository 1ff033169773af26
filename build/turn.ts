import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { codeOf } from '../core/base/problem.ts';

const MS_BETWEEN_TRIES = 200;

function isAbandoned(lock: string): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(Number(readFileSync(lock, 'utf8')), 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

function take(lock: string): boolean {
  if (isAbandoned(lock)) rmSync(lock, { force: true });
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** Runs `work` while no other process holds the lock file. */
export function inTurn(lock: string, work: () => void): void {
  while (!take(lock)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, MS_BETWEEN_TRIES);
  try {
    work();
  } finally {
    rmSync(lock, { force: true });
  }
}
