import { Core } from '../../core/app/execute.ts';
import { dayOfIso, isoDate } from '../../core/base/values/days.ts';
import { Desk } from '../e2e/harness.ts';
import * as generate from './generate.ts';

/** Jobs that time the real window: from the page's call to its answer, or to rows on the screen. */

type Sized = (usual: number) => number;

async function timed(job: string, step: string, work: () => Promise<unknown>, whole?: number): Promise<number> {
  const started = performance.now();
  await work();
  const seconds = (performance.now() - started) / 1000;
  const share = whole ? `  1/${Math.floor(whole / seconds)} of the run` : '';
  console.log(`${job.padEnd(14)}${step.padEnd(30)}${seconds.toFixed(3).padStart(8)} s${share}`);
  return seconds;
}

async function answer(desk: Desk, name: string, input: object) {
  const reply = await desk.call(name, input);
  if ('problem' in reply) throw new Error(reply.problem.cause);
  return reply.output;
}

async function showRows(desk: Desk, screen: string): Promise<void> {
  await desk.go(screen);
  await desk.page.locator('.ag-row [col-id] .badge').first().waitFor({ timeout: 0 });
}

async function views(sized: Sized): Promise<void> {
  await using desk = new Desk();
  generate.trades(desk.folder, sized(1e6));
  await desk.open();
  await desk.go('New run');
  await desk.drop(desk.button(/Files to reconcile/), desk.path('internal.csv'), desk.path('external.csv'));
  await desk.button(/^Run$/).click({ trial: true, timeout: 0 });
  const run = await timed('views', 'the run', async () => {
    await desk.button(/^Run$/).click();
    await desk.page.getByRole('heading', { name: 'Results' }).waitFor({ timeout: 0 });
  });
  await desk.open();
  await desk.page.getByText('Outstanding breaks').waitFor({ timeout: 0 });
  await timed('views', 'reopen, to rows on screen', () => showRows(desk, 'Results'), run);
  const page = (view: object, start = 0) =>
    answer(desk, 'results.page', { run: 1, matcher: 'external', view, start, count: 200 });
  const { columns } = await page({});
  const column = (name: string) => columns.find(({ id }) => id.includes(name)).id;
  const sort = [{ column: column('price_usd') }];
  const steps = {
    'sort by price': { sort },
    'sort by trade id': { sort: [{ column: column('trade_id') }] },
    'filter by counterparty': { filters: [{ column: column('counterparty'), test: 'is', values: ['CP007'] }] },
    'search every column': { search: 'TRD-0001234' },
  };
  for (const [step, view] of Object.entries(steps)) await timed('views', step, () => page(view), run);
  await timed('views', 'next page', () => page({ sort }, sized(500_000)), run);
}

async function approvals(sized: Sized): Promise<void> {
  await using desk = new Desk();
  generate.ledger(desk.folder, sized(1e6));
  const { held } = JSON.parse(desk.cli('ledger', 'import', 'settlements.csv', '--json'));
  await timed('approvals', `start, to ${held} held lines`, async () => {
    await desk.open();
    await showRows(desk, 'Approvals');
  });
  const view = {
    filters: [{ column: 'cycle', test: 'is', values: ['DA'] }],
    sort: [{ column: 'delta', absolute: true }],
  };
  const page = () => answer(desk, 'review.page', { view, start: 0, count: 200 });
  const { rows } = await answer(desk, 'review.page', { view: {}, start: 5000, count: 1 });
  await timed('approvals', 'filter and sort', page);
  await timed('approvals', "a line's chain", () => answer(desk, 'ledger.line', { id: Number(rows[0].cells[0]) }));
  const batch = { verb: 'approve', lines: { view } };
  await timed('approvals', "a batch's figures", () => answer(desk, 'review.preview', batch));
  const one = { verb: 'approve', lines: { ids: [Number(rows[0].cells[0])] }, reason: 'Checked' };
  await timed('approvals', 'approve one, to the new list', () => answer(desk, 'review.decide', one).then(page));
  await timed('approvals', 'approve the batch', () => answer(desk, 'review.decide', { ...batch, reason: 'Checked' }));
}

/** Each day has 2,000 trades of its own, and the day before's breaks are accepted. */
async function queue(sized: Sized): Promise<void> {
  await using desk = new Desk();
  const core = new Core({ workspacePath: desk.workspace, credentials: { user: 'analyst1' }, grants: 'any' });
  const sides = ['internal', 'external'] as const;
  const files = sides.map((source) => ({ source, path: desk.path(`${source}.csv`) }));
  const last = sized(250);
  for (let day = 1; day <= last; day++) {
    for (const { source, path } of files) {
      const line = (n: number) => generate.tradeCells(day * 2000 + n, source, 'usual').join();
      generate.writeLines(path, generate.TRADE_FIELDS.join(), 2000, line);
    }
    const ids = (await core.call('breaks.list', {})).items.map(({ id }) => id);
    if (day > 1) await core.call('breaks.set', { breaks: { ids }, state: 'accepted', reason: 'Agreed' });
    const run = () =>
      core.call('runs.reconcile', { model: 'trades', files, date: isoDate(dayOfIso('2026-01-01') + day) });
    if (day !== Math.ceil(last / 5) && day !== last) {
      await run();
      continue;
    }
    await timed('queue', `the run of day ${day}`, run);
    await timed('queue', `start, to the queue of day ${day}`, async () => {
      await desk.open();
      await showRows(desk, 'Breaks');
    });
    await timed('queue', `breaks list on day ${day}`, async () => desk.cli('breaks', 'list'));
  }
  core.close();
}

export const WINDOW_JOBS = { views, approvals, queue };
