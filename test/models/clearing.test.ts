import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bureau } from '../bureau.ts';

const sample = (source) => ({ source, path: join(import.meta.dirname, `../../assets/samples/clearing/${source}.csv`) });

test('the clearing samples show each kind of break, in dollars', async () => {
  const { call } = bureau();
  const { matchers, warnings } = await call('runs.reconcile', {
    model: 'clearing',
    files: ['desk', 'statement'].map(sample),
  });
  expect([matchers[0].counts.reconciled, warnings]).toEqual([6, []]);
  expect((await call('breaks.list', {})).items.map(({ status, impact }) => [status, impact])).toEqual([
    ['unmatched_internal', '232182.78'],
    ['unmatched_external', '83456.77'],
    ['lots_break', '-36442.87'],
    ['price_break', '1350.00'],
    ['commission_break', '6.25'],
    ['fees_break', '1.52'],
  ]);
  expect((await call('audit.verify', {})).problems).toEqual([]);
});

test('a product of unknown size is matched with no dollars, and a line on both sides is invalid', async () => {
  const { call, file } = bureau();
  const desk = file('desk.csv', [
    'date,product,contract,side,lots,price,commission,fees',
    '2026-11-16,07,F27,S,-2,50,1,1',
  ]);
  const statement = file('statement.csv', [
    'date,product,contract,buy,sell,price,commission,fees',
    '2026-11-16,07,202701,0,2,51,1,1',
    '2026-11-16,07,202702,1,1,51,1,1',
  ]);
  await call('runs.reconcile', {
    model: 'clearing',
    files: Object.entries({ desk, statement }).map(([source, path]) => ({ source, path })),
  });
  const found = (await call('breaks.list', {})).items.map(({ status, impact }) => [status, impact]);
  expect(found.sort()).toEqual([
    ['invalid', null],
    ['price_break', null],
  ]);
});

test.each([
  ['J7', 'does not say its decade; write the month as J27 or J37'],
  ['NGK27', 'give just the month, as K27'],
  ['Q3', 'is not a month, quarter, season or year'],
  ['JAN7', 'is not a month, quarter, season or year'],
])('the contract %s is invalid, and its row says why', async (contract, why) => {
  const { call, file, path } = bureau();
  const desk = file('desk.csv', [
    'date,product,contract,side,lots,price,commission,fees',
    `2026-11-16,NG,${contract},B,2,3,1,1`,
  ]);
  const { run } = await call('runs.reconcile', {
    model: 'clearing',
    files: [{ source: 'desk', path: desk }, sample('statement')],
  });
  await call('runs.export', { run, out: path('out') });
  expect(readFileSync(path('out/exceptions.csv'), 'utf8')).toContain(why);
});
