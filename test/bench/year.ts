import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Core } from '../../core/app/execute.ts';
import { dayOfIso, isoDate } from '../../core/base/values/days.ts';
import { TRADE_FIELDS, tradeCells, writeLines } from './generate.ts';
import { measure, report, TIEOUT, type Sample } from './measure.ts';

const SPANS = { month: 21, year: 250 };
const ROUNDS = 3;

/** One business day's files. `extra` more trades make a corrected file. */
function filesOf(folder: string, day: number, trades: number, extra = 0) {
  const date = isoDate(dayOfIso('2025-01-01') + day);
  const files = (['internal', 'external'] as const).map((source) => {
    const path = join(folder, `${source}.csv`);
    writeLines(path, TRADE_FIELDS.join(), trades + extra, (n) => {
      const cells = tradeCells(day * trades + n, source, 'usual');
      return cells.length > 0
        ? cells
            .with(1, date)
            .with(4, `CP${n % 100}`)
            .with(5, `NODE-${Math.floor(n / 100)}`)
            .join()
        : '';
    });
    return { source, path };
  });
  return { date, files };
}

/** A search, Today's overview and a correction of the first date, after a month of daily runs and after a year. */
export async function year(sized: (usual: number) => number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'tieout-bench-'));
  const workspacePath = join(folder, 'bench.tieout');
  const trades = sized(1000);
  const tieout = (command: string): Sample =>
    measure(folder, TIEOUT, '--workspace', workspacePath, '--json', ...command.split(' '));
  async function inNewCore(work: (core: Core) => Promise<unknown>): Promise<Sample> {
    const started = performance.now();
    const core = new Core({ workspacePath, credentials: { user: 'analyst1' }, grants: 'any' });
    await work(core).finally(() => core.close());
    return {
      seconds: (performance.now() - started) / 1000,
      megabytes: process.memoryUsage.rss() / 2 ** 20,
      output: '',
    };
  }
  try {
    let day = 0;
    for (const [span, days] of Object.entries(SPANS)) {
      await inNewCore(async ({ call }) => {
        for (; day < days; day++) await call('runs.reconcile', { model: 'trades', ...filesOf(folder, day, trades) });
      });
      const searches = Array.from({ length: ROUNDS }, () => tieout('search CP7'));
      const size = (statSync(workspacePath).size / 2 ** 20).toFixed(1);
      report(span, 'search', searches, `${JSON.parse(searches[0].output).searched} runs in ${size} MB`);
      const overview = await inNewCore(({ call }) => call('today.overview', { model: 'trades' }));
      report(span, 'today', [overview], 'in this process');
      const { date } = filesOf(folder, 0, trades, days > SPANS.month ? 2 : 1);
      const correction = tieout(`reconcile trades internal=internal.csv external=external.csv --date ${date}`);
      report(span, 'correct', [correction], `${days - 1} later dates`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
