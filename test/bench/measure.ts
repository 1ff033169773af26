import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export interface Sample {
  seconds: number;
  megabytes: number;
  output: string;
}

export const TIEOUT = join(import.meta.dirname, '../../build/tieout.cjs');

const REPORT_MEMORY = join(import.meta.dirname, 'report-memory.cjs');

/** One whole Node process, from its start to its exit. */
export function measure(folder: string, ...args: string[]): Sample {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', REPORT_MEMORY, ...args], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${output[2]}`);
  return { seconds, megabytes: Number(output[3]) / 1024, output: output[1] ?? '' };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export function report(job: string, who: string, samples: Sample[], note = ''): void {
  const seconds = median(samples.map((sample) => sample.seconds)).toFixed(2);
  const megabytes = median(samples.map((sample) => sample.megabytes)).toFixed(0);
  console.log(
    `${job.padEnd(14)}${who.padEnd(8)}${seconds.padStart(7)} s${megabytes.padStart(7)} MB  ${note}`.trimEnd(),
  );
}
