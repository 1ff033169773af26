import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { billOf, sample } from '../settlement/desk.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

test("a desk's files become a calculation, a drill to the wrong hour, and a sent dispute", async () => {
  const page = await desk.open();
  const press = (keys: string) => page.keyboard.press(keys);
  const focused = (text: RegExp) => page.getByRole('dialog').locator('tr:focus').filter({ hasText: text }).waitFor();
  const meter = desk.path('june.csv');
  copyFileSync(sample('meter'), meter);
  async function add(...paths: string[]) {
    await desk.choose(...paths);
    await desk.button(/^(Add files|Files to reconcile)/).click();
  }
  async function importPrices() {
    await desk.button('Import the prices').click();
    await desk.button('Import the prices').waitFor({ state: 'detached' });
  }

  await desk.go('New run');
  await add(sample('schedule'), meter, sample('prices-da'));
  await importPrices();
  await page.getByText('Choose the source of june.csv.').waitFor();
  await page.getByLabel('Source of june.csv').selectOption('meter');
  await page.getByText('Fetch PJM real-time prices (congestion, energy, loss) at PECO, for 2026-06-15.').waitFor();
  await desk.button('Calculate with gaps').click();
  await page.getByText('No total: 72 gaps').waitFor();
  await press('e');
  await page.getByLabel('A row for each').selectOption('month');
  await desk.choose(desk.path('month.csv'));
  await desk.answer('');
  expect(readFileSync(desk.path('month.csv'), 'utf8')).toContain('2026-06-01,1200,88000.00');

  // PJM has 10 MWh more than the meter's 120 in hour 18, which alone has this congestion.
  const published = readFileSync(sample('prices-rt'), 'utf8');
  const prices = desk.file('prices-rt.csv', [
    published.replace('5:00:00 PM,1,PECO,ZONE,42,44.5,2,', '5:00:00 PM,1,PECO,ZONE,42,49.5,7,'),
  ]);
  const amounts = {
    1200: '88000.00',
    1205: '1260.00',
    1210: '4800.00',
    1215: '210.00',
    1220: '1200.00',
    1225: '15.00',
    1375: '212.40',
  };
  const bill = desk.file(
    'bill.csv',
    billOf(Object.entries(amounts).map(([code, amount]) => `${code},,Line ${code},,${amount}`)),
  );
  await desk.go('New run');
  await add(sample('schedule'), meter, bill, prices);
  await importPrices();
  await page.getByText('No price is missing for 2026-06-01 to 2026-06-30.').waitFor();
  await page.getByText(/^schedule has no rows at all on 2026-06-01 to 2026-06-14/).waitFor();
  await desk.settled();
  await press('Control+Enter');
  await page.getByText('Coverage: $95,485.00 checked, $212.40 not checked').waitFor();

  await desk.go('Breaks');
  await desk.button('Show the calculation').waitFor();
  await press('q');
  for (const step of [/^2026-06-15Cause/, /^18Cause/, /^PECOCause/]) {
    await focused(step);
    await press('Enter');
  }
  await focused(/^Whole hourmeter120/);
  const factors = page.getByRole('group', { name: 'Factors' });
  await factors.getByText('2026-06-15,18,PECO,LOAD,120').waitFor();
  await factors.getByText('prices-rt.csv').waitFor();
  await press('Backspace');
  await focused(/^PECO/);
  await press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await desk.choose(desk.path('dispute.zip'));
  await press('p');
  await desk.answer('');
  expect(existsSync(desk.path('dispute.zip'))).toBe(true);
  // The $5 of losses are within a month's tolerance.
  expect(JSON.parse(desk.cli('breaks', 'list', '--json')).map(({ state }) => state)).toEqual(Array(2).fill('disputed'));
  expect(desk.errors).toEqual([]);
});
