import { copyFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Core } from '../../core/app/execute.ts';
import { bill, inboxDesk, trade, trades } from './desk.ts';

test('a missed day stays until its file comes, it is run by hand, or it is dismissed', async () => {
  vi.setSystemTime('2026-06-03T12:00Z');
  onTestFinished(() => void vi.useRealTimers());
  const { drop, call, file, path, problems } = await inboxDesk();
  const missed = async (asOf = '2026-06-08T05:00') =>
    (await call('inbox.run', { asOf, digest: path('m.html') })).missed.map(({ rule, date }) => `${rule} ${date}`);
  drop('book_20260603.csv', trades(trade(1)));
  drop('confirms_a_20260603.csv', trades(trade(1)));
  drop('book_20260604.csv', trades(trade(2)));
  expect(await missed('2026-06-04T07:00')).toEqual([]);
  expect(await missed()).toEqual(['book 2026-06-05', 'confirms 2026-06-05', 'confirms 2026-06-04']);
  expect(readFileSync(path('m.html'), 'utf8')).toContain('3 files missed');
  drop('confirms_a_20260604.csv', trades(trade(2)));
  await call('inbox.excuse', { rule: 'book', dates: ['2026-06-05'] });
  expect(await missed()).toEqual(['confirms 2026-06-05']);
  const files = ['internal', 'external'].map((source) => ({ source, path: file(`${source}.csv`, trades(trade(3))) }));
  await call('runs.reconcile', { model: 'trades', date: '2026-06-05', files });
  expect(await missed()).toEqual([]);
  expect(await problems()).toEqual([]);
});

test('a folder that held files and is empty is an alert, until that is dismissed', async () => {
  const { rule, drop, call, path, sweep } = await inboxDesk({ isBare: true });
  await rule('bills', 'bill*.csv', { kind: 'ledger' });
  expect(await sweep()).toEqual({});
  drop('bill.csv', bill(100));
  await sweep();
  rmSync(path('in/bill.csv'));
  expect(await sweep()).toEqual({ late: ['bills'] });
  await call('inbox.excuse', { rule: 'bills', isEmptied: true });
  expect(await sweep()).toEqual({});
  drop('bill.csv', bill(101));
  expect((await call('inbox.run', {})).taken[0].reason).toContain('1 in conflict');
  rmSync(path('in/bill.csv'));
  expect(await sweep()).toEqual({ late: ['bills'] });
});

test('a file that fits both sides is never reconciled with itself', async () => {
  const { rule, drop, sweep, dates } = await inboxDesk();
  await rule('book', '*_{date}.csv', { model: 'trades', source: 'internal' });
  const name = 'confirms_a_20260602.csv';
  drop(name, trades(trade(1)));
  expect(await sweep()).toEqual({ refused: [name, name] });
  expect(await dates()).toEqual([]);
  await rule('book', 'book_{date}.csv', { model: 'trades', source: 'internal' });
  expect(await sweep()).toEqual({ waiting: [name] });
});

test('a renamed file counts once, so that its correction clears the break', async () => {
  const { drop, sweep, call, path, parties } = await inboxDesk();
  drop('book_20260602.csv', trades(trade(1)));
  drop('confirms_a_20260602.csv', trades(trade(1, 31)));
  await sweep();
  renameSync(path('in/confirms_a_20260602.csv'), path('in/confirms_é [1]_20260602.csv'));
  await sweep();
  rmSync(path('in/confirms_é [1]_20260602.csv'));
  drop('CONFIRMS_É [1]_20260602.CSV', trades(trade(1)));
  await sweep();
  expect(await parties()).toEqual([]);
  rmSync(path('in/CONFIRMS_É [1]_20260602.CSV'));
  drop('confirms_b_20260602.csv', trades(trade(2)));
  expect((await call('inbox.run', {})).warnings.join()).toContain('.CSV has left the folder, and still counts');
});

test('a copy of the workspace knows where its rules were made', async () => {
  const { core, call, path, workspacePath } = await inboxDesk();
  expect(await call('inbox.origin', {})).toEqual({});
  core.close();
  copyFileSync(workspacePath, path('copy.tieout'));
  const copy = new Core({ workspacePath: path('copy.tieout'), credentials: { user: 'analyst1' }, grants: 'any' });
  expect(await copy.call('inbox.origin', {})).toEqual({ copyOf: workspacePath });
  copy.close();
});

test('a mistyped year is refused, and an old file with no date in its name is doubted', async () => {
  const { rule, drop, call } = await inboxDesk();
  drop('book_20990602.csv', trades(trade(9)));
  await rule('old', 'old.csv', { model: 'trades', source: 'internal' });
  await rule('new', 'new.csv', { model: 'trades', source: 'external' });
  drop('old.csv', trades(trade(1)), 3 * 86_400);
  drop('new.csv', trades(trade(1)));
  const { refused, warnings } = await call('inbox.run', {});
  expect(refused).toMatchObject([{ file: 'book_20990602.csv', reason: expect.stringContaining('a year ahead') }]);
  expect(warnings).toEqual([expect.stringContaining('old.csv has no date in its name, and was written on')]);
});
