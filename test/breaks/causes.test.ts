import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { breakDesk, trade } from './desk.ts';

const DAY = '2026-06-02';
const ours = [trade(1, { price: '30.46' })];
const theirs = (changes) => trade(1, { price: '30.46', ...changes });

const FIXABLE = [
  ['alias', [theirs({ point: 'WH' })]],
  ['sign_flip', [theirs({ volume: -100 })]],
  ['unit_factor', [theirs({ volume: 100_000 })]],
  ['rounding', [theirs({ price: '30.5' })]],
  ['split', [theirs({ volume: 60 }), theirs({ id: 2, volume: 40 })]],
];

test.each(FIXABLE)('%s is found, and its fix clears what its preview said', async (cause, rows) => {
  const desk = breakDesk();
  await desk.run(DAY, ours, rows);
  const breaks = await desk.list();
  expect(new Set(breaks.map((own) => own.cause))).toEqual(new Set([cause]));
  const { bundle, cleared, made } = await desk.call('breaks.previewFix', { id: breaks[0].id });
  expect([cleared.count, made.count]).toEqual([breaks.length, 0]);
  await desk.call('models.save', { bundle });
  await desk.call('runs.reconcile', { model: 'trades', date: DAY, add: true });
  expect(await desk.list()).toEqual([]);
});

test.each([
  ['hour_shift', { hour: 4 }],
  ['date_shift', { day: '2026-05-31' }],
  [null, { hour: 5 }],
  [null, { hour: 4, price: '31' }],
  [null, { price: '30.4' }],
  [null, { volume: 200 }],
])('the cause is %s where they have %o, and no model change is offered', async (cause, changes) => {
  const desk = breakDesk();
  await desk.run(DAY, ours, [theirs(changes)]);
  const breaks = await desk.list();
  expect(new Set(breaks.map((own) => own.cause))).toEqual(new Set([cause]));
  expect((await refusalOf(desk.call('breaks.previewFix', { id: breaks[0].id }))).code).toBe('break.fix');
});
