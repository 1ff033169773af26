import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MONTHLY_HEADER, monthlyModel } from '../breaks/monthly.ts';
import { Desk } from './harness.ts';

const DAY = '2026-06-15';

test('a package asks whom it is for and rests on the figures shown, and a saved fix is run on a reopened date', async () => {
  await using desk = new Desk();
  desk.file('monthly.json', [JSON.stringify(monthlyModel({ matcher: { counterparty: undefined } }))]);
  desk.file('ours.csv', [MONTHLY_HEADER, 'ALDER,BUY,100,10', 'BASALT,BUY,200,10', 'CORVUS,SELL,3,10']);
  function run(price: number) {
    desk.file('theirs.csv', [MONTHLY_HEADER, `ALDER,BUY,100,${price}`, 'BASALT,BUY,200,11', 'CORVUS,SOLD,3,10']);
    desk.cli('reconcile', 'monthly.json', 'ours=ours.csv', 'theirs=theirs.csv', '--date', DAY);
  }
  run(15);
  const page = await desk.open();
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const panel = page.getByRole('complementary', { name: 'Details' });
  const submit = dialog.locator('button[type=submit]');
  async function find(words: string, rows: number, expected: string) {
    await page.getByRole('searchbox').fill(words);
    await page.getByText(`${rows} of 4 rows`).waitFor();
    await panel.getByText(expected).first().waitFor();
    await keyboard.press('Enter');
  }
  async function close() {
    await keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
  }
  async function packFor(party: string) {
    await keyboard.press('p');
    await dialog.getByLabel('Whom are these rows for?').fill(party);
  }
  await desk.go('Breaks');
  await desk.choose(desk.path('claim.zip'));

  await find('BUY', 2, '+$500.00');
  await desk.pressAtOnce('Control+a', 'p');
  await dialog.getByText(/The rows differ in firm/).waitFor();
  expect(await submit.isDisabled()).toBe(true);
  await keyboard.type('Alder');
  await dialog.getByText(/several counterparties/).waitFor();
  expect(await submit.isDisabled()).toBe(true);
  await close();
  await keyboard.press('Escape');

  await find('ALDER', 1, '+$500.00');
  await packFor('Alder');
  await submit.and(page.locator(':enabled')).waitFor();
  run(16);
  await keyboard.press('Control+Enter');
  await dialog.getByText('The figures changed').waitFor();
  await dialog.getByText('$600.00, on 1 item').waitFor();
  expect(existsSync(desk.path('claim.zip'))).toBe(false);
  await desk.answer('');
  await panel.getByText('Disputed', { exact: true }).first().waitFor();

  await keyboard.press('r');
  await panel.getByText('Open', { exact: true }).first().waitFor();
  await packFor('Alder');
  await desk.answer('');
  await page.getByRole('gridcell').getByText('Disputed').waitFor();

  const signOff = { model: 'monthly', date: DAY, reason: 'Reviewed' };
  await desk.call('breaks.signOff', signOff);
  await find('CORVUS', 2, 'SOLD');
  await keyboard.press('Shift+F');
  await dialog.getByText(/Signed off/).waitFor();
  await desk.answer('');
  await desk.call('breaks.signOff', { ...signOff, reopen: true });
  await keyboard.press('Shift+F');
  await desk.button(/^Run 1 date again/).waitFor();
  await desk.answer('');
  await page.getByText('2 breaks cleared.').waitFor();
  expect(desk.errors).toEqual([]);
});
