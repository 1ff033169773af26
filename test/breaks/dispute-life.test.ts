import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { appendEntry } from '../../core/store/audit.ts';
import { bureau, refusalOf } from '../bureau.ts';
import { late, ledgerDesk, line } from '../ledger/desk.ts';
import { breakDesk, trade } from './desk.ts';

const [DAY, reference, reason, passphrase] = ['2026-06-02', 'R1', 'Agreed', 'a long enough phrase'];

const following = (desk, name = reference) => ({
  ...desk,
  show: () => desk.call('disputes.show', { reference: name }),
  recover: (amount, more = {}) => desk.call('disputes.recover', { reference: name, amount, reason, ...more }),
  writeOff: () => desk.call('disputes.writeOff', { reference: name, reason }),
});

/** We have a hundred megawatt hours at $30, so each dollar of their price is $100. */
async function claimed(theirs = [trade(1, { price: '40' })]) {
  const desk = following(breakDesk());
  await desk.run(DAY, [trade(1)], theirs);
  const pack = async (more = {}) => {
    const ids = (await desk.list()).map(({ id }) => id);
    return desk.call('disputes.package', { about: { breaks: { ids } }, reference, out: desk.path('c.zip'), ...more });
  };
  await pack();
  return { ...desk, pack, rerun: (price) => desk.run(DAY, [trade(1)], [trade(1, { price })]) };
}

async function withAnalyst(desk) {
  for (const role of ['admin', 'approver', 'analyst'])
    await desk.call('accounts.add', { name: role, role, passphrase });
  const as = (name) => desk.call('accounts.signIn', { name, passphrase });
  await as('analyst');
  return as;
}

const codeOf = async (work) => (await refusalOf(work)).code;

describe('a dispute of breaks', () => {
  test("a recovery is in the claim's sign, and the last dollar accepts the breaks with its reason", async () => {
    const desk = await claimed([trade(1, { price: '10' })]);
    for (const wrong of ['700', '0', '-2000.01']) expect(await codeOf(desk.recover(wrong))).toBe('dispute.amount');
    expect((await refusalOf(desk.recover('-1.005'))).cause).toContain('dollars and cents');
    expect(await desk.recover('-$1,250.50')).toMatchObject({ outstanding: '-749.50', isOpen: true });
    expect(await desk.recover('-749.5')).toMatchObject({ recovered: '-2000.00', isOpen: false, accepted: 1 });
    const [{ id, state }] = await desk.list('all');
    expect([state, (await desk.call('breaks.history', { id })).at(-1).text]).toEqual(['accepted', reason]);
    expect(await codeOf(desk.writeOff())).toBe('dispute.ended');
  });

  test('two recoveries at once cannot overdraw', async () => {
    const desk = await claimed();
    const outcomes = await Promise.allSettled([desk.recover('700'), desk.recover('700')]);
    expect(outcomes.map((one) => one.reason?.problem.code).sort()).toEqual(['dispute.amount', undefined]);
    expect(await desk.show()).toMatchObject({ recovered: '700.00', outstanding: '300.00' });
  });

  test('a corrected file leaves the claim as it was, and is suggested once as a recovery', async () => {
    const desk = await claimed();
    await desk.rerun('37');
    expect(await desk.show()).toMatchObject({ amount: '1000.00', now: '700.00', credits: [{ amount: '300.00' }] });
    expect(await codeOf(desk.recover('301', { credit: 'corrected' }))).toBe('dispute.credit');
    await desk.recover('300', { credit: 'corrected' });
    expect((await desk.show()).credits).toEqual([]);
    expect(await codeOf(desk.pack())).toBe('dispute.revision');
    await desk.rerun('30');
    expect(await desk.show()).toMatchObject({ isOpen: true, now: '0.00', credits: [{ amount: '700.00' }] });
  });

  test("a later break of the same party for the opposite dollars is suggested, and another's is not", async () => {
    const desk = await claimed();
    const rows = (price) => [trade(2, { price }), trade(3, { price, party: 'BASALT' })];
    await desk.run('2026-06-03', rows('30'), rows('20'));
    const { id } = (await desk.list('open')).find(({ key }) => key.counterparty_id === 'ALDER');
    expect((await desk.show()).credits).toMatchObject([{ id, amount: '1000.00' }]);
  });

  test.each([
    ['above the materiality', { price: '130.01' }],
    ['unknown amount', { price: '' }],
  ])('a write-off needs an approver: %s', async (why, changes) => {
    const desk = await claimed([trade(1, changes)]);
    const as = await withAnalyst(desk);
    expect(await refusalOf(desk.writeOff())).toMatchObject({
      code: 'account.role',
      cause: expect.stringContaining(why),
    });
    await as('approver');
    expect(await desk.writeOff()).toMatchObject({ isOpen: false, accepted: 1 });
  });

  test("an analyst's write-off does not accept material dollars that were never claimed", async () => {
    const desk = await claimed();
    await desk.rerun('540');
    await withAnalyst(desk);
    expect(await desk.writeOff()).toMatchObject({ accepted: 0, warnings: [expect.stringContaining('$50,000.00')] });
    expect(await desk.states()).toEqual(['price_break open']);
  });

  test('a claim that nets to nothing is open until it is written off', async () => {
    const desk = await claimed([trade(1, { hour: 4 })]);
    expect(await desk.show()).toMatchObject({ amount: '0.00', isOpen: true });
    expect(await desk.writeOff()).toMatchObject({ isOpen: false, accepted: 2 });
  });

  test('a revision that adds breaks netting to nothing opens an ended dispute, and can end it again', async () => {
    const desk = await claimed();
    const [first] = await desk.list();
    await desk.recover('1000');
    await desk.run(DAY, [trade(1), trade(2)], [trade(1, { price: '40' }), trade(2, { hour: 7 })]);
    const ids = [first, ...(await desk.list())].map(({ id }) => id);
    expect(await desk.pack({ about: { breaks: { ids } } })).toMatchObject({ revision: 2, amount: '1000.00' });
    expect(await desk.writeOff()).toMatchObject({ writtenOff: '0.00', recovered: '1000.00', accepted: 2 });
  });

  test('attachments come back byte for byte, and verify misses one that is gone or a step that overdraws', async () => {
    const desk = await claimed();
    const letters = [Uint8Array.of(0, 255, 10, 13), Uint8Array.of(1)];
    for (const bytes of letters)
      await desk.call('disputes.reply', { reference, text: 'No', attach: [desk.file('letter.pdf', bytes)] });
    const save = (attachment) => desk.call('disputes.saveAttachment', { reference, attachment, out: desk.path('out') });
    expect((await refusalOf(save('letter.pdf'))).cause).toContain('several attachments');
    await save((await desk.show()).timeline[1].attachments[0].sha256);
    expect([...readFileSync(desk.path('out'))]).toEqual([...letters[0]]);
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);

    const db = new Database(desk.workspacePath);
    const detail = JSON.stringify({ reference, amount: '1000.01', attachments: [{ name: 'lost', sha256: 'f' }] });
    appendEntry(db, { at: DAY, actor: 'analyst1', verified: 0, action: 'dispute.recover', detail, reason });
    db.close();
    expect((await desk.call('audit.verify', {})).problems.map(({ text }) => text)).toEqual([
      expect.stringContaining('lost of R1 is not stored'),
      expect.stringContaining('More was taken'),
    ]);
  });

  test("breaks are warned of two weeks before the party's deadline to file, unless they are disputed", async () => {
    const desk = await claimed();
    const rows = (price) => [trade(1, { price }), trade(2, { price }), trade(3, { price, party: 'BASALT' })];
    await desk.run(DAY, rows('30'), rows('40'));
    await desk.call('disputes.setDeadline', { kind: 'file', party: 'alder', days: 60 });
    const on = (day) => desk.core.execute('disputes.lapsing', {}, { now: () => new Date(`${day}T17:00:00Z`) });
    expect(await on('2026-07-17')).toEqual([]);
    const alder = { party: 'ALDER', count: 1, gross: '1000.00', fileBy: '2026-08-01' };
    for (const day of ['2026-07-18', '2026-08-01'])
      expect(await on(day)).toMatchObject([{ ...alder, hasLapsed: false }]);
    expect(await on('2027-06-02')).toMatchObject([{ party: 'BASALT' }, { ...alder, hasLapsed: true }]);
    expect((await desk.call('disputes.deadlines', {})).parties).toEqual([]);
  });

  test('a dispute of format 1 is followed to its end', async () => {
    const desk = bureau();
    copyFileSync(join(import.meta.dirname, '../fixtures/format-1.tieout'), desk.workspacePath);
    await desk.call('accounts.signIn', { name: 'admin1', passphrase });
    const [sent] = await desk.call('disputes.list', {});
    expect(sent).toMatchObject({ isOpen: true, outstanding: sent.amount });
    expect(await following(desk, sent.reference).writeOff()).toMatchObject({ writtenOff: sent.amount, isOpen: false });
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);
  });
});

describe('a dispute of ledger lines', () => {
  async function held() {
    const desk = ledgerDesk();
    await desk.load(line(0, 1000), late(1, 1600));
    const [{ id }] = await desk.waiting();
    const protest = (one) =>
      desk.call('review.decide', { verb: 'approve', lines: { ids: [one] }, dispute: true, reason });
    const pack = (more = {}) =>
      desk.call('disputes.package', { about: { lines: [id] }, out: desk.path('c.zip'), ...more });
    return { ...desk, id, protest, pack };
  }

  test('a line approved under protest posts, has a package, and is recovered from later lines', async () => {
    const start = await held();
    const { dispute, net } = await start.protest(start.id);
    const desk = following(start, dispute.reference);
    expect([net, dispute.amount]).toEqual(['600.00', '600.00']);
    await desk.load(late(2, 1200));
    expect(await desk.pack()).toMatchObject({ ...dispute, summary: expect.stringContaining('under protest') });
    const { now, credits } = await desk.show();
    expect([now, credits]).toMatchObject(['200.00', [{ amount: '400.00' }]]);
    await desk.recover('400', { credit: credits[0].id });
    await desk.load(line(0, 500, undefined, 'EAST'), line(1, 300, undefined, 'EAST'));
    expect((await desk.show()).credits).toMatchObject([
      { amount: '200.00', evidence: expect.stringContaining('EAST') },
    ]);
  });

  test('rejected dollars are not claimed a second time by a protest above them', async () => {
    const desk = await held();
    await desk.decide('reject', desk.id);
    await desk.pack();
    await desk.load(late(2, 1610));
    expect(await codeOf(desk.protest((await desk.waiting())[0].id))).toBe('dispute.claimed');
    expect(await desk.call('ledger.balance', {})).toMatchObject({ posted: '1000.00' });
  });

  test('its end posts nothing, and says that its lines stay rejected', async () => {
    const desk = following(await held());
    await desk.decide('reject', desk.id);
    await desk.pack({ reference });
    expect((await desk.writeOff()).warnings).toEqual([expect.stringContaining('1 line stays rejected')]);
    expect(await desk.call('ledger.balance', {})).toMatchObject({ posted: '1000.00', disputed: '600.00' });
  });
});
