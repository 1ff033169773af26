import { readFileSync, renameSync, statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { bill, inboxDesk, sample, trade, trades } from './desk.ts';

const [BOOK, A, B] = ['book_20260616.csv', 'confirms_a_20260616.csv', 'confirms_b_20260616.csv'];

test('a date waits for both sides, takes more files, and has a corrected one in place of the first', async () => {
  const { drop, sweep, parties, dates, path, file, problems, call } = await inboxDesk();
  drop(BOOK, trades(trade(1), trade(2)));
  drop(A, trades(trade(1)), 0);
  drop('confirms_c_20260616.csv.part', 'half');
  expect(await sweep()).toEqual({ waiting: [BOOK, A] });
  expect(await sweep({ settle: 0 })).toEqual({ taken: [BOOK, A] });
  drop(B, trades(trade(2, 31)));
  expect([await sweep(), await parties()]).toEqual([{ taken: [B] }, ['CP2']]);
  const { mtime } = statSync(path(`in/${B}`));
  utimesSync(file(`in/${B}`, trades(trade(2, 30))), mtime, mtime);
  expect([await sweep(), await parties()]).toEqual([{ taken: [B] }, []]);
  drop(A, trades(trade(1)));
  expect([await sweep(), (await dates()).length]).toEqual([{}, 3]);
  const { head } = await call('workspace.info', {});
  await sweep();
  expect([(await call('workspace.info', {})).head, await problems()]).toEqual([head, []]);
});

test('a refused file stays listed until it changes, is dismissed, or its date is reopened', async () => {
  const { drop, sweep, call, parties, problems } = await inboxDesk();
  drop(BOOK, trades(trade(1), trade(2)));
  drop(A, trades(trade(1)));
  drop(B, 'not,a\ntrade,file\n');
  drop('book_20261345.csv', trades());
  expect(await sweep()).toEqual({ taken: [BOOK, A], refused: ['book_20261345.csv', B] });
  await call('inbox.dismiss', { files: ['book_20261345.csv'] });
  expect((await refusalOf(call('inbox.dismiss', { files: [A] }))).code).toBe('inbox.notRefused');
  expect(await sweep()).toEqual({ refused: [B] });
  const day = { model: 'trades', date: '2026-06-16', reason: 'Seen' };
  await call('breaks.signOff', day);
  drop(B, trades(trade(2)));
  expect((await call('inbox.run', {})).refused).toMatchObject([
    { file: B, reason: expect.stringContaining('signed off') },
  ]);
  await call('breaks.signOff', { ...day, reopen: true });
  expect([await sweep(), await parties(), await problems()]).toEqual([{ taken: [B] }, [], []]);
});

test("yesterday's rows are stale, and a second quiet day is not", async () => {
  const { drop, sweep, call } = await inboxDesk();
  for (const day of [11, 12]) for (const name of ['book', 'confirms_a']) drop(`${name}_202606${day}.csv`, trades());
  const { alert, taken } = await call('inbox.run', {});
  expect([alert, taken.length]).toEqual(['info', 4]);
  drop('book_20260615.csv', trades(trade(1)));
  drop(BOOK, trades(trade(1)));
  expect(await sweep()).toEqual({ waiting: ['book_20260615.csv'], refused: [BOOK] });
});

test('a file with no date in its name keeps the day on which it was found', async () => {
  const { rule, drop, sweep, dates, parties } = await inboxDesk({ isBare: true });
  await rule('book', 'book.csv', { model: 'trades', source: 'internal', due: '06:00' });
  await rule('confirms', 'confirms.csv', { model: 'trades', source: 'external' });
  const on = (day: number) => sweep({ asOf: `2026-06-${day}T07:00` });
  drop('book.csv', trades(trade(1)));
  await on(15);
  drop('confirms.csv', trades(trade(2)));
  expect(await on(16)).toEqual({ waiting: ['book.csv', 'confirms.csv'], late: ['book'] });
  drop('book.csv', trades(trade(2)));
  await on(16);
  drop('book.csv', trades(trade(3)));
  drop('confirms.csv', trades(trade(4)));
  await on(17);
  expect([await dates(), await parties()]).toEqual([
    ['2026-06-16', '2026-06-17'],
    ['CP3', 'CP4'],
  ]);
});

test("a run by hand keeps its files, and is not repeated for the inbox's copy of them", async () => {
  const { drop, sweep, call, path, file, dates, parties } = await inboxDesk();
  drop(BOOK, trades(trade(1), trade(2)));
  const files = [
    { source: 'internal', path: path(`in/${BOOK}`) },
    { source: 'external', path: file('mailed.csv', trades(trade(1))) },
  ];
  await call('runs.reconcile', { model: 'trades', date: '2026-06-16', files });
  expect([await sweep(), (await dates()).length]).toEqual([{ taken: [BOOK] }, 1]);
  drop(B, trades(trade(2)));
  expect([await sweep(), await parties()]).toEqual([{ taken: [B] }, []]);
});

test('files are late by business days, and a folder that has gone is late on any day', async () => {
  const { rule, call, path, sweep } = await inboxDesk();
  await rule('bills', 'bill_{date}.csv', { kind: 'ledger', due: '9:00', lag: 1 });
  const late = async (asOf: string) => (await call('inbox.run', { asOf })).late.map((one) => `${one.rule} ${one.date}`);
  expect(await late('2026-09-08T06:15')).toEqual(['book 2026-09-08']);
  expect(await late('2026-09-08T13:01Z')).toEqual(['bills 2026-09-04', 'book 2026-09-08', 'confirms 2026-09-08']);
  expect(await late('2026-09-07T12:00')).toEqual([]);
  expect((await refusalOf(late('2026-02-30T07:00'))).cause).toContain('is not a time');
  renameSync(path('in'), path('elsewhere'));
  expect(await sweep()).toEqual({ late: ['bills', 'book', 'confirms'] });
});

test('an estimate waits for its inputs, follows later prices, and gives way to the statement', async () => {
  const { rule, drop, sweep, call, dates, problems } = await inboxDesk({ isBare: true });
  for (const source of ['schedule', 'meter', 'iso'])
    await rule(source, `${source}_{date}.csv`, { model: 'pjm', source });
  await rule('ftrs', 'ftrs.csv', { model: 'pjm', source: 'ftrs' });
  await rule('lmps', 'prices-*.csv', { kind: 'prices' });
  const totals = async () => (await call('inbox.estimates', {})).map(({ total }) => total);
  drop('schedule_20260615.csv', sample('pjm/schedule.csv'));
  drop('ftrs.csv', sample('pjm/ftrs.csv'));
  expect(await sweep()).toEqual({ taken: ['ftrs.csv'], waiting: ['schedule_20260615.csv'] });
  drop('meter_20260615.csv', sample('pjm/meter.csv'));
  await sweep();
  expect(await totals()).toEqual([null]);
  for (const name of ['prices-da.csv', 'prices-rt.csv']) drop(name, sample(`pjm/${name}`));
  await sweep();
  const [first] = await totals();
  expect(first).toMatch(/^\d+\.\d\d$/);
  drop('ftrs.csv', sample('pjm/ftrs.csv').replace(',10,', ',20,'));
  await sweep();
  // Ten more MW, for 16 peak hours, at a congestion spread of $3.
  expect(Number(first) - Number((await totals())[0])).toBeCloseTo(480);
  await sweep();
  expect(await call('calculations.list', {})).toHaveLength(3);
  drop('iso_20260615.csv', sample('pjm/report.csv'));
  await sweep();
  expect([await dates(), await totals(), await problems()]).toEqual([['2026-06-15'], [], []]);
  drop('prices-da-2.csv', sample('pjm/prices-da.csv').replace('30,32.5,2,0.5,True,1', '31,33.5,2,0.5,True,2'));
  await sweep();
  expect([(await dates()).length, await call('prices.stale', {})]).toEqual([2, []]);
});

test("a digest shows users' text as text, and replaces no file that a rule takes", async () => {
  const { rule, drop, sweep, path } = await inboxDesk();
  await rule('<b>bills', 'bill*', { kind: 'ledger' });
  drop('bill&1.csv', bill(100, 150));
  await sweep({ digest: path('morning.eml') });
  const [head, body] = readFileSync(path('morning.eml'), 'utf8').split('\r\n\r\n');
  const html = Buffer.from(body, 'base64').toString();
  expect(head).toContain('Subject: Tieout: 1 file taken');
  for (const text of [
    '&#x3C;b>bills',
    'bill&#x26;1.csv',
    '1 posted for $100.00, 1 held.',
    '1 held revision, with $50.00 pending',
  ])
    expect(html).toContain(text);
  expect((await refusalOf(sweep({ digest: path('in/bill.html') }))).code).toBe('file.clash');
});

test('under one name, a header written again on a later day is a quiet day, and rows written again are late', async () => {
  const { rule, drop, sweep } = await inboxDesk({ isBare: true });
  await rule('book', 'book.csv', { model: 'trades', source: 'internal', due: '06:00' });
  await rule('confirms', 'confirms.csv', { model: 'trades', source: 'external', due: '06:00' });
  function morning(day: number) {
    const age = (Date.now() - Date.parse(`2025-06-${day}T09:00Z`)) / 1000;
    drop('book.csv', trades(), age);
    drop('confirms.csv', trades(trade(1)), age);
    return sweep({ asOf: `2025-06-${day}T07:00` });
  }
  expect(await morning(16)).toEqual({ taken: ['book.csv', 'confirms.csv'] });
  expect(await morning(17)).toEqual({ waiting: ['book.csv'], late: ['confirms'] });
});

test('rules made from a run by hand learn its lag, and leave its files and older ones alone', async () => {
  const { call, drop, path, sweep, dates, problems } = await inboxDesk({ isBare: true });
  const since = (time: string) => (Date.now() - Date.parse(time)) / 1000;
  drop('book_0612.csv', trades(trade(9)), since('2025-06-13T09:00Z'));
  for (const name of ['book_0613.csv', 'theirs_20250613.csv']) drop(name, trades(trade(1)), since('2025-06-16T09:00Z'));
  const files = [
    { source: 'internal', path: path('in/book_0613.csv') },
    { source: 'external', path: path('in/theirs_20250613.csv') },
  ];
  const { run } = await call('runs.reconcile', { model: 'trades', date: '2025-06-13', files });
  const samples = files.map((file) => ({ kind: 'model', model: 'trades', source: file.source, sample: file.path }));
  const rules = await call('inbox.propose', { run, samples });
  expect(rules.map(({ match, lag }) => `${match} ${lag}`)).toEqual(['book_*.csv 1', 'theirs_{date}.csv 1']);
  await call('inbox.add', { run, rules });
  expect([await sweep({ asOf: '2025-06-17T05:00' }), await call('inbox.propose', { samples })]).toEqual([{}, []]);
  for (const name of ['book_0616.csv', 'theirs_20250616.csv']) drop(name, trades(trade(2)));
  await sweep({ asOf: '2025-06-17T07:00' });
  expect([await dates(), await problems()]).toEqual([['2025-06-13', '2025-06-16'], []]);
});
