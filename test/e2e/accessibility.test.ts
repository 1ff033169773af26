import axe from 'axe-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Desk } from './harness.ts';

const desk = new Desk();
beforeAll(async () => {
  desk.cli('demo', '--workspace', desk.workspace, '--until', '2026-06-25');
  await desk.open();
  await desk.page.evaluate(axe.source);
});
afterAll(() => desk.close());

/** WCAG 2.1 A and AA, in both themes; and that nothing spills out of a 1280×720 window. */
async function faults() {
  const { page } = desk;
  const found = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await desk.settled();
    const { violations } = await page.evaluate(() =>
      window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] }),
    );
    found.push(
      ...violations.flatMap(
        ({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`,
      ),
    );
  }
  const spills = await page.$$eval('html, .screen-header, .screen-body, .tab-panel', (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `Too wide: ${box.className}`),
  );
  return [...found, ...spills];
}

test.each([
  'Today',
  'New run',
  'Results',
  'Breaks',
  'Search',
  'Models',
  'Inbox',
  'Checkout',
  'Approvals',
  'Ledger',
  'Disputes',
  'Month-end',
  'Prices',
  'Audit',
])('each tab of %s passes the accessibility check', async (screen) => {
  await desk.go(screen);
  await desk.page.getByRole('heading', { name: screen, level: 1 }).waitFor();
  expect.soft(await faults()).toEqual([]);
  for (const tab of (await desk.page.getByRole('tab').all()).slice(1)) {
    await tab.click();
    expect.soft(await faults(), await tab.innerText()).toEqual([]);
  }
  expect(desk.errors).toEqual([]);
});
