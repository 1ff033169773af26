import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { birchInvoice } from '../pdf/print.ts';
import { Desk, ROOT } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

const sample = (name: string) => join(ROOT, 'assets/samples/checkout', name);

test('a PDF invoice is corrected and confirmed beside its page, and its line is shown there', async () => {
  writeFileSync(desk.path('birch.pdf'), await birchInvoice('November 2026', '478,720.00'));
  desk.cli('reconcile', 'checkout', `deals=${sample('deals.csv')}`, `invoice=${sample('invoices.csv')}`);
  const page = await desk.open();
  const inkOnPage = async () => {
    const canvas = page.getByRole('img', { name: 'Page 1' }).locator('canvas');
    return canvas.evaluate((drawn) =>
      drawn
        .getContext('2d')
        .getImageData(0, 0, drawn.width, drawn.height)
        .data.some((level, at, all) => at % 4 === 0 && level < 100 && all[at + 3] === 255),
    );
  };
  await desk.go('Checkout');
  await page.getByRole('row', { name: /^BIRCH Awaiting an invoice/ }).waitFor();
  await desk.choose(desk.path('birch.pdf'));
  await page.keyboard.press('i');

  await page.getByText('a gap of 100.00').waitFor();
  await expect.poll(inkOnPage).toBe(true);
  await page.getByLabel('Name of the column Your ref').fill('deal_id');
  await page.getByLabel('Name of the column Charge').fill('amount');
  await page.getByLabel('Counterparty, typed').fill('Birch');
  await page.getByLabel('Remember as the layout of').fill('Birch Gas');
  await page.getByLabel('Why these lines are right').focus();
  await desk.answer('They confirm that the total is mistyped');
  await page.getByRole('row', { name: /^BIRCH Ready to agree/ }).waitFor();

  await desk.button('Show').click();
  await desk.button(/^Reconciled/).click();
  await page.getByRole('gridcell', { name: 'B01' }).first().dblclick();
  await page.locator('pre[data-line="page 1, line 4"]').waitFor();
  await expect.poll(inkOnPage).toBe(true);
  expect(desk.errors).toEqual([]);
});
