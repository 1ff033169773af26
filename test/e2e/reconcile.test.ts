import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { HEADER as TRADE_HEADER, trade } from '../breaks/desk.ts';
import { Desk, ROOT } from './harness.ts';

const sample = (name: string) => join(ROOT, 'assets/samples/trades', name);
const statuses = (desk: Desk) => desk.page.locator('.ag-row:not(.ag-row-pinned) [col-id=status]').allInnerTexts();

test('two files are reconciled, filtered to price breaks, and found again after a restart', async () => {
  await using desk = new Desk();
  await desk.open();
  await desk.go('New run');
  await desk.choose(sample('internal.csv'), sample('external.csv'));
  await desk.button(/Files to reconcile/).click();
  await desk.button(/^Run$/).click();
  await desk.button(/^Price break/).click();

  const [run] = JSON.parse(desk.cli('runs', '--json'));
  const priceBreaks = Array(run.matchers[0].counts.price_break).fill('Price break');
  expect(priceBreaks.length).toBeGreaterThan(0);
  await expect.poll(() => statuses(desk)).toEqual(priceBreaks);

  await desk.open();
  await desk.go('Results');
  await desk.button(/^Price break/).click();
  await expect.poll(() => statuses(desk)).toEqual(priceBreaks);
  expect(desk.errors).toEqual([]);
});

test('a workbook with title rows and odd headers is mapped once', async () => {
  await using desk = new Desk();
  const ours = desk.file('internal.csv', [TRADE_HEADER, 'TRD-00000001,2026-06-15,7,PWR-DA,ALDER,WESTERN HUB,50,31.25']);
  async function workbook(name: string, price: number) {
    const rows = [
      ['Daily confirmations'],
      ['Printed for the power desk'],
      [],
      ['Flow', 'Slot', 'Stuff', 'Who', 'Where', 'How much', 'Dear'],
      ['2026-06-15', 7, 'PWR-DA', 'ALDER', 'WESTERN HUB', 50, price],
    ];
    writeFileSync(desk.path(name), await writeExcelFile(rows).toBuffer());
    return desk.path(name);
  }
  const page = await desk.open();
  await desk.go('New run');
  await desk.drop(desk.button(/Files to reconcile/), ours, await workbook('monday.xlsx', 31.25));
  const columns = {
    delivery_date: 'Flow',
    hour_ending: 'Slot',
    product_code: 'Stuff',
    counterparty_id: 'Who',
    delivery_point: 'Where',
    volume_mwh: 'How much',
    price_usd: 'Dear',
  };
  for (const [field, header] of Object.entries(columns))
    await page.getByLabel(`Column for ${field}`).selectOption(header);
  await desk.button('Remember and run').click();
  await desk.button('Reconciled 1').waitFor();

  await desk.go('New run');
  await desk.drop(desk.button(/Files to reconcile/), ours, await workbook('tuesday.xlsx', 31.75));
  await desk.button(/^Run$/).click();
  await desk.button('Price break 1').waitFor();
  expect(desk.errors).toEqual([]);
});

test('a cell that looks like markup is shown as text on every screen that has it', async () => {
  await using desk = new Desk();
  const party = '<MARQUEE>=1+1</MARQUEE>';
  const side = (name, price) => `${name}=${desk.file(`${name}.csv`, [TRADE_HEADER, trade(1, { party, price })])}`;
  desk.cli('reconcile', 'trades', side('internal', 30), side('external', 31));
  const page = await desk.open();
  for (const screen of ['Today', 'Results', 'Breaks']) {
    await desk.go(screen);
    await page.getByRole('heading', { name: screen, level: 1 }).waitFor();
    await page.getByText(party).first().waitFor();
    expect(await page.locator('marquee').count()).toBe(0);
  }
});
