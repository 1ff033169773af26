import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

const tab = (name: string) => desk.page.getByRole('tab', { name }).click();
const preview = () => desk.page.getByRole('table', { name: /^Results of/ }).innerText();

test('a model is built from two unfamiliar files, and a mapping turns a Partial row into Reconciled', async () => {
  const deals = Array.from({ length: 8 }, (_, n) => [`2026-06-1${n}`, 10 * (n + 1), `3${n}.25`]);
  const book = desk.file('book.csv', [
    'Deal Day,Hub,MW,Px',
    ...deals.map(([day, mw, px]) => `${day},West,${mw},${px}`),
  ]);
  const broker = desk.file('broker.csv', [
    'Flow Date,Location,Quantity,Rate',
    ...deals.map(([day, mw, px], n) => `${day},${n === 3 ? 'WH' : 'West'},${mw},${px}`),
  ]);
  const page = await desk.open();
  await desk.go('Models');
  await desk.choose(book, broker);
  await desk.button('New model').click();
  await page.getByRole('menuitem', { name: 'Proposed from two files' }).click();
  await desk.button('Adjust in the editor').click();

  await tab('Mappings');
  await desk.button('Add a mapping').click();
  await desk.answer('hubs');
  await tab('Rules');
  const pass = page.locator('.card', { hasText: 'Pass 1' });
  await pass.getByLabel('When several fit').selectOption('');
  const removers = pass.getByRole('button', { name: 'Remove the rule' });
  while ((await removers.count()) > 0) await removers.first().click();
  await page.getByRole('alert').getByText('must have a rule').waitFor();
  for (const [rule, ours, theirs] of [
    ['Equal', 'deal_day', 'deal_day'],
    ['Equal once mapped', 'hub', 'hub'],
  ]) {
    await pass.getByRole('button', { name: 'Add a rule' }).click();
    const row = pass.getByRole('group').last();
    await row.getByLabel('Function').selectOption({ label: rule });
    await row.getByLabel('Field of book').selectOption(ours);
    await row.getByLabel('Field of broker').selectOption(theirs);
  }
  await pass.getByLabel('Mapping').selectOption('hubs');
  await expect.poll(preview).toMatch(/Partial\s+1/);
  await page.keyboard.press('Control+s');
  await desk.answer('First version');
  await desk.button(/^Run$/).click();

  await desk.button(/^Partial/).click();
  await page.getByRole('gridcell', { name: 'Partial' }).first().dblclick();
  await desk.button(/^Add mapping WH → West/i).click();
  await desk.button('Reconciled 8').waitFor();
  expect(await desk.button(/^Partial/).count()).toBe(0);
});

test("a script's function joins the list of rules, and the model leaves as files that run", async () => {
  const { page } = desk;
  await desk.go('Models');
  await tab('Versions');
  await expect.poll(() => page.getByRole('table', { name: 'Changes' }).innerText()).toMatch(/hubs › WH\s+West/i);
  await tab('Scripts');
  await desk.button('Add a script').click();
  await desk.answer('desk.js');
  await tab('Rules');
  await desk.button('Add a rule').first().click();
  const row = page.locator('.card', { hasText: 'Pass 1' }).getByRole('group').last();
  await row.getByLabel('Function').selectOption('half_cent');
  await row.getByLabel('Field of book').selectOption('px');
  await row.getByLabel('Field of broker').selectOption('mw');
  await page.getByText(/^Makes \d+ exceptions/).waitFor();
  await row.getByLabel('Field of broker').selectOption('px');
  await page.getByText(/^Makes \d+ exceptions/).waitFor({ state: 'detached' });

  const name = await page.getByLabel('Model', { exact: true }).inputValue();
  await desk.choose(desk.path('out'));
  await desk.button('New model').click();
  await page.getByRole('menuitem', { name: 'Export this one' }).click();
  await page.getByText(`Saved ${name}.json`).waitFor();
  expect(readFileSync(desk.path('out/desk.js'), 'utf8')).toContain('half_cent');
  const run = JSON.parse(desk.cli('reconcile', `out/${name}.json`, 'book=book.csv', 'broker=broker.csv', '--json'));
  expect(run.matchers[0].counts).toEqual({ reconciled: 8 });
  expect(desk.errors).toEqual([]);
});
