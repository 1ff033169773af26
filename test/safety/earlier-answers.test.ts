import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Workspace } from '../../core/store/workspace.ts';
import { bureau, refusalOf } from '../bureau.ts';
import { Folder, RECONCILE } from './folder.ts';

/**
 * Commit 6c99a84 wrote this, with answers that today's rules correct: a bookout reconciled at swapped prices, euros
 * against dollars, a statement counted twice, a run in the year 26, a line lost to ditto marks, `="51288"` posted
 * beside 51288, and a line approved by the person who imported it.
 */
const FIXTURE = join(import.meta.dirname, '../fixtures/corrected/format-1.tieout');

function earlierWork() {
  const desk = bureau();
  copyFileSync(FIXTURE, desk.workspacePath);
  return desk;
}

function tamper(path, sql) {
  const db = new Database(path);
  const guards = db.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").all();
  db.exec([...guards.map(({ name }) => `DROP TRIGGER ${name}`), sql, ...guards.map((guard) => guard.sql)].join(';'));
  db.close();
}

test('wrong answers of an earlier release are shown as they were stored, and verify with notes', async () => {
  const { call, path, records } = earlierWork();
  const verdict = await call('audit.verify', {
    head: '2606add10b75390c274e7998d0f08e2f7411226bc5b5ed30b3939d41231f1f48',
  });
  expect(verdict).toMatchObject({ ok: true, problems: [] });
  expect([...new Set(verdict.notes.map(({ check, entry }) => `${check} ${entry}`))]).toEqual(
    expect.arrayContaining(['Runs 2', 'Runs 3', 'Runs 4', 'Ledger 6', 'Ledger 8', 'Ledger 9', 'Ledger 10']),
  );

  const { reconciledHash } = await call('runs.export', { run: 1, out: path('out') });
  expect(reconciledHash).toBe('e1122d35d308b8936610eb580f4279ceac71ca21ae250a4b4ab2c6879397953e');
  expect(records('out/reconciled.csv').map((row) => row.a_cp)).toEqual(['X', 'X']);
  expect((await call('breaks.list', {})).items.map(({ id, impact }) => `${id} ${impact}`).sort()).toEqual([
    '860e37418946fa3b 15675.00',
    '92cf8267c3efbc1d 3000.00',
    'ceab31e20ce7fd1d 3000.00',
    'cebe85fa4b49b428 -3000.00',
    'd2f07777af55bd99 100.00',
    'f2256874b741a050 7.00',
    'f520e06125af5a53 null',
  ]);
  expect(await call('ledger.balance', {})).toMatchObject({ posted: '2422.00', ties: true });
});

test("running such a date again gives today's answer, and the open break keeps its id", async () => {
  const { call } = earlierWork();
  await call('accounts.signIn', { name: 'admin1', passphrase: 'a long enough phrase' });
  const { matchers } = await call('runs.reconcile', { model: 'net', date: '2026-11-30', add: true });
  expect(matchers[0].counts).toMatchObject({ price_break: 1, volume_break: 1 });
  expect((await call('breaks.list', { model: 'net' })).items).toMatchObject([
    { impact: '160000.00' },
    { id: '860e37418946fa3b', state: 'open' },
  ]);
  expect((await call('audit.verify', {})).problems).toEqual([]);
});

test.each([
  ['source', 'UPDATE source_chunks SET bytes = (SELECT bytes FROM source_chunks ORDER BY sha256 DESC LIMIT 1)'],
  ['result', "UPDATE packs SET outline = replace(outline, 'reconciled', 'reconsiled')"],
  ['summary', "UPDATE runs SET outcome = replace(outcome, 'critical', 'info')"],
])('a changed %s of an earlier release still fails, and never replaces a backup', async (_, sql) => {
  const { call, workspacePath, path } = earlierWork();
  await call('workspace.backup', { out: path('b.tieout') });
  const good = readFileSync(path('b.tieout'));
  tamper(workspacePath, sql);
  expect((await call('audit.verify', {})).ok).toBe(false);
  expect((await refusalOf(call('workspace.backup', { out: path('b.tieout') }))).code).toBe('workspace.damaged');
  expect(readFileSync(path('b.tieout')).equals(good)).toBe(true);
});

test('a missing or empty workspace is no pass, and reading it warns', async () => {
  using folder = new Folder();
  for (const prepare of [() => {}, () => writeFileSync(folder.workspace, '')]) {
    expect(existsSync(folder.workspace)).toBe(false);
    prepare();
    expect(await folder.run(['verify'])).toMatchObject({
      status: 2,
      message: expect.stringContaining('nothing to verify'),
    });
    expect(await folder.run(['runs'])).toMatchObject({
      status: 0,
      message: expect.stringContaining('missing or empty'),
    });
  }
  expect((await folder.run(RECONCILE)).message).not.toContain('missing or empty');
});

test('a commit waits for the removal of its journal', async () => {
  const { workspacePath } = earlierWork();
  const workspace = new Workspace(workspacePath);
  const setting = (name) => workspace.db.pragma(name, { simple: true });
  expect(['synchronous', 'fullfsync', 'journal_mode'].map(setting)).toEqual([3, 1, 'delete']);
  workspace.close();
});
