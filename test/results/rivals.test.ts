import { expect, test } from 'vitest';
import { bureau } from '../bureau.ts';

const cash = {
  name: 'cash',
  master: 'invoices',
  sources: {
    invoices: {
      id: 'id',
      fields: { id: { type: 'code', optional: true }, party: { type: 'code' }, amount: { type: 'decimal' } },
    },
    bank: { like: 'invoices' },
  },
  matchers: [
    {
      source: 'bank',
      passes: [{ whenSeveral: 'subset', sum: 'amount', rules: [{ function: 'exact_match', master: ['party'] }] }],
      compare: [{ name: 'amount', master: 'amount' }],
      impact: ['amount'],
    },
  ],
};

function desk() {
  const { call, file } = bureau();
  const model = file('cash.json', JSON.stringify(cash));
  const reconcile = (date, sides) =>
    call('runs.reconcile', {
      model,
      date,
      files: Object.entries(sides).map(([source, rows]) => ({
        source,
        path: file(`${source}.csv`, ['id,party,amount', ...rows]),
      })),
    });
  const open = async () => (await call('breaks.list', {})).items.map(({ impact }) => Number(impact));
  return { call, reconcile, open };
}

test('rival sets of several dates are listed for each of their rows, and one is matched by hand', async () => {
  const { call, reconcile, open } = desk();
  await reconcile('2026-06-01', { invoices: ['A,X,10', 'B,X,5'], bank: [] });
  const { run } = await reconcile('2026-06-02', { invoices: ['C,X,20', 'D,X,25'], bank: [',X,30'] });
  const rivals = async (line) => (await call('results.rivals', { run, matcher: 'bank', line })).sets;
  for (const line of [0, 1, 2]) {
    const names = (await rivals(line)).map(({ rows }) =>
      rows
        .map(({ name }) => name)
        .sort()
        .join(' '),
    );
    expect(names.sort()).toEqual(['A C bank.csv:2', 'B D bank.csv:2']);
  }
  const [first] = await rivals(0);
  expect(first.total).toBe('30');
  await call('breaks.match', { breaks: { ids: first.breaks }, reason: 'As the remittance says' });
  expect(await open()).toEqual([-25, -5]);
  expect((await rivals(0)).map(({ breaks }) => breaks)).toEqual([null, null]);
});

test('equal rows with no id are breaks of their own, which a later payment clears', async () => {
  const { call, reconcile, open } = desk();
  await reconcile('2026-06-01', { invoices: [',X,10', ',X,10', ',X,7'], bank: [] });
  expect(await open()).toEqual([-10, -10, -7]);
  await reconcile('2026-06-02', { invoices: [',X,100'], bank: [',X,120'] });
  expect(await open()).toEqual([-7]);
  expect((await call('audit.verify', {})).problems).toEqual([]);
});

test('a run that gave up says so, and verifies', async () => {
  const { call, reconcile } = desk();
  const invoices = Array.from({ length: 300 }, (_, at) => `,X,${2 * ((at * at * 7919) % 1_000_003)}`);
  const { warnings } = await reconcile('2026-06-01', { invoices, bank: [',X,5000001'] });
  expect(warnings).toEqual([expect.stringContaining('gave up on 301 rows')]);
  expect((await call('audit.verify', {})).problems).toEqual([]);
});
