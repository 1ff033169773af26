import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { materiality } from '../../core/store/materiality.ts';
import { bureau } from '../bureau.ts';

test('breaks are held to the materiality that the ledger last adopted', async () => {
  const { call, core, workspacePath } = bureau();
  const inForce = [];
  for (const [change, approve] of [
    [{ control: 'materiality', materiality: '50' }, false],
    [{ control: 'materiality', materiality: '60' }, true],
    [{ control: 'accounts', payableAccount: '2200' }, true],
    [{ control: 'materiality', materiality: '70.10' }, true],
  ]) {
    core.session.credentials = { user: 'analyst1' };
    const { proposal } = await call('controls.propose', { change, reason: 'Policy' });
    core.session.credentials = { user: 'approver1' };
    await call('controls.decide', { proposal, approve, reason: 'Reviewed' });
    const db = new Database(workspacePath, { readonly: true });
    inForce.push(materiality(db));
    db.close();
    expect(inForce.at(-1)).toBe((await call('controls.show', {})).materiality);
  }
  expect(inForce.map(Number)).toEqual([10000, 60, 60, 70.1]);
});
