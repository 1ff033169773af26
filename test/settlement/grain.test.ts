import { expect, test } from 'vitest';
import { billOf, ENERGY, reportOf, sample, settlementDesk } from './desk.ts';

const inputs = { schedule: sample('schedule'), meter: sample('meter') };
const CHARGES = 'operating_day,charge_code,amount';
const AMOUNTS = { 1200: '88000', 1205: '840', 1210: '4800', 1215: '40', 1220: '1200', 1225: '10' };
const linesOf = (amounts) => Object.entries(amounts).map(([code, amount]) => `${code},,Item,,${amount}`);
const hour18 = (amount, version = 1) => `06/15/2026 18,06/15/2026 22,${amount},${version}`;

async function pjmDesk() {
  const desk = settlementDesk();
  await desk.prices(sample('prices-da'), sample('prices-rt'));
  return desk;
}

const keysOf = async (desk) => (await desk.call('breaks.list', {})).items.map(({ key }) => key);

test('a monthly line is one pair, with a cent of tolerance for each hour', async () => {
  const desk = await pjmDesk();
  const lines = [...linesOf({ ...AMOUNTS, 1200: '88007.20', 1205: '847.21', 1100: '-50' }), '1205,A,Item,04/01/2026,3'];
  const run = await desk.reconcile('pjm', { ...inputs, iso: billOf(lines) });
  expect(run.counts).toEqual({ reconciled: 5, excluded: 2, amount_break: 1 });
  expect(run.exceptions).toMatchObject([{ impact: '7.21', reason: 'amount differs by more than 7.2' }]);
  expect(run.coverage).toEqual({ checked: '94904.41', unchecked: '53.00' });
  expect(await keysOf(desk)).toEqual([
    { charge_code: '1205', operating_day: '2026-06-01', hour_ending: null, grain: 'month' },
  ]);
  const lineage = desk.records('out/lineage.csv').filter(({ source }) => source === 'meter');
  expect(lineage.map(({ status }) => status)).toEqual(Array(24).fill('calculated'));

  const first = await desk.reconcile('pjm', { ...inputs, iso: [CHARGES, '2026-06-01,1205,0'] }, { date: '2026-07-09' });
  expect([first.counts.reconciled, (await keysOf(desk)).length]).toEqual([1, 1]);
  await desk.reconcile('pjm', { ...inputs, iso: billOf(linesOf(AMOUNTS)) }, { date: '2026-07-10' });
  expect([await keysOf(desk), await desk.failures()]).toEqual([[], []]);
});

test('reports: the highest version stands, intervals add up, and a bill is not added to them', async () => {
  const desk = await pjmDesk();
  const counts = async (iso, more?) => (await desk.reconcile('pjm', { ...inputs, iso }, more)).counts;
  // 23 hours of zero, and the five codes that no report mentions.
  expect(await counts([reportOf([hour18(840, 10)]), reportOf([hour18(900, 9)])])).toEqual({
    reconciled: 1,
    superseded: 1,
    excluded: 28,
  });
  const intervals = ['06/15/2026 17:05,06/15/2026 21:05,800,1', '06/15/2026 18:00,06/15/2026 22:00,40,2'];
  expect(await counts(reportOf(intervals, 'Interval'))).toEqual({ reconciled: 1, excluded: 28 });
  expect(await counts([reportOf([hour18(840)]), billOf(linesOf(AMOUNTS))])).toMatchObject({
    reconciled: 6,
    duplicate: 1,
  });
  expect(await counts([reportOf([hour18(1)]), billOf(linesOf(AMOUNTS))])).toEqual({ reconciled: 6, superseded: 1 });
  const cut = await counts([reportOf([hour18(840)]), billOf(linesOf(AMOUNTS))], { period: '2026-06-15' });
  expect(cut).toEqual({ reconciled: 1, excluded: 34 });
  expect(await counts(billOf(linesOf({ 1200: 88000 })))).toEqual({ reconciled: 1, unmatched_internal: 5 });
  expect(await desk.failures()).toEqual([]);
});

test('a later month-to-date bill replaces an earlier one, day by day', async () => {
  const desk = await pjmDesk();
  const toDate = (last, days, amounts) => [
    'Month-to-Date Bill',
    'Customer Account:,Desk',
    `Start Date:,06/15/2026,End Date:,${last}`,
    `CHARGES,ADJ,BILLING LINE ITEM NAME,SOURCE BILLING PERIOD START,Total ($),${days}`,
    `1200,,Item,,${amounts}`,
    'End of Report',
  ];
  const iso = [
    toDate('06/15/2026', '06/15/2026', '5,5'),
    toDate('06/16/2026', '06/15/2026,06/16/2026', '88000,88000,0'),
  ];
  expect((await desk.reconcile('pjm', { ...inputs, iso })).counts).toEqual({
    reconciled: 2,
    superseded: 1,
    excluded: 5,
    unmatched_internal: 5,
  });
  expect(await desk.failures()).toEqual([]);
});

test('a gap is a missing value, with its cause', async () => {
  const desk = await pjmDesk();
  const run = await desk.reconcile('pjm', {
    schedule: [ENERGY, '2026-06-15,18,,PECO,,LOAD,1'],
    iso: reportOf([hour18(5)]),
  });
  expect(run.exceptions).toMatchObject([{ match_status: 'missing_value', reason: 'meter has no row for PECO LOAD' }]);
});

test('the statement model sets a monthly bill against the month, and takes the latest version', async () => {
  const desk = settlementDesk();
  const expected = [CHARGES, '2026-06-02,1205,800', '2026-06-15,1205,40', '2026-06-15,1200,7', '2026-06-16,1200,1'];
  const run = await desk.reconcile('statement', { expected, iso: billOf(linesOf({ 1205: 840, 1200: 9 })) });
  expect(run.counts).toEqual({ reconciled: 1, amount_break: 1 });
  expect(run.exceptions.map((row) => row.expected_operating_day)).toEqual(['2026-06-15', '2026-06-16']);
  expect(Object.keys(run.exceptions[0]).join()).not.toMatch(/grain|version|billed/);
  expect(await keysOf(desk)).toEqual([{ operating_day: '2026-06-01', charge_code: '1200', grain: 'month' }]);
  const iso = [reportOf([hour18(30)]), reportOf([hour18(35, 2), '06/15/2026 19,06/15/2026 23,5,1'])];
  const daily = await desk.reconcile('statement', { expected: [CHARGES, '2026-06-15,1205,40'], iso });
  expect([daily.counts, await desk.failures()]).toEqual([{ reconciled: 1, superseded: 1 }, []]);
});

test('lines with no detail are compared with the sum of the items that no line names', async () => {
  const desk = settlementDesk();
  const fields = {
    party: { type: 'code' },
    month: { type: 'date' },
    deal: { type: 'code', optional: true },
    amount: { type: 'decimal' },
    grain: { type: 'text', constant: '', optional: true },
  };
  const matcher = {
    source: 'invoice',
    passes: [{ whenSeveral: 'sum', rules: [{ function: 'exact_match', master: ['party', 'month', 'deal'] }] }],
    compare: [{ name: 'amount', master: 'amount' }],
    impact: ['amount'],
    grain: { line: ['party'], day: 'month', detail: 'deal', into: 'grain', usually: 'month' },
  };
  const model = {
    name: 'deals',
    master: 'ours',
    sources: { ours: { fields }, invoice: { fields } },
    matchers: [matcher],
  };
  const run = await desk.reconcile(desk.file('deals.json', JSON.stringify(model)), {
    ours: [
      'party,month,deal,amount',
      'A,2026-06-01,1,10',
      'A,2026-06-01,2,20',
      'A,2026-06-01,3,30',
      'B,2026-06-01,4,1',
    ],
    invoice: ['party,month,deal,amount', 'A,2026-06-30,1,10', 'A,2026-06-15,,52'],
  });
  expect(run.counts).toEqual({ reconciled: 1, amount_break: 1, unmatched_internal: 1 });
  expect(await keysOf(desk)).toContainEqual({ party: 'A', month: '2026-06-01', deal: null });
  expect(await desk.failures()).toEqual([]);
});
