import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { breakDesk, trade } from './desk.ts';

const DAY = '2026-06-02';
const passphrase = 'a long enough phrase';
const dearer = (n, price = '31') => trade(n, { price });

async function withAccounts(desk) {
  for (const role of ['admin', 'analyst']) await desk.call('accounts.add', { name: role, role, passphrase });
  return (name) => desk.call('accounts.signIn', { name, passphrase });
}

const idsOf = async (desk) => (await desk.list('all')).map(({ id }) => id);

test('a break of unknown dollars needs an approver, and the preview says so', async () => {
  const desk = breakDesk();
  await desk.run(DAY, [trade(1)], [trade(2, { price: '5OO' })]);
  const ids = await idsOf(desk);
  const as = await withAccounts(desk);
  await as('analyst');
  const breaks = { ids };
  for (const work of [
    () => desk.accept(...ids),
    () => desk.call('breaks.match', { breaks, reason: 'Same trade' }),
    () => desk.call('breaks.preview', { breaks, verb: 'accepted' }),
    () => desk.call('breaks.preview', { breaks, verb: 'match' }),
  ])
    expect((await refusalOf(work())).cause).toMatch(/unknown amount, so it needs an approver/);
  expect(await desk.call('breaks.preview', { breaks, verb: 'note' })).toMatchObject({ gross: '3000.00', unknown: 1 });
  await as('admin');
  expect((await desk.accept(...ids)).breaks).toBe(2);
});

test.each([
  [undefined, 'account.role'],
  [false, 'accepted'],
])('in a model with no impact and "money": %s, an analyst who accepts gets %s', async (money, outcome) => {
  const desk = breakDesk();
  const model = JSON.parse(readFileSync('assets/models/trades.json', 'utf8'));
  delete model.matchers[0].impact;
  const path = desk.file('counts.json', JSON.stringify({ ...model, name: 'counts', money }));
  await desk.run(DAY, [trade(1)], [dearer(1)], { model: path });
  await (
    await withAccounts(desk)
  )('analyst');
  const accepting = desk.accept(...(await idsOf(desk))).then(async () => (await desk.list('all'))[0].state);
  expect(await accepting.catch(({ problem }) => problem.code)).toBe(outcome);
});

test('accept, match and sign-off do nothing once a run has moved what they showed', async () => {
  const desk = breakDesk();
  const run = (price) => desk.run(DAY, [trade(1)], [dearer(2, price)]);
  await run('31');
  const [breaks, day, reason] = [{ ids: await idsOf(desk) }, { model: 'trades', date: DAY }, 'Agreed'];
  const accepting = await desk.call('breaks.preview', { breaks, verb: 'accepted' });
  const matching = await desk.call('breaks.preview', { breaks, verb: 'match' });
  const signing = await desk.call('breaks.previewSignOff', day);
  await run('90');
  const { head } = await desk.call('workspace.info', {});
  for (const work of [
    () => desk.call('breaks.set', { breaks, state: 'accepted', reason, stamp: accepting.stamp }),
    () => desk.call('breaks.match', { breaks, reason, stamp: matching.stamp }),
    () => desk.call('breaks.signOff', { ...day, reason, stamp: signing.stamp }),
  ])
    expect((await refusalOf(work())).code).toBe('figures.moved');
  expect((await desk.call('workspace.info', {})).head).toBe(head);
  const { gross, stamp } = await desk.call('breaks.preview', { breaks, verb: 'match' });
  expect(gross).toBe('12000.00');
  expect((await desk.call('breaks.match', { breaks, reason, stamp })).breaks).toBe(2);
});

test('a match by hand warns of different counterparties and of a dispute, and counts all its members', async () => {
  const desk = breakDesk();
  const many = Array.from({ length: 35 }, (_, n) => trade(1, { id: n + 2, point: `P${n}`, party: 'DUNLIN' }));
  await desk.run(DAY, [trade(1)], many);
  const ids = await idsOf(desk);
  await desk.call('breaks.set', { breaks: { ids: [ids[0]] }, state: 'disputed' });
  expect((await desk.call('breaks.match', { breaks: { ids }, reason: 'Netted' })).warnings).toEqual([
    'The counterparties differ: "ALDER", "DUNLIN".',
    '1 break is disputed, and a match leaves the claim outstanding.',
  ]);
  expect((await desk.call('breaks.show', { id: ids[0] })).matchedCount).toBe(35);
});

test('an undo gives each break its own earlier state and owner, keeps later work, and verifies', async () => {
  const desk = breakDesk();
  await desk.run(
    DAY,
    [1, 2, 3, 4].map((n) => trade(n)),
    [34, 33, 32, 31].map((price, n) => dearer(n + 1, price)),
  );
  const ids = await idsOf(desk);
  const set = (some, setting) => desk.call('breaks.set', { breaks: { ids: some }, ...setting });
  const standing = async () => (await desk.list('all')).map(({ state, assignee }) => `${state} ${assignee}`);
  await set([ids[0]], { state: 'disputed', assignee: 'ana' });
  await desk.accept(ids[1]);
  expect((await desk.call('breaks.preview', { breaks: { ids }, verb: 'investigating' })).overwrites).toEqual([
    { name: 'open', count: 2 },
    { name: 'disputed', count: 1 },
    { name: 'accepted', count: 1 },
  ]);
  const { entry } = await set(ids, { state: 'investigating', assignee: 'ben' });
  await set([ids[3]], { state: 'disputed' });
  expect((await desk.call('breaks.undo', { entry })).warnings).toEqual(['1 break keeps a change that came later.']);
  expect(await standing()).toEqual(['disputed ana', 'accepted null', 'open null', 'disputed null']);
  expect((await refusalOf(desk.call('breaks.undo', { entry }))).cause).toMatch(/undone already/);

  const note = await desk.call('breaks.note', { breaks: { ids }, text: 'Asked' });
  expect((await refusalOf(desk.call('breaks.undo', { entry: note.entry }))).cause).toMatch(/never removed/);
  await desk.call('breaks.undo', {});
  await desk.call('breaks.undo', {});
  expect(await standing()).toEqual(['disputed ana', 'open null', 'open null', 'open null']);
  expect((await desk.call('breaks.history', { id: ids[1] })).filter(({ undone }) => undone)).toHaveLength(2);
  expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true });
});

test('undoing an acceptance fetches back a break that was put away', async () => {
  const desk = breakDesk();
  await desk.run(DAY, [trade(1)], [dearer(1)]);
  await desk.accept(...(await idsOf(desk)));
  const august = [trade(2, { day: '2026-08-01' })];
  await desk.run('2026-08-02', august, august);
  await desk.call('breaks.undo', {});
  expect(await desk.list()).toMatchObject([{ state: 'open', impact: '100.00' }]);
});

test("an analyst cannot undo another person's change, or be asked to reopen a date", async () => {
  const desk = breakDesk();
  await desk.run(DAY, [trade(1)], [dearer(1)]);
  const as = await withAccounts(desk);
  await as('admin');
  const { entry } = await desk.accept(...(await idsOf(desk)));
  await desk.call('breaks.signOff', { model: 'trades', date: DAY, reason: 'Reviewed' });
  await as('analyst');
  expect((await refusalOf(desk.call('breaks.undo', { entry }))).cause).toMatch(
    /by admin, so undoing it needs an approver/,
  );
  const reopening = desk.call('breaks.previewSignOff', { model: 'trades', date: DAY, reopen: true });
  expect((await refusalOf(reopening)).code).toBe('account.role');
});

test('a sign-off names what is outstanding and who has sent nothing', async () => {
  const desk = breakDesk();
  await desk.run(DAY, [trade(1), trade(2, { party: 'BASALT' })], [dearer(1)]);
  expect((await desk.call('breaks.signOff', { model: 'trades', date: DAY, reason: 'Reviewed' })).warnings).toEqual([
    'Still outstanding from this date or before: 2 breaks, $3,100.00 gross, -$2,900.00 net.',
    'Nothing has come from BASALT.',
  ]);
});

test('a search finds every note of a break, and ignores accents on either side', async () => {
  const desk = breakDesk();
  await desk.run(DAY, [trade(1, { party: 'ÉNERGIE' }), trade(2), trade(3)], [trade(3)]);
  const { id } = (await desk.list()).find(({ key }) => key.counterparty_id === 'ALDER');
  for (const text of ['Rang Zoë', 'No reply']) await desk.call('breaks.note', { breaks: { ids: [id] }, text });
  const parties = async (text) =>
    (await desk.call('search.all', { text })).breaks.map(({ key }) => key.counterparty_id);
  expect(await parties('zoe reply')).toEqual(['ALDER']);
  expect(await parties('energie')).toEqual(['ÉNERGIE']);
  expect(await parties('áldér')).toEqual(['ALDER']);
});

test('a break that an alias cleared is found by its old spelling', async () => {
  const desk = breakDesk();
  const model = JSON.parse(readFileSync('assets/models/trades.json', 'utf8'));
  const run = (points) =>
    desk.run(DAY, [trade(1), trade(2, { point: 'EAST' })], [trade(1, { point: 'Wstrn Hub' })], {
      model: desk.file('desk.json', JSON.stringify({ ...model, name: 'desk', mappings: { points } })),
    });
  await run({});
  await run({ 'Wstrn Hub': 'WEST' });
  const { breaks } = await desk.call('search.all', { text: 'wstrn' });
  expect(breaks.map(({ state }) => state)).toEqual(['cleared', 'cleared']);
});
