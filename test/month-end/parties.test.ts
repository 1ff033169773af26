import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { deal, dealsDesk } from './desk.ts';

const said = (words) => expect.stringContaining(words);

test('deals calculated after a run replace its figure, unless that is for part of the month', async () => {
  const desk = dealsDesk();
  await desk.invoice([deal(1, 'ALDER', 10), deal(2, 'BIRCH', 10)], 'ALDER', 250);
  await desk.net([deal(1, 'ALDER', 10), deal(2, 'BIRCH', 20)]);
  await desk.net([deal(1, 'ALDER', 10), deal(2, 'BIRCH', 30)], { period: '2026-03-01..2026-03-10' });
  expect(await desk.accruals()).toMatchObject({ total: '730.00', gaps: 0 });
});

test('a deal that goes to another counterparty counts once, and one that is left out is named', async () => {
  const desk = dealsDesk();
  await desk.net([deal(1, 'ALDR', 10), deal(2, 'BIRCH', 20), deal(3, 'BIRCH', 1)]);
  await desk.net([deal(1, 'ALDER', 10), deal(2, 'ALDER', 20)]);
  expect(await desk.total()).toBe('744.00');
  expect(await desk.warnings()).toContainEqual(said('BIRCH is from calculation 1'));
  await desk.net([deal(1, 'ALDER', 10), deal(2, 'ALDER', 20), deal(3, 'BIRCH', 1, 0)]);
  expect(await desk.total()).toBe('720.00');
});

test('an invoice with no deals, deals by day, and a party that is missing a month later are named', async () => {
  const desk = dealsDesk();
  await desk.net([deal(1, 'ALDER', 10)], { by: 'day' });
  expect(await desk.warnings()).toContainEqual(said('Calculate them by month'));
  await desk.invoice([deal(1, 'ALDER', 10)], 'CEDAR', 250);
  expect(await desk.warnings()).toEqual([said('invoice of CEDAR has no deals'), said("PJM's energy")]);
  await desk.journal();
  expect(await desk.warnings('2026-04')).toContainEqual(said('2026-04 has no figure for ALDER, CEDAR'));
});

test('an item that a later calculation lacks is named, until it is calculated as nothing', async () => {
  const desk = dealsDesk();
  await desk.calculate({ 1100: 10, 1101: 10 });
  await desk.calculate({ 1101: 10 });
  expect(await desk.warnings()).toEqual([said('$310.00 of 1100 is from an earlier calculation')]);
  const rates = ['charge_code,start,end,rate,per,quantity', '1100,2026-03-01,2026-03-31,10,DAY,0'];
  const files = [{ source: 'rates', path: desk.file('none.csv', rates) }];
  await desk.call('calculations.calculate', { model: 'pjm', files, period: '2026-03', by: 'day' });
  expect(await desk.total()).toBe('310.00');
});

test("a party's accrual goes to its own accounts, and the next journal moves what was accrued", async () => {
  const desk = dealsDesk();
  await desk.net([deal(1, 'ALDER', 10), deal(2, 'BIRCH', 20)]);
  const rows = await desk.journal();
  await desk.accounts({
    partyAccounts: [
      ['other', '5200'],
      ['Alder', '5210'],
    ],
    partyPayables: [['OTHER', '2200']],
  });
  expect(await desk.warnings()).toEqual([]);
  rows.push(...(await desk.journal()));
  const march = rows.filter((row) => row.GL_PERIOD === '2026-03');
  const balances = [...Map.groupBy(march, (row) => row.GL_ACCOUNT)].map(([account, own]) => [
    account,
    own.reduce((sum, row) => sum + Number(row.DEBIT) - Number(row.CREDIT), 0),
  ]);
  expect(Object.fromEntries(balances)).toEqual({ 5020: 0, 2100: 0, 5210: 240, 5200: 480, 2200: -720 });
  expect((await refusalOf(desk.accounts({ partyAccounts: [['pjm', '1']] }))).cause).toContain('must not be PJM');
});

test('days that were calculated from no rows are named, until a later calculation replaces them', async () => {
  const desk = dealsDesk();
  const files = [desk.rates({ 1100: 10 }, '2026-03-01', '2026-03-20')];
  await desk.call('calculations.calculate', { model: 'pjm', files, period: '2026-03', by: 'day' });
  expect(await desk.warnings()).toContainEqual(said('In calculation 1, rates has no row for 1100 DAY on 2026-03-21'));
  await desk.calculate({ 1100: 10 });
  expect(await desk.warnings()).toEqual([]);
});
