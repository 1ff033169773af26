import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { HEADER, late, ledgerDesk, line } from './desk.ts';

/** The code of a command's refusal, which must leave the log as it was. */
async function refusalCode(desk, command, input) {
  const { head } = await desk.call('workspace.info', {});
  const { code } = await refusalOf(desk.call(command, input));
  expect((await desk.call('workspace.info', {})).head).toBe(head);
  return code;
}

test('an import posts what was shown, or nothing', async () => {
  const desk = ledgerDesk();
  const files = [desk.file('next.csv', [HEADER, line(1, 30_000), line(0, 5, undefined, 'EAST')])];
  const shown = await desk.call('ledger.previewImport', { files });
  expect(shown.net).toBe('5.00');
  await desk.load(line(0, 1000));
  expect(await refusalCode(desk, 'ledger.import', { files, stamp: shown.stamp })).toBe('figures.moved');

  const { stamp } = await desk.call('ledger.previewImport', { files });
  await desk.load(line(0, 7, undefined, 'ELSEWHERE'));
  expect(await desk.call('ledger.import', { files, stamp })).toMatchObject({ net: '29005.00' });
});

test('an import is refused if its file has changed, though the totals have not', async () => {
  const desk = ledgerDesk();
  const files = [desk.file('next.csv', [HEADER, line(0, 5)])];
  const { stamp } = await desk.call('ledger.previewImport', { files });
  desk.file('next.csv', [HEADER, line(0, 5, undefined, 'EAST')]);
  expect(await refusalCode(desk, 'ledger.import', { files, stamp })).toBe('figures.moved');
});

test.each([
  ['ledger.previewClose', 'ledger.close', { period: '2026-03' }],
  ['controls.preview', 'controls.propose', { change: { control: 'materiality', materiality: '50' } }],
])('what %s showed is what %s does', async (preview, command, input) => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100));
  const { stamp } = await desk.call(preview, input);
  await desk.load(line(1, 9999));
  expect(await refusalCode(desk, command, { ...input, stamp, reason: 'Seen' })).toBe('figures.moved');
  await desk.call(command, { ...input, stamp: (await desk.call(preview, input)).stamp, reason: 'Seen' });
});

test('a journal of postings that were not shown is not written', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100));
  const { next } = await desk.call('ledger.journals', {});
  await desk.load(line(1, 120));
  expect(await refusalCode(desk, 'ledger.journal', { out: desk.path('journal.csv'), stamp: next.stamp })).toBe(
    'figures.moved',
  );
  expect(existsSync(desk.path('journal.csv'))).toBe(false);
});

test("a control is adopted on its effect on today's lines", async () => {
  const desk = ledgerDesk();
  const passphrase = 'a long enough phrase';
  for (const name of ['first', 'second']) await desk.call('accounts.add', { name, role: 'admin', passphrase });
  const change = { control: 'cycles', cycle: 'DA', windowDays: 70 };
  const { proposal } = await desk.call('controls.propose', { change, reason: 'New tariff' });
  await desk.call('accounts.signIn', { name: 'second', passphrase });
  const verdict = { proposal, approve: true };
  const { stamp } = await desk.call('controls.previewDecision', verdict);
  await desk.load(line(0, 100), late(1, 150));
  expect(await refusalCode(desk, 'controls.decide', { ...verdict, stamp, reason: 'Agreed' })).toBe('figures.moved');
  expect((await desk.call('controls.previewDecision', verdict)).effect).toContain('1 would have come inside');
});

test('a close names the held and unjournalled lines, and an empty journal its period', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100), late(1, 150), line(2, 140, '2026-06-04'), line(0, 7, '2026-06-04', 'EAST'));
  expect((await desk.call('ledger.previewClose', { period: '2026-05' })).warnings).toEqual([
    '1 held line (+$50.00 net) due by 2026-05 will post in 2026-06 if approved.',
    '1 held line (-$10.00 net) due after 2026-05 will still wait for a decision.',
    '1 posting (+$100.00 net) through 2026-05 will still need a journal.',
  ]);
  await desk.call('ledger.journal', { out: desk.path('journal.csv'), period: '2026-03' });
  expect((await desk.call('ledger.journals', { period: '2026-03' })).whyEmpty).toBe(
    '2026-03 has no posting left to journal. 1 posting waits in 2026-06.',
  );
});
