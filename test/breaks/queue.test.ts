import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { breakDesk, trade } from './desk.ts';

const [MONDAY, TUESDAY, FRIDAY] = ['2026-06-01', '2026-06-02', '2026-06-05'];
const dear = trade(1, { price: '31' });

test("a break's id follows from its identity alone, and must never change between releases", async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [trade(2), trade(1)], [dear, trade(2)]);
  expect(await desk.list()).toMatchObject([{ id: 'eb4eaf24453f2473', impact: '100.00', key: { hour_ending: '3' } }]);
});

test('notes survive a corrected file, a clearing and a return', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [trade(1)], [dear]);
  const [{ id }] = await desk.list();
  await desk.call('breaks.note', { breaks: { ids: [id.slice(0, 6)] }, text: '=Called them' });
  await desk.run(MONDAY, [trade(1)], [trade(1)]);
  expect(await desk.states()).toEqual(['price_break cleared']);
  await desk.run(MONDAY, [trade(1)], [trade(1, { volume: 90 })]);
  expect(await desk.list()).toMatchObject([
    { id, status: 'volume_break', state: 'open', notes: [{ text: '=Called them' }] },
  ]);
  expect((await desk.call('breaks.history', { id })).map(({ kind }) => kind)).toEqual([
    'found',
    'note',
    'cleared',
    'found',
  ]);
});

test('an accepted break stays so until its figures change', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [trade(1)], [dear]);
  await desk.accept((await desk.list())[0].id);
  await desk.run(MONDAY, [trade(1), trade(2)], [trade(2), dear]);
  expect(await desk.states()).toEqual(['price_break accepted']);
  await desk.run(MONDAY, [trade(1)], [trade(1, { price: '32' })]);
  expect(await desk.states()).toEqual(['price_break open']);
});

test('rows that vanish leave a withdrawn break, and a wider tolerance clears nothing', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [trade(1), trade(2)], [dear, trade(2)]);
  await desk.run(MONDAY, [trade(1)], [dear], { tolerances: [['price', '5']] });
  expect(await desk.states()).toEqual(['price_break open']);
  await desk.run(MONDAY, [trade(2)], [trade(2)]);
  expect(await desk.list()).toMatchObject([{ state: 'withdrawn' }]);
});

test('a break ages until a late confirm clears it, and running the first day again does not reopen it', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [trade(1), trade(2)], [trade(2)]);
  await desk.run(TUESDAY, [trade(3)], [trade(3)]);
  expect(await desk.list()).toMatchObject([{ firstSeen: MONDAY, ageDays: 1 }]);
  const { matchers } = await desk.run(FRIDAY, [trade(4)], [trade(4), trade(1)]);
  expect(matchers[0].counts).toEqual({ reconciled: 2 });
  await desk.run(MONDAY, [trade(1), trade(2)], [trade(2)]);
  expect(await desk.states()).toEqual(['unmatched_internal cleared']);
  expect((await desk.call('audit.verify', {})).problems).toEqual([]);
});

test('a signed-off date takes only what-if runs until it is reopened', async () => {
  const desk = breakDesk();
  const day = { model: 'trades', date: MONDAY, reason: 'Reviewed' };
  await desk.run(MONDAY, [trade(1)], [dear]);
  await desk.call('breaks.signOff', day);
  expect((await desk.run(MONDAY, [trade(1)], [trade(1)])).whatIf).toBe(true);
  await desk.call('breaks.signOff', { ...day, reopen: true });
  await desk.run(MONDAY, [trade(1)], [trade(1)]);
  expect(await desk.list()).toEqual([]);
});

test('a match by hand takes both rows out of the queue, and its undoing puts them back', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [trade(1)], [trade(5)]);
  const ids = (await desk.list()).map(({ id }) => id);
  expect((await refusalOf(desk.call('breaks.match', { breaks: { ids: [ids[0]] }, reason: 'Alone' }))).code).toBe(
    'break.match',
  );
  await desk.call('breaks.match', { breaks: { ids }, reason: 'The same deal' });
  expect(await desk.list()).toEqual([]);
  await desk.call('breaks.unmatch', { id: ids[1] });
  expect(await desk.list()).toMatchObject([{ state: 'open' }, { state: 'open' }]);
});
