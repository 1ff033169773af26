import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dayOfIso, isoDate } from '../../core/base/values/days.ts';
import { measure, median, report, TIEOUT, type Sample } from './measure.ts';

const HEADER = 'trade_id,delivery_date,hour_ending,product_code,counterparty_id,delivery_point,volume_mwh,price_usd';
const SENDERS = 39;
const ROUNDS = 5;

/** A year of business days, each with a book and every sender's confirm. */
function fill(folder: string, days: number): void {
  mkdirSync(folder);
  for (let day = 0; day < days; day++) {
    const date = isoDate(dayOfIso('2025-01-01') + day);
    const lines = Array.from(
      { length: SENDERS },
      (_, n) => `TRD-${1e7 + day * 100 + n},${date},8,PWR-DA,CP${n},HUB,10,30`,
    );
    writeFileSync(join(folder, `book_${date}.csv`), [HEADER, ...lines].join('\n'));
    lines.forEach((line, n) => writeFileSync(join(folder, `confirms_${n}_${date}.csv`), `${HEADER}\n${line}`));
  }
}

/** A sweep with nothing new among 10,000 files, beside `tieout runs` on the same workspace. */
export function inbox(sized: (usual: number) => number): void {
  const folder = mkdtempSync(join(tmpdir(), 'tieout-bench-'));
  const tieout = (command: string): Sample =>
    measure(folder, TIEOUT, '--workspace', 'bench.tieout', '--json', ...command.split(' '));
  const takenBy = ({ output }: Sample): number => JSON.parse(output).taken.length;
  try {
    fill(join(folder, 'in'), sized(250));
    tieout('inbox add book --folder in --match book_{date}.csv --model trades --source internal');
    tieout('inbox add confirms --folder in --match confirms_*_{date}.csv --model trades --source external');
    const first = tieout('inbox run --settle 0');
    report('inbox', 'first', [first], `${takenBy(first)} files taken`);
    const rounds = Array.from({ length: ROUNDS }, () => [tieout('inbox run'), tieout('runs')]);
    const [sweeps, listings] = [0, 1].map((place) => rounds.map((round) => round[place]));
    if (sweeps.some((sweep) => takenBy(sweep) > 0)) throw new Error('A file was taken twice.');
    const [ours, theirs] = [sweeps, listings].map((samples) => median(samples.map(({ seconds }) => seconds)));
    report('inbox', 'again', sweeps, 'nothing new');
    report('inbox', 'runs', listings, `A sweep takes ${(ours / theirs).toFixed(2)} times as long`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
