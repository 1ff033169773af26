import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { breakDesk, trade } from './desk.ts';

/** Short months keep this quick, and make the third hold a milestone while the first does not. */
const [MONTH, TRADES] = [11, 60];
const dateOf = (day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10);

/** Of each three trades, one is dear, one has no confirm and one ties. A fifth of the confirms come three days late. */
function filesOf(day, correction = 0) {
  const one = (on, n, more = 0) =>
    trade(on * TRADES + n, {
      day: dateOf(on),
      hour: 1 + (n % 20),
      party: `CP${n}`,
      price: ((on * 7919 + n * 104729) % 997) + more,
    });
  const numbers = [...Array(TRADES).keys()];
  return [
    numbers.map((n) => one(day, n)),
    numbers.flatMap((n) => {
      if (n % 3 !== 1) return one(day, n, n === 0 ? 1 + correction : Number(n % 3 === 0));
      return n % 15 === 1 && day >= 3 ? one(day - 3, n) : [];
    }),
  ];
}

test('with breaks left open, the workspace grows with the work, and hardly at all with a correction', async () => {
  const desk = breakDesk();
  const size = () => statSync(desk.workspacePath).size;
  const run = (day, correction?) => desk.run(dateOf(day), ...filesOf(day, correction));
  await run(0);
  const sizes = [size()];
  for (let day = 1; day <= 3 * MONTH; day++) {
    await run(day);
    if (day % MONTH === 0) sizes.push(size());
  }
  expect((sizes[3] - sizes[2]) / (sizes[1] - sizes[0])).toBeLessThan(1.5);

  const before = await desk.list('all');
  expect(before.length).toBe((3 * MONTH + 1) * 40);
  expect(before.filter(({ state }) => state === 'cleared').length).toBe((3 * MONTH - 2) * 4);
  expect((await run(2, 5)).breaks).toMatchObject({ new: 0, changed: 1, cleared: 0, withdrawn: 0 });
  expect(size() / sizes[3]).toBeLessThan(1.1);
  const standing = (items) =>
    new Set(items.map(({ id, state, impact, firstSeen }) => [id, state, impact, firstSeen].join()));
  expect(standing(await desk.list('all')).difference(standing(before)).size).toBe(1);
});
