import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { Core } from '../../core/app/execute.ts';
import { refusalOf } from '../bureau.ts';
import { billText, MARCH } from '../ledger/bill-files.ts';
import { line } from '../ledger/desk.ts';
import { accrualDesk } from './desk.ts';

const HEADER = 'operating_day,charge_code,amount';
const entries = (rows) =>
  rows.map((row) => [row.JOURNAL, row.GL_PERIOD, row.GL_ACCOUNT, row.DEBIT, row.CREDIT].join(' '));

function state(desk, date: string, ...lines: string[]) {
  const path = desk.file('report.csv', [HEADER, ...lines]);
  return desk.call('runs.reconcile', {
    model: 'statement',
    date,
    files: ['expected', 'iso'].map((source) => ({ source, path })),
  });
}

test('each day takes the bill, else the latest statement, else the latest calculation of any copy', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 7 });
  const model = JSON.parse(readFileSync(new URL('../../assets/models/pjm.json', import.meta.url), 'utf8'));
  await desk.calculate(
    { 1200: 10, 1301: 1 },
    '2026-03-01',
    '2026-03-31',
    desk.file('mine.json', JSON.stringify({ ...model, name: 'mine' })),
  );
  await state(desk, '2026-03-05', '2026-03-01,1200,50', '2026-03-02,1200,60');
  await state(desk, '2026-03-06', '2026-03-02,1200,61');
  expect(await desk.lines()).toEqual([
    'PJM 1200 statement 111.00 111.00',
    'PJM 1200 calculated 290.00 290.00',
    'PJM 1301 calculated 31.00 31.00',
  ]);
  await desk.bills(MARCH);
  expect(await desk.lines()).toEqual([
    'PJM 1100 billed 300.00 300.00',
    'PJM 1200 billed 1000.00 1000.00',
    'PJM 2600 billed -40.00 -40.00',
  ]);
  expect((await desk.accruals()).warnings).toContainEqual(expect.stringContaining('no line for 1301, so our $31.00'));
});

test("a run's bill stands for the reports that add up to it, and a run's own figures fill what its reports lack", async () => {
  const desk = accrualDesk();
  const ours = desk.rates({ 1200: 10, 1301: 1 }, '2026-03-01', '2026-03-31');
  const iso = (name, content) => ({ source: 'iso', path: desk.file(name, content) });
  const report = iso('report.csv', [HEADER, '2026-03-01,1200,400', '2026-03-31,1200,600']);
  await desk.call('runs.reconcile', { model: 'pjm', date: '2026-04-02', files: [ours, report] });
  expect(await desk.accruals()).toMatchObject({ total: '1321.00', gaps: 0 });
  await desk.call('runs.reconcile', {
    model: 'pjm',
    date: '2026-04-08',
    files: [ours, report, iso('bill.csv', MARCH)],
  });
  const billed = await desk.lines();
  expect(billed).toEqual([
    'PJM 1100 billed 300.00 300.00',
    'PJM 1200 billed 1000.00 1000.00',
    'PJM 2600 billed -40.00 -40.00',
  ]);
  await desk.bills(MARCH);
  expect(await desk.lines()).toEqual(billed);
});

test('blank days, and days with no figure at all, are gaps', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 10 }, '2026-03-01', '2026-03-28');
  await state(desk, '2026-03-30', '2026-03-29,1200,', '2026-03-01,1200,');
  expect(await desk.accruals()).toMatchObject({
    total: '280.00',
    gaps: 3,
    gapList: [
      { days: ['2026-03-29'], why: 'Blank in run 1' },
      { days: ['2026-03-30', '2026-03-31'], why: 'No figure' },
    ],
  });
  await desk.bills(MARCH);
  expect(await desk.accruals('2026-04')).toMatchObject({ gaps: 30, lines: [] });
});

test('what the ledger has by cycle is not counted again, and the doubt is said', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 10 });
  await desk.load(line(0, 12), 'DA,2026-03-31,2026-04-02,WEST,15,0');
  expect(await desk.lines()).toEqual(['PJM 1200 calculated 290.00 290.00', 'PJM DA statement 27.00 15.00']);
  expect(await desk.accruals()).toMatchObject({ gaps: 0, warnings: [expect.stringContaining('cannot tell')] });
  await desk.bills(MARCH);
  expect(await desk.accruals()).toMatchObject({
    total: '1248.00',
    warnings: [expect.stringContaining('charges twice')],
  });
});

test("a counterparty's invoice takes the place of its deals", async () => {
  const desk = accrualDesk();
  const header = 'deal_id,counterparty,side,block,quantity,price,start,end';
  const terms = 'GAS,10,3,2026-03-01,2026-03-31';
  const deals = {
    source: 'deals',
    path: desk.file('deals.csv', [header, `1,ALDER,BUY,${terms}`, `2,BIRCH,SELL,${terms}`]),
  };
  await desk.call('calculations.calculate', { model: 'checkout', files: [deals], period: '2026-03' });
  expect(await desk.accruals()).toMatchObject({
    total: '0.00',
    lines: [{ basis: 'calculated' }, { amount: '-930.00' }],
  });
  const invoice = {
    source: 'invoice',
    path: desk.file('invoice.csv', ['counterparty,month,amount', 'ALDER,2026-03,935']),
  };
  await desk.call('runs.reconcile', { model: 'checkout', date: '2026-04-05', files: [deals, invoice] });
  expect(await desk.lines()).toEqual([
    'ALDER Net of deals billed 935.00 935.00',
    'BIRCH Net of deals calculated -930.00 -930.00',
  ]);
});

test('a journal reverses, carries only what has changed, and can be written again', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 10 });
  const [first, { stamp }] = [await desk.journal(), await desk.accruals()];
  expect(entries(first)).toEqual([
    'A1 2026-03 5010 310.00 0.00',
    'A1 2026-03 2100 0.00 310.00',
    'A1 2026-04 5010 0.00 310.00',
    'A1 2026-04 2100 310.00 0.00',
  ]);
  expect(await desk.journal()).toEqual([]);
  await desk.call('controls.propose', {
    change: { control: 'items', itemAccounts: [['1200', '5111']] },
    reason: 'Chart',
  });
  expect(await refusalOf(desk.journal('2026-03', { stamp }))).toMatchObject({ code: 'figures.moved' });
  expect(entries(await desk.journal())).toEqual(
    expect.arrayContaining(['A2 2026-03 5010 0.00 310.00', 'A2 2026-03 5111 310.00 0.00']),
  );
  expect(await desk.close()).toMatchObject({ total: '0.00', accrued: '310.00', warnings: [] });
  expect(await refusalOf(desk.journal())).toMatchObject({ code: 'accruals.closed' });
  const again = (number) =>
    desk.call('monthEnd.journalAgain', { month: '2026-03', number, out: desk.path('again.csv') });
  await again(1);
  expect(desk.records('again.csv')).toEqual(first);
  expect(await refusalOf(again(3))).toMatchObject({ code: 'accruals.journal' });
  expect(await desk.close('2026-04')).toMatchObject({
    reversed: '310.00',
    warnings: [expect.stringContaining('no figure for PJM'), expect.stringContaining('Import its bill first')],
  });
});

test('two people who journal at once accrue once', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 10 });
  const other = new Core({ workspacePath: desk.workspacePath, credentials: { user: 'approver1' }, grants: 'any' });
  onTestFinished(() => other.close());
  const written = await Promise.all(
    [desk, other].map(({ call }, place) =>
      call('monthEnd.journal', { month: '2026-03', out: desk.path(`${place}.csv`) }),
    ),
  );
  expect(new Set(written.map(({ number }) => number))).toEqual(new Set([1, null]));
  expect([...desk.records('0.csv'), ...desk.records('1.csv')]).toHaveLength(4);
});

test('an analyst may not journal', async () => {
  const desk = accrualDesk();
  const passphrase = 'a long passphrase';
  await desk.call('accounts.add', { name: 'analyst1', role: 'admin', passphrase });
  await desk.call('accounts.add', { name: 'analyst2', role: 'analyst', passphrase });
  await desk.call('accounts.signIn', { name: 'analyst2', passphrase });
  expect(await refusalOf(desk.journal())).toMatchObject({ code: 'account.role' });
});

test('verify finds a journal whose reversal was changed', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 10 });
  await desk.journal();
  const db = new Database(desk.workspacePath);
  for (const name of db
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'audit'")
    .pluck()
    .all())
    db.exec(`DROP TRIGGER ${name}`);
  db.exec(`UPDATE audit SET detail = replace(detail, '2026-04', '2026-05') WHERE action = 'accrual.journal'`);
  db.close();
  expect((await desk.call('audit.verify', {})).problems).toContainEqual(expect.objectContaining({ check: 'Accruals' }));
});

test('the bill of a closed month leaves only its true-up in the next, and the pack shows it', async () => {
  const desk = accrualDesk();
  await desk.calculate({ 1200: 10 });
  await desk.journal();
  await desk.close();
  await desk.bills(billText('2026-03', '2026-04-07', [['1200', '', '', 325]]));
  await desk.call('ledger.journal', { out: desk.path('journal.csv') });
  expect(await desk.call('monthEnd.checklist', { month: '2026-04' })).toMatchObject({
    earlierAgainstActual: [{ accrued: '310.00', actual: '325.00', trueUp: '15.00' }],
    priorPeriods: [{ accrualPeriod: '2026-03', posted: '325.00', reversed: '-310.00', effect: '15.00' }],
    bills: [{ billed: '325.00', unposted: '0.00', journalled: '325.00', journals: '1' }],
    accounts: [{ account: '5010', fromBills: '325.00', journalled: '325.00', difference: '0.00' }],
  });
  const { head } = await desk.call('monthEnd.report', { month: '2026-04', out: desk.path('pack.html') });
  const page = readFileSync(desk.path('pack.html'), 'utf8');
  for (const text of ['True-up of 2026-03', '>15.00<', '2026-04-01 to 2026-04-30', head.hash])
    expect(page).toContain(text);
  const asPdf = desk.call('monthEnd.report', { month: '2026-04', out: desk.path('pack.pdf') });
  expect(await refusalOf(asPdf)).toMatchObject({ code: 'output.format' });
});
