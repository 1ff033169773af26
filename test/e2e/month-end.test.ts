import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { billText } from '../ledger/bill-files.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

test('a month is accrued and closed, and its bill then shows the true-up', async () => {
  const rates = desk.file('rates.csv', [
    'charge_code,start,end,rate,per,quantity',
    '1200,2026-03-01,2026-03-31,10,DAY,1',
  ]);
  desk.cli('calculate', 'pjm', `rates=${rates}`, '--period', '2026-03', '--out', 'charges.csv');
  desk.cli('ledger', 'close', '2026-02', '--reason', 'Month-end');
  const page = await desk.open();
  await desk.go('Month-end');
  await page.getByText('$310.00 is in no journal').waitFor();
  await desk.choose(desk.path('accrual.csv'));
  await page.keyboard.press('a');
  await desk.button('Write journal A1, $310.00').click();
  await page.getByText('$310.00 is accrued').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(readFileSync(desk.path('accrual.csv'), 'utf8')).toContain('A1,2026-04,5010,,0.00,310.00');
  await page.keyboard.press('c');
  await desk.answer('Accrued');
  await page.getByText('with $310.00 accrued for it').waitFor();

  await desk.button("PJM's bill").click();
  const bill = desk.file('bill.csv', [billText('2026-03', '2026-04-07', [['1200', '', '', 325]])]);
  await desk.drop(page.getByText('Import PJM statements'), bill);
  await desk.button('Post +$325.00').click();
  await page.getByText('Imported bill.csv').waitFor();
  await desk.go('Month-end');
  await desk.button(/^True-up \+\$15\.00/).waitFor();
  expect(desk.errors).toEqual([]);
});
