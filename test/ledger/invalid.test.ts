import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { MARCH } from './bill-files.ts';
import { ledgerDesk, line } from './desk.ts';

const warning = async (desk) => (await desk.call('ledger.balance', {})).invalid;

test.each([
  ['amount', line(0, 'n/a')],
  ['posting date', line(0, 99, 'soon')],
  ['sequence', line('x', 100)],
  ['node', line(0, 100, undefined, '1.07E+09')],
  ['cycle', line(0, 100).replace('DA', 'DAM')],
])('a line with a bad %s warns until its own correction comes', async (_, bad) => {
  const desk = ledgerDesk();
  await desk.load(bad);
  await desk.load(line(0, 7, undefined, 'EAST'), line(1, 120));
  expect(await warning(desk)).toBe(1);
  await desk.load(line(0, 100));
  expect(await warning(desk)).toBe(0);
  expect(await desk.exported({ all: true })).toContainEqual(expect.objectContaining({ STATUS: 'invalid' }));
});

test("a bill's invalid line is replaced by the corrected bill", async () => {
  const desk = ledgerDesk();
  await desk.bills(MARCH.replace('01/01/2026', 'January?'));
  expect(await warning(desk)).toBe(1);
  expect(await desk.bills(MARCH)).toMatchObject({ posted: 1, duplicate: 3 });
  expect(await warning(desk)).toBe(0);
});

test('only an invalid line is dismissed, once, and the log says which and why', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100), line(0, 'n/a', undefined, 'EAST'));
  const dismiss = (id) => desk.call('ledger.dismiss', { ids: [id], reason: 'A test line' });
  const [{ id }] = await desk.call('ledger.invalid', {});
  await dismiss(id);
  expect(await warning(desk)).toBe(0);
  for (const other of [id, 1]) expect((await refusalOf(dismiss(other))).code).toBe('ledger.dismiss');
  expect(await desk.call('audit.entries', { view: { search: 'EAST' } })).toMatchObject([
    { action: 'ledger.dismiss', reason: 'A test line' },
  ]);
  expect((await desk.call('audit.verify', {})).problems).toEqual([]);
});
