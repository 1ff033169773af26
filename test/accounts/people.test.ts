import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { late, ledgerDesk, line } from '../ledger/desk.ts';

const passphrase = 'a long enough phrase';

/** Accounts are turned on under the login name `analyst1`. */
async function withAccounts(desk, ...names) {
  for (const name of names) await desk.call('accounts.add', { name, role: 'admin', passphrase });
  return (name, given = passphrase) => desk.call('accounts.signIn', { name, passphrase: given });
}

test('the first account cannot decide what was imported under the name that turned accounts on', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100), late(1, 150), late(2, 160));
  const as = await withAccounts(desk, 'first', 'second');
  const [{ id }] = await desk.waiting();
  for (const lines of [{ ids: [id] }, { view: {} }]) {
    for (const [command, rest] of [['review.preview'], ['review.decide', { reason: 'Mine' }]]) {
      const { cause } = await refusalOf(desk.call(command, { verb: 'approve', lines, ...rest }));
      expect(cause).toContain('analyst1, who is also first, imported');
    }
  }
  await as('second');
  expect(await desk.decide('approve', id)).toMatchObject({ net: '50.00' });
});

test.each([
  ['first', 'Analyst1'],
  ['Analyst1', 'first'],
])('a proposal or model version by %s is not for %s to approve', async (author, decider) => {
  const desk = ledgerDesk();
  const as = await withAccounts(desk, 'first', 'Analyst1');
  await as(author);
  const change = { control: 'materiality', materiality: '5' };
  const { proposal } = await desk.call('controls.propose', { change, reason: 'Policy' });
  const { bundle } = await desk.call('models.show', { name: 'trades' });
  await desk.call('models.save', { bundle: { ...bundle, model: { ...bundle.model, description: 'Changed' } } });
  await as(decider);
  for (const [command, input] of [
    ['controls.previewDecision', { proposal, approve: true }],
    ['controls.decide', { proposal, approve: true, reason: 'Agreed' }],
    ['accounts.may', { command: 'models.approve', author }],
    ['models.approve', { name: 'trades' }],
  ]) {
    expect((await refusalOf(desk.call(command, input))).code).toBe('account.secondPerson');
  }
});

test("one's own passphrase changes only with the old one", async () => {
  const desk = ledgerDesk();
  const as = await withAccounts(desk, 'first');
  const reset = (old?) => desk.call('accounts.reset', { name: 'FIRST', passphrase: 'quite another phrase', old });
  for (const old of [undefined, 'not the phrase'])
    expect((await refusalOf(reset(old))).code).toBe('account.oldPassphrase');
  await reset(passphrase);
  expect(await as('first', 'quite another phrase')).toMatchObject({ name: 'first' });
});

test('only someone who knows its passphrase is told that an account is disabled', async () => {
  const desk = ledgerDesk();
  const as = await withAccounts(desk, 'first', 'second');
  await desk.call('accounts.disable', { name: 'second' });
  expect((await refusalOf(as('second'))).cause).toBe('The account "second" is disabled.');
  expect((await refusalOf(as('second', 'a guess'))).code).toBe('account.denied');
});
