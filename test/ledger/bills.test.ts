import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sourceFileOf } from '../../core/base/files/source-file.ts';
import { linesOfFile } from '../../core/read/open/source-lines.ts';
import { refusalOf } from '../bureau.ts';
import { APRIL, billText, MARCH, MARCH_AGAIN, MAY } from './bill-files.ts';
import { ledgerDesk, line } from './desk.ts';

const propose = (desk, change) => desk.call('controls.propose', { change, reason: 'Policy' });
const postings = async (desk, ...columns) =>
  (await desk.exported()).map((row) => ['NODE_ID', ...columns].map((name) => row[name]).join(' '));

test("a month's own line is its chain's initial, though its adjustments came first", async () => {
  const desk = ledgerDesk();
  await desk.bills(MAY);
  await desk.bills(APRIL);
  expect(await desk.bills(MARCH)).toMatchObject({ posted: 4, held: 0, superseded: 0, net: '1285.00' });
  expect(await postings(desk, 'ACCRUAL_PERIOD', 'TRANSACTION_TYPE', 'DELTA_AMOUNT')).toEqual(
    expect.arrayContaining(['DESK 1200 2026-03 INITIAL_POST 1000.00', 'DESK 1400 2026-01 INITIAL_POST 25.00']),
  );
  expect(await desk.waiting()).toMatchObject([
    { seq: 1, amount: '1180.00', reason: 'out_of_window' },
    { seq: 2, amount: '1175.00', reason: 'out_of_window' },
  ]);
});

test('a reissue posts what it changes and drops, and leaves a rejected adjustment in dispute', async () => {
  const desk = ledgerDesk();
  await desk.bills(MARCH, APRIL);
  const [{ id }] = await desk.waiting();
  await desk.decide('reject', id);
  await desk.call('disputes.package', { about: { lines: [id] }, out: desk.path('claim.zip') });
  const reissue = await desk.bills(MARCH_AGAIN);
  expect(reissue).toMatchObject({ posted: 1, duplicate: 2, postings: 2, net: '-200.00' });
  expect(await desk.call('disputes.list', {})).toMatchObject([{ outstanding: '180.00', open: 1 }]);
  expect(reissue.warnings.join()).toContain('is reissued');
  expect(await desk.bills(MARCH, MARCH_AGAIN)).toMatchObject({ duplicate: 7, kept: 0 });
  await desk.bills(MAY);
  expect(await desk.call('ledger.balance', {})).toMatchObject({ posted: '3155.00', disputed: '175.00', ties: true });
  expect(await desk.call('audit.verify', {})).toMatchObject({ problems: [], notes: [] });
});

test.each([
  ['Total Charges', MARCH.replace(',,1000', ',,900')],
  ['Total Credits', MARCH.replace('Auction,,40', 'Auction,,41')],
  ['Monthly Billing Net Total', MARCH.replace('Total,,1285', 'Total,,1365')],
  ['"lost", is not a number', MARCH.replace(',,1000', ',,lost')],
])('a bill that does not add up is refused by the ledger and by a run: %s', async (named, text) => {
  const desk = ledgerDesk();
  const files = [
    { source: 'expected', path: desk.file('ours.csv', ['operating_day,charge_code,amount', '2026-03-01,1200,1']) },
    { source: 'iso', path: desk.file('theirs.csv', text) },
  ];
  for (const work of [() => desk.bills(text), () => desk.call('runs.reconcile', { model: 'statement', files })])
    expect(await refusalOf(work())).toMatchObject({ code: 'import.total', cause: expect.stringContaining(named) });
});

test.each([
  ['a column more', (cells) => cells.toSpliced(2, 0, cells[4] === 'AMOUNT' ? 'Remarks' : 'total of 12')],
  ['its columns reversed', (cells) => cells.toReversed()],
])('a bill with %s is read by its headers', async (_, rearranged) => {
  const desk = ledgerDesk();
  const rows = MARCH.split('\n').map((row) => row.split(','));
  await desk.bills(rows.map((cells) => (cells.length === 5 ? rearranged(cells) : cells)).join('\n'));
  expect(await desk.accrued()).toEqual({ '2026-01': 25, '2026-03': 1260 });
});

test("a stored bill's lines are quoted, though it does not add up", async () => {
  const bytes = Buffer.from(MARCH.replace(',,1000', ',,900'));
  const file = await sourceFileOf('bill.csv', [bytes]);
  const { lines } = await linesOfFile({ sha256: file.sha256, member: '', format: 'pjm-bill' }, [6], () => file);
  expect(lines).toMatchObject([{ text: '1200,,Day-ahead Energy,,900' }]);
});

test('a bill with a column for each day is refused, whatever its title', async () => {
  const daily = MARCH.replaceAll('AMOUNT', 'Total ($),03/01/2026');
  expect((await refusalOf(ledgerDesk().bills(daily))).code).toBe('ledger.weeklyBill');
});

test('a window in months lets adjustments post until it ends', async () => {
  const desk = ledgerDesk();
  await propose(desk, { control: 'adjustments', adjustmentMonths: 2 });
  await desk.bills(MAY, MARCH);
  expect(await desk.bills(APRIL)).toMatchObject({ posted: 2, net: '2180.00' });
  expect(await desk.waiting()).toMatchObject([{ delta: '-5.00', ageDays: 96, windowDays: 91 }]);
  expect((await propose(desk, { control: 'adjustments', adjustmentMonths: 3 })).effect).toContain(
    '1 would have come inside',
  );
});

test('an item posts to its own account, else to that of other items, else with a warning to its cycle’s', async () => {
  const plain = ledgerDesk();
  expect((await plain.bills(MARCH)).warnings).toEqual([expect.stringContaining(': 1100 to 5020.')]);
  expect(await plain.call('controls.items', {})).toContainEqual({
    item: '1100',
    cycle: 'RT',
    account: '5020',
    basis: 'none',
  });
  const desk = ledgerDesk();
  await propose(desk, {
    control: 'items',
    itemAccounts: [
      ['other', '5900'],
      ['1200', '5011'],
    ],
  });
  expect((await desk.bills(MARCH)).warnings).toEqual([]);
  expect(await postings(desk, 'GL_ACCOUNT')).toEqual([
    'DESK 1100 5900',
    'DESK 1200 5011',
    'DESK 1400 5020',
    'DESK 2600 5040',
  ]);
});

test('an issue with an invalid line drops nothing', async () => {
  const desk = ledgerDesk();
  await desk.bills(MARCH);
  const flawed = billText('2026-03', '2026-04-20', [
    ['1200', '', '', 1000],
    ['1400', '', '2026-??', 25],
  ]);
  expect(await desk.bills(flawed)).toMatchObject({ invalid: 1, duplicate: 1, postings: 0 });
});

test("a node with a spreadsheet's apostrophe is the same node", async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100, undefined, '51288'));
  expect(await desk.load(line(0, 100, undefined, "'51288"))).toMatchObject({ posted: 0, duplicate: 1 });
});

/** Commit 6c99a84 took April's bill, then March's, holding March's own 1200, then node `'51288`, and wrote a journal. */
test('a format 1 ledger keeps what it has, and takes more bills without posting anything twice', async () => {
  const desk = ledgerDesk();
  copyFileSync(join(import.meta.dirname, '../fixtures/corrected/format-1-bills.tieout'), desk.workspacePath);
  const before = await desk.exported();
  expect(before.map((row) => row.LINE_HASH.slice(0, 8))).toEqual([
    '476a0016',
    '2a1d9078',
    'f5af3aa7',
    '93e7c82f',
    'e2178ac8',
  ]);
  expect(await desk.bills(MARCH, APRIL)).toMatchObject({ duplicate: 6, kept: 0 });
  expect(await desk.load(line(0, 100, undefined, '51288'), line(0, 100, undefined, "'51288"))).toMatchObject({
    kept: 0,
  });
  expect(await desk.call('ledger.balance', {})).toMatchObject({ posted: '2420.00', latest: '3625.00' });

  await desk.bills(MAY, MARCH_AGAIN);
  await desk.call('review.decide', { verb: 'approve', lines: { view: {} }, reason: 'Checked' });
  expect(await desk.accrued()).toEqual({ '2026-01': 25, '2026-03': 1395, '2026-04': 2000, '2026-05': 70 });
  expect(await desk.exported()).toEqual(expect.arrayContaining(before));
  await desk.call('ledger.journalAgain', { out: desk.path('journal.csv'), number: 1 });
  expect(readFileSync(desk.path('journal.csv'), 'utf8')).toContain('1,2026-05,5010,,2060.00,0.00,2');
  expect((await desk.call('ledger.journals', {})).next.net).toBe('1070.00');
  expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true, problems: [] });
});
