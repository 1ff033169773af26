import { expect, test } from 'vitest';
import { SUBJECTS } from '../../core/app/map.ts';
import { breakDesk, trade } from '../breaks/desk.ts';
import { refusalOf } from '../bureau.ts';
import { late, ledgerDesk, line } from '../ledger/desk.ts';

const passphrase = 'a long enough phrase';

async function withAccounts(desk) {
  for (const role of ['admin', 'approver', 'analyst'])
    await desk.call('accounts.add', { name: role, role, passphrase });
  return { ...desk, as: (name) => desk.call('accounts.signIn', { name, passphrase }) };
}

const codeOf = async (work) => (await refusalOf(work)).code;

test('every command that can change the workspace checks its caller before it runs', async () => {
  const desk = await withAccounts(ledgerDesk());
  const { head } = await desk.call('workspace.info', {});
  await desk.call('accounts.signOut', {});
  const guarded = [];
  for (const [subject, load] of Object.entries(SUBJECTS)) {
    for (const [verb, command] of Object.entries((await load()).commands)) {
      if (!command.role) continue;
      const { input } = command;
      command.input = { safeParse: () => ({ success: true, data: {} }) };
      guarded.push(await codeOf(desk.call(`${subject}.${verb}`, {})).finally(() => (command.input = input)));
    }
  }
  expect(guarded.length).toBeGreaterThan(20);
  expect(new Set(guarded)).toEqual(new Set(['account.signIn']));
  expect((await desk.call('workspace.info', {})).head).toBe(head);
});

test('nobody decides their own import or proposal, however they spell their name', async () => {
  const desk = await withAccounts(ledgerDesk());
  await desk.load(line(0, 100), late(1, 150));
  const change = { control: 'materiality', materiality: '5' };
  const { proposal } = await desk.call('controls.propose', { change, reason: 'Policy' });
  const [{ id }] = await desk.waiting();
  const decisions = [
    () => desk.decide('approve', id),
    () => desk.call('controls.decide', { proposal, approve: true, reason: 'Agreed' }),
  ];
  for (const [name, code] of [
    [' ADMIN', 'account.secondPerson'],
    ['analyst', 'account.role'],
  ]) {
    await desk.as(name);
    for (const decide of decisions) expect(await codeOf(decide())).toBe(code);
  }
  await desk.as('approver');
  for (const decide of decisions) await decide();
  expect((await desk.exported())[1]).toMatchObject({ DELTA_AMOUNT: '50.00', DECIDED_BY: 'approver' });
  expect((await desk.call('controls.show', {})).materiality).toBe('5');
});

test('a wrong passphrase and a disabled account are turned away, and the last admin stays', async () => {
  const desk = await withAccounts(ledgerDesk());
  expect(await codeOf(desk.call('accounts.signIn', { name: 'admin', passphrase: 'not the phrase' }))).toBe(
    'account.denied',
  );
  await desk.call('accounts.disable', { name: 'analyst' });
  expect(await codeOf(desk.as('analyst'))).toBe('account.disabled');
  expect((await refusalOf(desk.call('accounts.disable', { name: 'admin' }))).cause).toMatch(/admin/);
});

test("a new model version's runs are what-if until a second person approves it", async () => {
  const desk = await withAccounts(breakDesk());
  const { bundle } = await desk.call('models.show', { name: 'trades' });
  bundle.model = { ...bundle.model, description: 'Changed' };
  await desk.call('models.save', { bundle });
  expect((await desk.run('2026-06-02', [trade(1)], [trade(1)])).whatIf).toBe(true);
  expect(await codeOf(desk.call('models.approve', { name: 'trades' }))).toBe('account.secondPerson');
  await desk.as('approver');
  await desk.call('models.approve', { name: 'trades' });
  expect((await desk.run('2026-06-02', [trade(1)], [trade(1)])).whatIf).toBe(false);
});

test('a rejected version never counts, and the one before it comes back', async () => {
  const desk = await withAccounts(breakDesk());
  const { bundle } = await desk.call('models.show', { name: 'trades' });
  await desk.call('models.save', { bundle: { ...bundle, model: { ...bundle.model, description: 'Changed' } } });
  const reject = () => desk.call('models.reject', { name: 'trades', reason: 'Not needed' });
  await desk.as('analyst');
  expect(await codeOf(reject())).toBe('account.role');
  await desk.as('approver');
  await reject();
  expect(await desk.call('models.pending', {})).toEqual([]);
  expect(await codeOf(desk.call('models.approve', { name: 'trades' }))).toBe('model.approved');
  const run = (flags) => desk.run('2026-06-02', [trade(1)], [trade(1)], flags);
  expect(await run({})).toMatchObject({ whatIf: false, modelVersion: 0 });
  expect(await run({ version: 1 })).toMatchObject({ whatIf: true });
  expect((await desk.call('audit.verify', {})).problems).toEqual([]);
});

test('an analyst accepts a small break, and only an approver a material one', async () => {
  const desk = await withAccounts(breakDesk());
  await desk.run('2026-06-02', [trade(1), trade(2)], [trade(1, { price: '130.01' }), trade(2, { price: '130' })]);
  const [material, small] = await desk.list();
  await desk.as('analyst');
  await desk.accept(small.id);
  expect(await codeOf(desk.accept(material.id))).toMatch(/^account\./);
  await desk.as('approver');
  await desk.accept(material.id);
  expect(await desk.list()).toEqual([]);
});
