import { afterAll, expect, test } from 'vitest';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

const tab = (name: string) => desk.page.getByRole('tab', { name }).click();
const shows = (table: string, text: RegExp) =>
  expect.poll(() => desk.page.getByRole('table', { name: table }).innerText()).toMatch(text);

async function complete(typed: string, option: RegExp) {
  await desk.page.keyboard.type(typed);
  await desk.page.getByRole('option', { name: option, selected: true }).waitFor();
  await desk.page.keyboard.press('Tab');
}

test('a copy of pjm gains a table, a formula field and a charge, and then ties to the report', async () => {
  const meter = desk.file('meter.csv', ['operating_day,hour_ending,node,kind,mwh', '2026-11-17,18,PECO,LOAD,90']);
  const iso = desk.file('iso.csv', ['operating_day,hour_ending,charge_code,amount', '2026-11-17,18,1301,22.50']);
  desk.cli('reconcile', 'pjm', `meter=${meter}`, `iso=${iso}`);
  const page = await desk.open();
  const { keyboard } = page;
  await desk.go('Models');
  await page.getByLabel('Model', { exact: true }).selectOption('pjm');
  await page.getByRole('group', { name: 'amount' }).getByLabel('Field of expected').waitFor();
  await desk.button('New model').click();
  await page.getByRole('menuitem', { name: 'A copy of this one' }).click();
  await desk.answer('ours');

  await tab('Tables');
  await desk.button('Add a table').click();
  await desk.answer('fees');
  await desk.button('Add a key').click();
  await desk.answer('zone');
  await desk.app.evaluate(({ clipboard }) =>
    clipboard.writeText('Zone\tFrom\tFee\r\nPECO\t1-Oct-26\t$0.20\r\nBGE\t10/15/2026\t$0.30\r\n'),
  );
  await keyboard.press('Control+v');
  await page.getByText('Pasted 2 rows').waitFor();
  await page.locator('.ag-row[row-index="2"] [col-id="0"]').click();
  for (const cell of ['PECO', '11/13/2026', '', '0.25']) {
    await keyboard.type(cell);
    await keyboard.press('Tab');
  }
  await page.getByRole('gridcell', { name: '0.25' }).waitFor();

  await tab('Sources');
  await desk.button(/^meter$/).click();
  await desk.button('Add a field').click();
  await desk.answer('fee');
  await page.getByRole('group', { name: 'fee' }).getByLabel('Type').selectOption('decimal');
  await desk.button('Work out fee by a formula').click();
  await page.getByRole('textbox', { name: 'Formula of fee' }).click();
  await complete('look', /^LOOKUP/);
  await complete('fe', /^fees/);
  await keyboard.type(', node, day)');
  await page.locator('.formula-box').getByText('At character 20, there is no field "day"').waitFor();
  await expect.poll(() => page.locator('.formula-wrong').innerText()).toBe('day');
  for (let count = 0; count < 4; count++) await keyboard.press('Backspace');
  await complete('oper', /^operating_day/);
  await keyboard.type(')');
  await shows('Sample rows', /PECO\s+2026-11-17\s+0\.25/);

  await tab('Calculation');
  await desk.button('Add a charge').click();
  await desk.answer('Administration');
  const charge = page.getByRole('group', { name: 'Administration' });
  await charge.locator('.cm-focused').waitFor();
  await keyboard.type('1301');
  await charge.getByRole('combobox').selectOption('metered_load');
  await charge.getByRole('textbox', { name: 'Price' }).click();
  await keyboard.type('fee');
  await shows('Sample rows', /HE 18\s+90\s+0\.25/);
  await shows('Calculated lines that change', /1301\s+none\s+\$22\.50/);

  await keyboard.press('Control+s');
  await desk.answer('With administration');
  const { matchers } = JSON.parse(desk.cli('reconcile', 'ours', `meter=${meter}`, `iso=${iso}`, '--json'));
  expect(matchers[0].counts.reconciled).toBe(1);
  expect(desk.errors).toEqual([]);
});
