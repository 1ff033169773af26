import { expect, test } from 'vitest';
import { loginName } from '../../core/app/user-data/defaults.ts';
import { refusalOf } from '../bureau.ts';
import { late, ledgerDesk, line } from '../ledger/desk.ts';

const passphrase = 'a long enough phrase';

test('the login that turns accounts on under another name is still the first account', async () => {
  const desk = ledgerDesk();
  await desk.call('accounts.signIn', { name: loginName() });
  await desk.load(line(0, 100), late(1, 150));
  await desk.call('accounts.signIn', { name: 'adm' });
  for (const name of ['adm', 'second']) await desk.call('accounts.add', { name, role: 'admin', passphrase });
  const [{ id }] = await desk.waiting();
  expect((await refusalOf(desk.decide('approve', id))).cause).toContain(`${loginName()}, who is also adm, imported`);
  await desk.call('accounts.signIn', { name: 'second', passphrase });
  expect(await desk.decide('approve', id)).toMatchObject({ net: '50.00' });
  expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true });
});
