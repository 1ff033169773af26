import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Core } from '../../core/app/execute.ts';
import { dayOfIso, isoDate } from '../../core/base/values/days.ts';
import { Desk } from '../e2e/harness.ts';
import { TRADE_FIELDS, tradeCells, writeLines } from './generate.ts';
import { measure, median, report, TIEOUT, type Sample } from './measure.ts';

const SPANS = { month: 21, year: 250 };
const ROUNDS = 3;

/** A trade's id, a piece of one, a counterparty, and text that is nowhere. */
const WORDS = ['TRD-00012345', '12345', 'CP7', 'nowhere'];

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

/** From the start of the app to the latest day's figures. */
async function secondsToToday(desk: Desk): Promise<number> {
  await desk.app?.close();
  const started = performance.now();
  await desk.open();
  // A locator looks again only after ever longer waits.
  await desk.page.waitForFunction(() => document.body.textContent.includes('Outstanding breaks'), null, {
    polling: 20,
    timeout: 0,
  });
  return (performance.now() - started) / 1000;
}

/** Searches, the first screen and a correction of the first date, after a month of daily runs and after a year. */
export async function year(sized: (usual: number) => number): Promise<void> {
  await using desk = new Desk();
  const { folder, workspace: workspacePath } = desk;
  const trades = sized(1000);
  const tieout = (command: string): Sample =>
    measure(folder, TIEOUT, '--workspace', workspacePath, '--json', ...command.split(' '));
  let day = 0;
  for (const [span, days] of Object.entries(SPANS)) {
    const core = new Core({ workspacePath, credentials: { user: 'analyst1' }, grants: 'any' });
    for (; day < days; day++) await core.call('runs.reconcile', { model: 'trades', ...filesOf(folder, day, trades) });
    core.close();
    const size = (statSync(workspacePath).size / 2 ** 20).toFixed(1);
    for (const word of WORDS) {
      const searches = Array.from({ length: ROUNDS }, () => tieout(`search ${word}`));
      const { runs, searched } = JSON.parse(searches[0].output);
      report(span, 'search', searches, `${word}, in ${runs.length} of ${searched} runs in ${size} MB`);
    }
    const starts = [];
    for (let round = 0; round < ROUNDS; round++) starts.push(await secondsToToday(desk));
    await desk.app.close();
    console.log(`${span.padEnd(14)}window  ${median(starts).toFixed(2).padStart(7)} s`);
    const { date } = filesOf(folder, 0, trades, days > SPANS.month ? 2 : 1);
    const correction = tieout(`reconcile trades internal=internal.csv external=external.csv --date ${date}`);
    report(span, 'correct', [correction], `${days - 1} later dates`);
  }
}
