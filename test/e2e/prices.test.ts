import { readFileSync } from 'node:fs';
import type { Page } from 'playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { HEADER, span, wide } from '../prices/desk.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
let page: Page;
beforeAll(async () => {
  page = await desk.open();
  await desk.go('Prices');
});
afterAll(() => desk.close());

const ercot = (rows: string[]) => ['DeliveryDate,HourEnding,SettlementPoint,SettlementPointPrice,DSTFlag', ...rows];
const chosenCell = () => page.locator('td[aria-selected=true]').getAttribute('title');

async function saved(name: string, click: () => Promise<void>) {
  await desk.choose(desk.path(name));
  await click();
  await page.getByText(`Saved ${name}`).waitFor();
  return readFileSync(desk.path(name), 'utf8');
}

test('a scrape is cleansed: its findings first, then the file', async () => {
  await desk.button('Cleanse a scrape').click();
  const scrape = desk.file('scrape.csv', [HEADER, wide('2026-06-16', { 1: 1, 2: 7 }), wide('2026-06-16', { 1: 2 })]);
  await desk.drop(desk.button(/Cleanse scraped prices/), scrape);
  await desk.button('Conflict 1').click();
  expect(await page.getByRole('table', { name: 'Findings' }).innerText()).toMatch(
    /1 against 2.*scrape.csv:2, scrape.csv:3/s,
  );
  await page.getByText('How to read the files').click();
  await page.getByLabel('Equally new values').selectOption('last');
  await desk.button('Conflict 0').waitFor();
  expect(await saved('clean.csv', () => desk.button('Save as CSV').click())).toContain('2026-06-16,N1,2026-06-15,2,7,');
});

test('an import says what it replaced, and the heat map shows both publications', async () => {
  await page.keyboard.press('i');
  const zone = desk.button(/Import price files/);
  await desk.drop(zone, desk.file('reply.xml', ['<R><ERROR><ERR_DESC>Bad range</ERR_DESC></ERROR></R>']));
  await page.getByRole('alert').getByText('It says: Bad range').waitFor();

  await desk.drop(zone, desk.file('bare.csv', ercot([])));
  await page.getByRole('dialog').getByText('bare.csv: The file has a header but no prices.').waitFor();
  await desk.button('Cancel').click();
  await page.getByText('None yet. Drop a download above.').waitFor();

  const rows = span(1, 23).flatMap((hour) => [
    `06/15/2026,${hour}:00,HB_NORTH,${30 + hour},N`,
    `06/15/2026,${hour}:00,HB_WEST,20.1,N`,
  ]);
  await desk.drop(zone, desk.file('dam.csv', ercot(rows)));
  await page.getByText('Imported 46 rows from 1 file').waitFor();
  await desk.drop(zone, desk.file('correction.csv', ercot(['06/15/2026,05:00,HB_WEST,22.25,N'])));
  await page.getByRole('row', { name: /20.1 is now 22.25/ }).click();

  await expect.poll(chosenCell).toBe('22.25, Revised');
  await expect
    .poll(() => page.getByRole('table', { name: 'Publications for HB_WEST' }).innerText())
    .toMatch(/22.25\sLatest.*correction.csv:2.*20.10\sReplaced.*dam.csv:11/s);
  await page.keyboard.press('n');
  await expect.poll(chosenCell).toBe('Gap');
  await page.getByRole('grid').press('ArrowLeft');
  await expect.poll(chosenCell).toBe('20.1');
});

test('a second node gives the spread, and the prices are exported', async () => {
  await page.getByLabel('Minus node').fill('north');
  await page.keyboard.press('Enter');
  await expect.poll(chosenCell).toBe('-32.9');
  expect(await saved('spread.csv', () => desk.button('Save this map').click())).toContain('2026-06-15,-10.9,-11.9,');

  await desk.button('Export').click();
  await page.getByLabel('Nodes').selectOption('one');
  await desk.settled();
  const exported = await saved('west.csv', () => page.keyboard.press('Control+Enter'));
  expect(exported.trim().split('\n').slice(1)).toEqual([
    expect.stringContaining('HB_WEST,2026-06-15,20.1,20.1,20.1,20.1,22.25,'),
  ]);
});

test('withdrawing an import brings the earlier price back', async () => {
  await page.getByRole('tab', { name: 'Import' }).click();
  await desk.button('Withdraw correction.csv').click();
  await desk.answer('Not final');
  await page.getByText('Withdrawn').waitFor();
  await page.getByRole('tab', { name: 'Heat map' }).click();
  await page.getByTitle('-14.9', { exact: true }).waitFor();
  expect(desk.errors).toEqual([]);
});
