import { mkdirSync, utimesSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { trade, trades } from '../inbox/desk.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

function land(name: string, lines: string[]) {
  const path = desk.file(`in/${name}`, lines);
  const settled = new Date(Date.now() - 60_000);
  utimesSync(path, settled, settled);
  return path;
}

test('one tick after a run by hand makes the next morning run itself', async () => {
  mkdirSync(desk.path('in'));
  const page = await desk.open();
  await desk.app.evaluate(({ Notification }) => {
    globalThis.told = [];
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.told.push(this.body);
    };
  });
  await desk.go('New run');
  const files = [land('internal_20260615.csv', trades(trade(1))), land('external_20260615.csv', trades(trade(1, 31)))];
  await desk.choose(...files);
  await desk.button('Files to reconcile').click();
  await page.getByText(/^Use 2026-06-15/).click();
  await page.getByLabel('Do this every morning').check();
  await page.getByRole('button', { name: /^Run/ }).click();
  await page.getByText('The inbox has 2 new rules').waitFor();

  land('internal_20260616.csv', trades(trade(2)));
  land('external_20260616.csv', trades(trade(2)));
  land('external_20260617.csv', ['not,a', 'trade,file']);
  await desk.go('Inbox');
  await desk.button('Sweep now').click();
  await page.getByRole('row', { name: /internal_20260616.csv.*It is in run 2/ }).waitFor();
  await desk.go('Today');
  await desk.button('Dismiss external_20260617.csv').click();
  await page.getByText('external_20260617.csv').waitFor({ state: 'detached' });
  expect((await desk.app.evaluate(() => globalThis.told)).join()).toContain('1 file refused');
  expect(JSON.parse(desk.cli('runs', '--json')).map(({ date }) => date)).toEqual(['2026-06-16', '2026-06-15']);
  expect(desk.errors).toEqual([]);
});
