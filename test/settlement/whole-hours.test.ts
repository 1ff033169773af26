import { expect, test } from 'vitest';
import { ENERGY, settlementDesk } from './desk.ts';

const SHUFFLED = [7, 12, 1, 4, 9, 2, 11, 5, 3, 10, 6, 8];

/** In the day's first hour, energy costs as many dollars as the interval's number, and a millionth. */
const PRICES = [
  'datetime_beginning_utc,pnode_name,system_energy_price_rt,total_lmp_rt,congestion_price_rt,marginal_loss_price_rt',
  ...Array.from({ length: 288 }, (_, at) => {
    const stamp = new Date(Date.parse('2026-06-15T04:00Z') + at * 300_000).toISOString().slice(0, 19);
    return `${stamp},A,${at + 1}.000001,${at + 1}.000001,0,0`;
  }),
];

test.each([
  ['small', (interval) => interval, '650.00'],
  ['too large for doubles', (interval) => `${interval}000000001`, '650000078078.00'],
  ['partly blank', (interval) => (interval === 5 ? '' : interval), ''],
])('readings in any order meet the prices of their own intervals: %s', async (_, mwhOf, amount) => {
  const desk = settlementDesk();
  await desk.prices(PRICES);
  const meter = [ENERGY, ...SHUFFLED.map((interval) => `2026-06-15,1,${interval},A,,LOAD,${mwhOf(interval)}`)];
  const { lines } = await desk.calculate('pjm', { meter });
  expect(lines).toContain(`2026-06-15,1,1205,${amount}`);
  expect(await desk.failures()).toEqual([]);
});
