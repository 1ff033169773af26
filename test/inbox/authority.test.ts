import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { Core } from '../../core/app/execute.ts';
import { underMandate } from '../../core/store/mandate.ts';
import { refusalOf } from '../bureau.ts';
import { bill, inboxDesk, trade, trades } from './desk.ts';

const passphrase = 'a long enough phrase';

function stranger(workspacePath: string, grants) {
  const core = new Core({ workspacePath, credentials: { user: 'nobody' }, grants });
  onTestFinished(() => core.close());
  return core.call;
}

test("an approved rule imports with no passphrase, in its author's name", async () => {
  const { call, rule, drop, workspacePath, problems } = await inboxDesk({ isBare: true });
  await call('accounts.add', { name: 'admin1', role: 'admin', passphrase });
  await call('accounts.add', { name: 'approver2', role: 'approver', passphrase });
  const as = (name: string) => call('accounts.signIn', { name, passphrase });
  const taken = async () => (await stranger(workspacePath, 'any')('inbox.run', {})).taken.map(({ file }) => file);
  await rule('bills', 'bill*.csv', { kind: 'ledger' });
  drop('bill.csv', bill(100, 150));
  expect(await taken()).toEqual([]);
  expect((await refusalOf(call('inbox.approve', { name: 'bills' }))).code).toBe('account.secondPerson');
  await as('approver2');
  await call('inbox.approve', { name: 'bills' });
  await rule('bills', 'other*.csv', { kind: 'ledger' });
  drop('other.csv', bill(7));
  expect(await taken()).toEqual(['bill.csv']);
  await as('admin1');
  const decision = call('review.decide', { verb: 'approve', lines: { ids: [2] }, reason: 'Checked' });
  expect((await refusalOf(decision)).code).toBe('account.secondPerson');
  expect((await refusalOf(call('inbox.route', { owner: 'ghost' }))).code).toBe('break.owner');
  const db = new Database(workspacePath, { readonly: true });
  const entry = db.prepare("SELECT actor, reason FROM audit WHERE action = 'ledger.import'").get();
  db.close();
  expect([entry, await problems()]).toEqual([{ actor: 'admin1', reason: 'Inbox rule "bills"' }, []]);
  await call('accounts.add', { name: 'admin3', role: 'admin', passphrase });
  await as('admin3');
  await call('accounts.disable', { name: 'admin1' });
  expect((await call('inbox.run', {})).warnings.join()).toContain('admin1, whose account is disabled');
});

test('a rule can decide nothing', () => {
  const { log } = underMandate({ author: 'a', title: 'Inbox rule "x"' }, { log: () => 1 } as never);
  expect(log('break.set', { assignee: 'b' })).toBe(1);
  for (const action of ['ledger.approve', 'inbox.add', 'account.add', 'model.version', 'break.set'])
    expect(() => log(action, { state: 'accepted' })).toThrow('and nothing else');
});

test('the window may watch only a chosen folder, or files named like a chosen one', async () => {
  const { path, drop, workspacePath } = await inboxDesk({ isBare: true });
  drop('bill_20260616.csv', bill(1));
  const [folder, sample] = [path('in'), path('in/bill_20260616.csv')];
  const add = (grants, more) =>
    stranger(workspacePath, grants)('inbox.add', {
      rules: [{ name: 'x', kind: 'ledger', folder, match: '*', ...more }],
    });
  for (const more of [{}, { sample }, { sample, folder: path(''), match: 'bill_{date}.csv' }])
    expect((await refusalOf(add({ read: [sample], write: [folder] }, more))).code).toBe('file.notChosen');
  expect(await add({ read: [sample], write: [] }, { sample, match: 'bill_{date}.csv' })).toHaveLength(1);
  expect(await add({ read: [folder], write: [] }, {})).toHaveLength(1);
});

test('routes give owners to new breaks only, the narrowest first, and leave what a person did', async () => {
  const { call, drop, sweep, file, problems } = await inboxDesk();
  const owners = async () =>
    Object.fromEntries((await call('breaks.list', {})).items.map((one) => [one.key.counterparty_id, one.assignee]));
  drop('book_20260616.csv', trades(trade(1), trade(2), trade(3), trade(4)));
  drop('confirms_a_20260616.csv', trades(trade(2), trade(3), trade(4)));
  await sweep();
  await call('inbox.route', { owner: 'rest', model: 'trades' });
  await call('inbox.route', { owner: 'signs', model: 'trades', cause: 'sign_flip' });
  await call('inbox.route', { owner: 'third', model: 'trades', counterparty: 'cp3' });
  drop('confirms_a_20260616.csv', trades(trade(2, -30), trade(3, 33)));
  await sweep();
  expect(await owners()).toEqual({ CP1: null, CP2: 'signs', CP3: 'third', CP4: 'rest' });
  const { id } = (await call('breaks.list', {})).items.find(({ assignee }) => assignee === 'rest');
  await call('breaks.set', { breaks: { ids: [id] }, assignee: null });
  const files = [{ source: 'external', path: file('more.csv', trades(trade(5))) }];
  await call('runs.reconcile', { model: 'trades', date: '2026-06-16', add: true, files });
  expect([await owners(), await problems()]).toMatchObject([{ CP4: null, CP5: 'rest' }, []]);
});

test.each([
  ["UPDATE inbox_files SET sha256 = 'x'", 'A stored record of files is not what the log says.'],
  ['DELETE FROM inbox_files', 'The log has a record of files that is not stored.'],
  ['DELETE FROM inbox_entries WHERE entry = 1', 'The log has a change to the inbox that is not stored.'],
])('verify notices %s', async (sql, problem) => {
  const { drop, sweep, workspacePath, problems } = await inboxDesk();
  drop('book_20260616.csv', trades(trade(1)));
  await sweep();
  const guards = ['inbox_files_no_update', 'inbox_files_no_delete', 'inbox_entries_no_delete'];
  new Database(workspacePath).exec(`${guards.map((name) => `DROP TRIGGER ${name};`).join('')} ${sql}`).close();
  expect(await problems()).toContain(problem);
});
