import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Desk, ROOT } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

const DATE = ['--date', '2026-12-03'];
const sample = (name: string) => join(ROOT, 'assets/samples/checkout', name);

test('one counterparty is agreed and another disputed by keyboard, and terms are set in the editor', async () => {
  desk.cli('reconcile', 'checkout', `deals=${sample('deals.csv')}`, `invoice=${sample('invoices.csv')}`, ...DATE);
  const page = await desk.open();
  const row = (name: string) => page.getByRole('row', { name: new RegExp(`^${name}`) });
  const press = (keys: string) => page.keyboard.press(keys);
  await desk.go('Checkout');
  await row('BIRCH Awaiting an invoice').waitFor();
  await desk.choose(sample('birch.csv'));
  await press('i');
  await row('BIRCH Ready to agree').waitFor();

  await press('ArrowDown');
  await press('ArrowDown');
  await press('Enter');
  await row('B01').waitFor();
  await press('a');
  await page.getByText('We pay BIRCH $478,620.00').waitFor();
  await press('Control+Enter');
  await page.getByText('Agreed, and payable').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await desk.choose(desk.path('birch.pdf'));
  await press('s');
  await page.getByText('Saved birch.pdf').waitFor();
  expect(readFileSync(desk.path('birch.pdf'), 'latin1')).toMatch(/^%PDF/);

  await press('Escape');
  await row('BIRCH Agreed').waitFor();
  await row('ALDER Differing').press('Enter');
  await row('A02').waitFor();
  await desk.choose(desk.path('alder.zip'));
  await press('d');
  await page.getByText('$41,800.00, on 1 item').waitFor();
  await press('Control+Enter');
  await page.getByText('Undisputed, and payable$454,047.50').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await desk.go('Models');
  await page.getByLabel('Model', { exact: true }).selectOption('checkout');
  await page.getByRole('tab', { name: 'Calculation' }).click();
  await desk.button('Netting').click();
  await desk.button("Add a counterparty's terms").click();
  await desk.answer('Alder');
  await page.getByRole('group', { name: 'Alder' }).getByLabel('Due on day').selectOption('25');
  await press('Control+s');
  await desk.answer('Their terms');
  desk.cli('reconcile', 'checkout', '--add', ...DATE);
  expect(desk.cli('checkout', 'list')).toMatch(/ALDER.*2026-12-28/);
  expect(desk.errors).toEqual([]);
});
