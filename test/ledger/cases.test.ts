import { hash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { HEADER, late, ledgerDesk, line } from './desk.ts';

const deltas = async (desk) => (await desk.exported()).map((row) => row.DELTA_AMOUNT);

test('approving only the later of two held lines posts the whole change, once', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 1000), late(1, 1100), late(2, 1050));
  const [, later] = await desk.waiting();
  await desk.decide('approve', later.id);
  expect((await desk.exported({ all: true })).map((row) => row.STATUS)).toEqual(['posted', 'superseded', 'posted']);
  expect((await refusalOf(desk.decide('approve', later.id))).code).toBe('review.line');
  expect(await deltas(desk)).toEqual(['1000.00', '50.00']);
});

test.each([
  ['the last evening of the window, written in UTC', '2026-04-02T03:59:00Z', 'posted'],
  ['Eastern midnight after it', '2026-04-02T04:00:00Z', 'held'],
])('a revision on %s is %s', async (_, posted, outcome) => {
  expect(await ledgerDesk().load(line(0, 1), line(1, 2, posted))).toMatchObject({
    [outcome]: outcome === 'held' ? 1 : 2,
  });
});

test('halves round away from zero, zero has no sign, and a line has its stated hash', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, '-0.004'), line(1, '-1.005'), line(2, '1.005'));
  expect(await deltas(desk)).toEqual(['0.00', '-1.01', '2.02']);
  expect((await desk.exported())[2].LINE_HASH).toBe(hash('sha256', '2026-03-02|WEST|DA|2|2.02'));
});

test('an FTR line of the last day of a month posts in the next, and accrues in its own', async () => {
  const desk = ledgerDesk();
  await desk.load('FTR,2026-03-30,2026-03-31,WEST,5,0');
  expect(await desk.exported()).toMatchObject([
    { GL_PERIOD: '2026-04', ACCRUAL_PERIOD: '2026-03', GL_ACCOUNT: '5030' },
  ]);
});

test('a node id that has been through a spreadsheet is the same node, unless it has lost digits', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 10, undefined, '51288'));
  const again = await desk.load(line(0, 10, undefined, '51288.0'), line(0, 10, undefined, '1.07E+09'));
  expect(again).toMatchObject({ posted: 0, duplicate: 1, invalid: 1 });
});

test('a slip of the year is warned of, and its period cannot be closed', async () => {
  const desk = ledgerDesk();
  expect((await desk.load(line(0, 10, '2206-03-04'))).warnings).toEqual([expect.stringContaining('more than a year')]);
  expect((await refusalOf(desk.call('ledger.close', { period: '2206-03', reason: 'Month-end' }))).code).toBe(
    'ledger.future',
  );
});

test('dollars may be typed as Tieout shows them', async () => {
  const desk = ledgerDesk();
  const propose = (materiality) =>
    desk.call('controls.propose', { change: { control: 'materiality', materiality }, reason: 'Policy' });
  expect((await propose('$25,000.50')).change.materiality).toBe('25000.50');
  expect((await refusalOf(propose('25,50'))).cause).toMatch(/^The materiality must be dollars/);
});

test('unreadable lines are kept, and the rest post', async () => {
  const desk = ledgerDesk();
  const counts = await desk.load(line(0, 10), line(1, 'abc'), line('1.5', 11), 'XX,2026-03-02,2026-03-04,WEST,1,0');
  expect(counts).toMatchObject({ posted: 1, invalid: 3 });
  expect(await desk.exported({ all: true })).toHaveLength(4);
});

test("a preview of an import gives the import's figures, and stores nothing", async () => {
  const desk = ledgerDesk();
  const files = [desk.file('pjm.csv', [HEADER, line(0, 1000), line(1, 900), late(2, 800)])];
  const preview = await desk.call('ledger.previewImport', { files });
  expect((await desk.call('workspace.info', {})).head).toBe(0);
  expect(await desk.call('ledger.import', { files })).toEqual(preview);
});

test('a capped batch stops in each chain at the first line that would post more', async () => {
  const desk = ledgerDesk();
  await desk.load(
    line(0, 100),
    late(1, 140),
    late(2, 40),
    late(3, 41),
    line(0, 7, undefined, 'EAST'),
    late(1, 57, 'EAST'),
  );
  const done = await desk.call('review.decide', {
    verb: 'approve',
    lines: { view: {}, maxDelta: '50' },
    reason: 'Small',
  });
  expect(done).toMatchObject({ lines: 2, net: '90.00' });
  expect((await desk.waiting()).map(({ seq }) => seq)).toEqual([2, 3]);
});

test('a decision on figures that have since moved is refused', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100), late(2, 140));
  const decision = { verb: 'approve', lines: { view: {} } };
  const { stamp } = await desk.call('review.preview', decision);
  await desk.load(line(1, 500));
  expect((await refusalOf(desk.call('review.decide', { ...decision, stamp, reason: 'Seen' }))).code).toBe(
    'figures.moved',
  );
});

test('disputed dollars do not slip in with a later statement, until the line is reopened and approved', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100), late(1, 900));
  const [{ id }] = await desk.waiting();
  await desk.decide('reject', id);
  await desk.load(line(2, 901));
  expect(await desk.call('ledger.balance', {})).toMatchObject({ posted: '100.00', disputed: '801.00' });
  const claim = await desk.call('disputes.package', { about: { lines: [id] }, out: desk.path('claim.zip') });
  expect(claim).toMatchObject({ party: 'PJM', amount: '801.00' });
  await desk.decide('reopen', id);
  await desk.decide('approve', ...(await desk.waiting()).map((own) => own.id));
  expect(await deltas(desk)).toEqual(['100.00', '800.00', '1.00']);
});

test('each posting is in one journal, which can be written again unchanged', async () => {
  const desk = ledgerDesk();
  const write = (name) => desk.call('ledger.journal', { out: desk.path(name) });
  await desk.load(line(0, 100));
  await write('first.csv');
  await desk.call('controls.propose', { change: { control: 'accounts', payableAccount: '2200' }, reason: 'New chart' });
  await desk.load(line(1, 70));
  await write('second.csv');
  expect((await write('third.csv')).number).toBeNull();
  await desk.call('ledger.journalAgain', { number: 1, out: desk.path('again.csv') });
  expect(desk.read('again.csv')).toEqual(desk.read('first.csv'));
  expect(desk.records('second.csv')).toMatchObject([
    { JOURNAL: '2', GL_ACCOUNT: '5010', DEBIT: '0.00', CREDIT: '30.00' },
    { JOURNAL: '2', GL_ACCOUNT: '2200', DEBIT: '30.00', CREDIT: '0.00' },
  ]);
});

test('a wider window applies only to later imports', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 1), late(1, 2));
  await desk.call('controls.propose', { change: { control: 'cycles', cycle: 'DA', windowDays: 90 }, reason: 'Tariff' });
  expect(await desk.load(line(0, 1, undefined, 'EAST'), late(1, 2, 'EAST'))).toMatchObject({ posted: 2 });
  expect(await desk.waiting()).toMatchObject([{ node: 'WEST', windowDays: 30 }]);
});

test('a bill imported twice counts once', async () => {
  const desk = ledgerDesk();
  const files = [join(import.meta.dirname, '../../assets/samples/statement/pjm-bill.csv')];
  const { posted, held } = await desk.call('ledger.import', { files });
  expect(posted).toBeGreaterThan(0);
  expect(await desk.call('ledger.import', { files })).toMatchObject({ posted: 0, duplicate: posted + held });
});
