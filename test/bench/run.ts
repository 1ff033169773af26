import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { JOBS, type Job } from './jobs.ts';
import { measure, median, report, TIEOUT, type Sample } from './measure.ts';
import { inbox } from './inbox.ts';
import { WINDOW_JOBS } from './window.ts';
import { year } from './year.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' }, runs: { type: 'string', default: '3' } },
});
const sized = (usual: number): number => Math.round(usual * Number(values.scale));

function countsOf({ output }: Sample): Record<string, number> {
  const answer = JSON.parse(output);
  return answer.matchers?.[0].counts ?? answer;
}

function measureCommands(folder: string, commands: string): Sample {
  return commands
    .split('; ')
    .map((command) => measure(folder, TIEOUT, '--workspace', 'bench.tieout', '--json', ...command.split(' ')))
    .reduce((before, last) => ({
      output: last.output,
      seconds: before.seconds + last.seconds,
      megabytes: Math.max(before.megabytes, last.megabytes),
    }));
}

async function compare(name: string, job: Job, folder: string): Promise<void> {
  await job.prepare(folder, sized);
  const peer = name === 'small' ? ['-e', '0'] : job.hasPeer && [join(import.meta.dirname, 'duckdb.ts'), name];
  const [ours, theirs]: Sample[][] = [[], []];
  for (let run = 0; run < Number(values.runs); run++) {
    rmSync(join(folder, 'bench.tieout'), { force: true });
    if (job.startsFrom) copyFileSync(join(folder, job.startsFrom), join(folder, 'bench.tieout'));
    ours.push(measureCommands(folder, job.command));
    if (peer) theirs.push(measure(folder, ...peer));
  }
  const counts = countsOf(ours[0]);
  const found = Object.entries(counts).filter(([, count]) => typeof count === 'number' && count > 0);
  report(name, 'tieout', ours, found.map(([status, count]) => `${count} ${status}`).join(', '));
  if (!peer) return;
  const ratio = median(ours.map(({ seconds }) => seconds)) / median(theirs.map(({ seconds }) => seconds));
  report(name, job.hasPeer ? 'duckdb' : 'node', theirs, `Tieout takes ${ratio.toFixed(2)} times as long`);
  if (
    job.hasPeer &&
    Object.entries(JSON.parse(theirs[0].output).figures).some(([name, figure]) => String(counts[name]) !== figure)
  ) {
    throw new Error(`The answers differ. DuckDB's is ${theirs[0].output}`);
  }
}

const OWN_JOBS: Record<string, (share: typeof sized) => unknown> = { ...WINDOW_JOBS, inbox, year };
const names = [...Object.keys(JOBS), ...Object.keys(OWN_JOBS)];
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) throw new Error(`There is no job "${unknown}". The jobs are: ${names.join(', ')}.`);

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}; medians of ${values.runs}`,
);
for (const name of positionals.length > 0 ? positionals : names) {
  if (Object.hasOwn(OWN_JOBS, name)) {
    await OWN_JOBS[name](sized);
    continue;
  }
  const folder = mkdtempSync(join(tmpdir(), 'tieout-bench-'));
  try {
    await compare(name, JOBS[name], folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
