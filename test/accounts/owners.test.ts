import { expect, test } from 'vitest';
import { HEADER, trade } from '../breaks/desk.ts';
import { bureau } from '../bureau.ts';

test('with accounts on, an owner is spelled as their account is, and one with none is taken with a warning', async () => {
  const { call, file } = bureau();
  const side = (source, price) => ({ source, path: file(`${source}.csv`, [HEADER, trade(1, { price })]) });
  await call('runs.reconcile', { model: 'trades', files: [side('internal', 30), side('external', 31)] });
  await call('accounts.add', { name: 'analyst1', role: 'admin', passphrase: 'a long passphrase' });
  const only = async () => (await call('breaks.list', {})).items[0];
  async function assign(assignee) {
    const { warnings } = await call('breaks.set', { breaks: { ids: [(await only()).id] }, assignee });
    return [(await only()).assignee, ...warnings];
  }
  expect(await assign('ANALYST1')).toEqual(['analyst1']);
  expect(await assign('Gas desk')).toEqual(['Gas desk', expect.stringContaining('has no active account')]);
  expect(await assign(null)).toEqual([null]);
});
