import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { APRIL, MARCH, MARCH_AGAIN, MAY } from './bill-files.ts';
import { ledgerDesk } from './desk.ts';

const TITLES = `<CUSTOMER_ACCOUNT>Desk</CUSTOMER_ACCOUNT><BILLING_PERIOD_START_DATE>03/01/2026</BILLING_PERIOD_START_DATE>
<FINAL_BILLING_STATEMENT_ISSUED>04/07/2026</FINAL_BILLING_STATEMENT_ISSUED>`;
const row = (id, name, amount) =>
  `<ROW><ID>${id}</ID><BILLING_LINE_ITEM_NAME>${name}</BILLING_LINE_ITEM_NAME><AMOUNT>${amount}</AMOUNT></ROW>\n`;

function importXml(rows = '', elements = '') {
  const { call, file } = ledgerDesk();
  const lines = row(1200, 'Day-ahead Energy', 1000) + row(2600, 'RPM Auction', 40);
  const path = file('bill.xml', `<BILL>${TITLES}${elements}<ROWSET>${lines}${rows}</ROWSET></BILL>`);
  return call('ledger.import', { files: [path] });
}

test('an XML bill is held to the totals in its rows or elements', async () => {
  const totals = row('', 'Total Charges', 1000) + row('', 'Total Credits', 40);
  expect(await importXml(totals, '<NET_TOTAL>960</NET_TOTAL>')).toMatchObject({ net: '960.00', warnings: [] });
  expect((await importXml()).warnings).toEqual([expect.stringContaining('no total was found')]);
  for (const [rows, elements] of [
    [row('', 'Total Charges', 1800)],
    [totals + row('', 'Monthly Billing Net Total', 1040)],
    ['', '<TOTAL_CREDITS>41</TOTAL_CREDITS>'],
  ])
    expect((await refusalOf(importXml(rows, elements))).code).toBe('import.total');
});

test('a protest does not claim rejected dollars again after a bill has restated their line', async () => {
  const desk = ledgerDesk();
  await desk.bills(MARCH, APRIL);
  const [{ id }] = await desk.waiting();
  await desk.decide('reject', id);
  await desk.call('disputes.package', { about: { lines: [id] }, out: desk.path('claim.zip') });
  await desk.bills(MARCH_AGAIN, MAY);
  const ids = [(await desk.waiting()).at(-1).id];
  const protest = desk.call('review.decide', { verb: 'approve', lines: { ids }, dispute: true, reason: 'Wrong' });
  expect((await refusalOf(protest)).code).toBe('dispute.claimed');
});
