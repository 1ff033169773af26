import { chmodSync, copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../core/store/migrations.ts';
import { bureau } from '../bureau.ts';

/** Each of these was written by the release that had its format, and is never written again. */
const FIXTURES = join(import.meta.dirname, '../fixtures');

test('each format has a workspace', () => {
  expect(readdirSync(FIXTURES).filter((name) => name.endsWith('.tieout'))).toEqual(
    MIGRATIONS.map((_, index) => `format-${index + 1}.tieout`),
  );
});

test('a workspace of format 1 opens whole, verifies, and takes new work', async () => {
  const { call, workspacePath, path, read } = bureau();
  copyFileSync(join(FIXTURES, 'format-1.tieout'), workspacePath);
  const head = 'd91cba006b1a67fc2645b2f57ab34033c419fece8000f52c9b8fb6030b3e8e06';
  expect((await call('audit.verify', { head })).problems).toEqual([]);

  const { reconciledHash } = await call('runs.export', { run: 1, out: path('out') });
  expect([reconciledHash.slice(0, 16), read('out/reconciled.csv').length]).toEqual(['84496a5430e7407c', 36]);
  const noted = { id: 'd0827e8bc7427842', state: 'disputed', assignee: 'analyst2', notes: [{ text: 'Called them' }] };
  expect((await call('breaks.list', { state: 'disputed' })).items).toMatchObject([noted]);
  expect(await call('ledger.balance', {})).toMatchObject({
    posted: '1600.00',
    pending: '5.00',
    disputed: '70.00',
    closedThrough: '2026-03',
  });
  await call('prices.export', { out: path('prices.csv') });
  expect(read('prices.csv')[0].slice(1, 5)).toEqual(['N1', '2026-06-15', '30.5', '-2']);

  await call('accounts.signIn', { name: 'admin1', passphrase: 'a long enough phrase' });
  for (const model of ['trades', 'scripted']) {
    const { breaks } = await call('runs.reconcile', { model, date: '2026-06-02', add: true });
    expect(breaks).toMatchObject({ new: 0, changed: 0, cleared: 0, withdrawn: 0 });
  }
  expect((await call('breaks.list', { state: 'disputed' })).items).toMatchObject([noted]);
  expect((await call('audit.verify', { head })).problems).toEqual([]);
});

test('a read-only workspace of format 1 is read, exported, verified and backed up, and stays as it was', async () => {
  const { call, workspacePath, path, read } = bureau();
  copyFileSync(join(FIXTURES, 'format-1.tieout'), workspacePath);
  chmodSync(workspacePath, 0o444);
  await call('runs.export', { run: 1, out: path('out') });
  expect(read('out/reconciled.csv')).toHaveLength(36);
  expect((await call('breaks.list', { state: 'disputed' })).items).toHaveLength(1);
  expect((await call('audit.verify', {})).problems).toEqual([]);
  await call('workspace.backup', { out: path('copy.tieout') });
  expect(readFileSync(workspacePath).equals(readFileSync(join(FIXTURES, 'format-1.tieout')))).toBe(true);
  expect(readdirSync(path('.'))).toEqual(['copy.tieout', 'desk.tieout', 'out']);
});

test('a workspace of format 2 opens whole, verifies, and takes new work', async () => {
  const { call, workspacePath } = bureau();
  copyFileSync(join(FIXTURES, 'format-2.tieout'), workspacePath);
  expect((await call('audit.verify', {})).problems).toEqual([]);
  expect(await call('ledger.balance', {})).toMatchObject({ posted: '1100.00', pending: '0.00' });
  const { items } = await call('breaks.list', {});
  expect(items.flatMap(({ notes }) => notes)).toMatchObject([{ text: 'Called them' }]);
  const { breaks } = await call('runs.reconcile', { model: 'trades', date: '2026-06-03', add: true });
  expect(breaks).toMatchObject({ new: 0, changed: 0, cleared: 0, withdrawn: 0 });
  expect((await call('audit.verify', {})).problems).toEqual([]);
});
