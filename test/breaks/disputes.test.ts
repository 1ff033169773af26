import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { breakDesk, trade } from './desk.ts';

const party = '=<IMG SRC=X>';

async function twoParties() {
  const desk = breakDesk();
  const rows = (price) => [trade(1, { party, price }), trade(2, { party: 'BASALT', price, volume: 1 })];
  await desk.run('2026-06-02', rows('30'), rows('32'));
  const ids = (await desk.list()).map(({ id }) => id);
  const pack = (...chosen) =>
    desk.call('disputes.package', { about: { breaks: { ids: chosen } }, out: desk.path('claim.zip') });
  return { desk, ids, pack };
}

test('a package lists the hash of each of its files, and keeps text as text', async () => {
  const { desk, ids, pack } = await twoParties();
  expect(await pack(ids[0])).toMatchObject({ party, amount: '200.00', count: 1 });
  const { 'manifest.json': manifest, ...files } = unzipSync(readFileSync(desk.path('claim.zip')));
  for (const bytes of Object.values(files)) expect(strFromU8(manifest)).toContain(hash('sha256', bytes));
  expect(strFromU8(files['summary.html'])).not.toContain('<IMG');
  expect(strFromU8(files['figures.csv'])).toContain(`'${party}`);
  expect(strFromU8(files['figures.csv'])).not.toMatch(/(^|,)"?=/m);
});

test('breaks of two counterparties are refused, and no file is left', async () => {
  const { desk, ids, pack } = await twoParties();
  expect((await refusalOf(pack(...ids))).cause).toContain('BASALT');
  expect(existsSync(desk.path('claim.zip'))).toBe(false);
  expect(await desk.call('disputes.list', {})).toEqual([]);
});

test("references count up, and a reply is due after the party's own deadline", async () => {
  const { desk, ids, pack } = await twoParties();
  await desk.call('disputes.setDeadline', { party: 'basalt', days: 10 });
  const [first, second] = [await pack(ids[0]), await pack(ids[1])];
  expect([first.reference, second.reference].map((reference) => reference.slice(-4))).toEqual(['0001', '0002']);
  expect((Date.parse(first.due) - Date.parse(second.due)) / 86_400_000).toBe(20);
  expect(await desk.states()).toEqual(['price_break disputed', 'price_break disputed']);
});
