import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { materiality } from '../../core/store/materiality.ts';
import { bureau } from '../bureau.ts';

test('breaks are held to the materiality that the ledger last adopted', async () => {
  const { call, workspacePath } = bureau();
  const inForce = [];
  for (const change of [
    { control: 'accounts', payableAccount: '2200' },
    { control: 'materiality', materiality: '60' },
    { control: 'accounts', payableAccount: '2300' },
    { control: 'materiality', materiality: '70.10' },
  ]) {
    await call('controls.propose', { change, reason: 'Policy' });
    const db = new Database(workspacePath, { readonly: true });
    inForce.push(materiality(db));
    db.close();
    expect(inForce.at(-1)).toBe((await call('controls.show', {})).materiality);
  }
  expect(inForce.map(Number)).toEqual([10000, 60, 60, 70.1]);
});
