import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

const passphrase = 'a long enough phrase';
const ANOTHER = 'quite another phrase';

/** Signed in as the admin. */
async function twoAccounts() {
  const { call } = bureau();
  await call('accounts.add', { name: 'admin1', role: 'admin', passphrase });
  await call('accounts.add', { name: 'analyst2', role: 'analyst', passphrase });
  return {
    call,
    as: (name, given = passphrase) => call('accounts.signIn', { name, passphrase: given }),
    refusal: async (command, input) => (await refusalOf(call(command, input))).code,
  };
}

test("an admin's reset enables an account, keeps its role and ends its old passphrase", async () => {
  const { call, as, refusal } = await twoAccounts();
  await call('accounts.disable', { name: 'analyst2' });
  await call('accounts.reset', { name: 'ANALYST2', passphrase: ANOTHER });
  expect(await refusal('accounts.reset', { name: 'nobody', passphrase })).toBe('account.unknown');
  expect(await refusal('accounts.signIn', { name: 'analyst2', passphrase })).toBe('account.denied');
  expect(await as('analyst2', ANOTHER)).toMatchObject({ name: 'analyst2', role: 'analyst' });
  expect((await call('audit.verify', {})).problems).toEqual([]);
});

test('an analyst can neither manage accounts nor approve', async () => {
  const { as, refusal } = await twoAccounts();
  await as('analyst2');
  for (const [command, input] of [
    ['accounts.reset', { name: 'admin1', passphrase: ANOTHER, old: passphrase }],
    ['accounts.setRole', { name: 'analyst2', role: 'admin' }],
    ['accounts.disable', { name: 'admin1' }],
    ['accounts.add', { name: 'admin2', role: 'admin', passphrase }],
    ['review.decide', { verb: 'approve', lines: { view: {} }, reason: 'Checked' }],
  ])
    expect(await refusal(command, input), command).toBe('account.role');
});

test('a new role holds at once, and the only active admin keeps theirs', async () => {
  const { call, refusal } = await twoAccounts();
  const stepDown = { name: 'admin1', role: 'analyst' };
  expect(await refusal('accounts.setRole', stepDown)).toBe('account.admin');
  expect(await refusal('accounts.disable', { name: 'admin1' })).toBe('account.admin');
  await call('accounts.setRole', { name: 'analyst2', role: 'admin' });
  await call('accounts.setRole', stepDown);
  expect(await refusal('accounts.setRole', { name: 'admin1', role: 'admin' })).toBe('account.role');
  expect(await call('accounts.list', {})).toMatchObject([stepDown, { name: 'analyst2', role: 'admin' }]);
});
