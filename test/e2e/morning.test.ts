import { readFileSync, rmSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { HEADER } from '../breaks/desk.ts';
import { Desk } from './harness.ts';

const trade = (hour: number, party: string, point: string, price: string) =>
  `TRD-0000000${hour},2026-06-15,${hour},PWR-DA,${party},${point},100,${price}`;

const trades = (prices: string[], point: string) => [
  HEADER,
  trade(1, 'ALDER', 'EAST', prices[0]),
  trade(2, 'ALDER', 'EAST', prices[1]),
  trade(3, 'BASALT', 'EAST', prices[2]),
  ...[4, 5, 6].map((hour) => trade(hour, 'CORVUS', point, `4${hour}.10`)),
  trade(7, 'DUNLIN', 'EAST', '77.77'),
];

test('a morning is worked by keyboard, survives a corrected file, and ends in a dispute package', async () => {
  await using desk = new Desk();
  const ours = desk.file('internal.csv', trades(['30.00', '31.00', '32.00'], 'WESTERN HUB'));
  const theirs = desk.file('external.csv', trades(['35.20', '33.30', '32.07'], 'PJM WH'));
  desk.cli('reconcile', 'trades', `internal=${ours}`, `external=${theirs}`, '--date', '2026-06-15');
  const page = await desk.open();
  const { keyboard } = page;
  const panel = page.getByRole('complementary', { name: 'Details' });
  async function goTo(screen: string) {
    await keyboard.press('Control+k');
    await keyboard.type(screen);
    await keyboard.press('Enter');
    await page.getByRole('heading', { name: screen, level: 1 }).waitFor();
  }
  async function find(words: string, expected: string) {
    await page.getByRole('searchbox').waitFor();
    await keyboard.press('/');
    await keyboard.type(words);
    await panel.getByText(expected).first().waitFor();
    await keyboard.press('Enter');
  }

  await goTo('Breaks');
  await find('ALDER', '+$520.00');
  await keyboard.press('n');
  await desk.answer('Called them. <b>Tape</b> says 30.00');
  await keyboard.press('o');
  await page.getByLabel('Owner', { exact: true }).last().waitFor();
  await keyboard.press('Control+a');
  await desk.answer('analyst2');
  await find('BASALT', '+$7.00');
  await keyboard.press('a');
  await desk.answer('Too small to chase');
  await find('CORVUS', 'PJM WH');
  await keyboard.press('Shift+F');
  await desk.answer('');
  await page.getByText('6 breaks cleared.').waitFor();

  const corrected = desk.file('external.csv', trades(['34.00', '31.00', '32.07'], 'PJM WH'));
  await goTo('New run');
  await desk.choose(ours, corrected);
  await keyboard.press('o');
  await page.getByRole('cell', { name: 'external.csv' }).first().waitFor();
  await page.getByLabel('Business date').fill('2026-06-15');
  await desk.settled();
  await keyboard.press('Control+Enter');
  await desk.button('Price break 2').waitFor();

  rmSync(ours);
  rmSync(corrected);
  await goTo('Breaks');
  await find('ALDER', '+$400.00');
  await expect.poll(() => panel.getByRole('region', { name: 'Notes' }).innerText()).toContain('<b>Tape</b> says 30.00');
  await desk.choose(desk.path('dispute.zip'));
  await keyboard.press('p');
  await desk.answer('');

  const files = Object.entries(unzipSync(readFileSync(desk.path('dispute.zip'))));
  const text = files.flatMap(([name, bytes]) => (name.endsWith('.xlsx') ? [] : strFromU8(bytes))).join('\n');
  expect(text).toContain(trade(1, 'ALDER', 'EAST', '34.00'));
  expect(text).toContain('$400.00');
  expect(text).not.toMatch(/Tape|BASALT|DUNLIN/);
  expect(JSON.parse(desk.cli('breaks', 'list', '--json'))).toMatchObject([
    { state: 'disputed', assignee: 'analyst2', impact: '400.00' },
  ]);
  expect(desk.errors).toEqual([]);
});
