import { expect, test } from 'vitest';
import { breakDesk, trade } from '../breaks/desk.ts';
import { refusalOf } from '../bureau.ts';

const DAY = '2026-06-02';
const ours = [1, 2, 3, 4, 5].map((n) => trade(n));
const dear = (n, price) => trade(n, { price });

/** Trade 1 is corrected, 2 gets worse, 3 stays wrong, 4 goes wrong, and their stray trade 6 is taken back. */
async function twoRuns() {
  const desk = breakDesk();
  await desk.run(DAY, ours, [dear(1, 31), dear(2, 32), dear(3, 33), trade(4), trade(5), trade(6)]);
  await desk.run(DAY, ours, [trade(5), dear(4, 34), dear(3, 33), dear(2, 37), trade(1)]);
  const page = (more = {}) =>
    desk.call('results.compare', { run: 2, against: 1, matcher: 'external', view: {}, start: 0, count: 50, ...more });
  return { ...desk, page };
}

const tallied = ({ tallies }) => tallies.map(({ change, count, dollars }) => [change, count, Number(dollars)]);

test('each exception of either run appeared, cleared, changed, was withdrawn or is unchanged', async () => {
  const page = await (await twoRuns()).page();
  expect(tallied(page)).toEqual([
    ['appeared', 1, 400],
    ['cleared', 1, -100],
    ['changed', 1, 500],
    ['withdrawn', 1, -3000],
  ]);
  expect(page.unchanged).toBe(1);
});

test('the other way round, the same dollars move back', async () => {
  const page = await (await twoRuns()).page({ run: 1, against: 2 });
  expect(tallied(page)).toEqual([
    ['appeared', 2, 3100],
    ['cleared', 1, -400],
    ['changed', 1, -500],
    ['withdrawn', 0, 0],
  ]);
});

test('a run differs from itself in nothing, and an unknown matcher is refused', async () => {
  const { page } = await twoRuns();
  expect(await page({ against: 2 })).toMatchObject({ all: 0, unchanged: 3 });
  expect((await refusalOf(page({ matcher: 'ice' }))).code).toBe('results.matcher');
});

test('an export of a comparison follows its view, and says what changed in the rows', async () => {
  const { call, path, read } = await twoRuns();
  await call('results.export', {
    run: 2,
    against: 1,
    matcher: 'external',
    view: { filters: [{ column: 'change', test: 'is', values: ['changed'] }] },
    columns: ['impact.before', 'impact.after', 'note'],
    out: path('changes.csv'),
  });
  expect(read('changes.csv')).toEqual([['200.00', '700.00', 'external price_usd 32 → 37']]);
});
