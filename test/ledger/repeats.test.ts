import { expect, test } from 'vitest';
import { late, ledgerDesk, line } from './desk.ts';

test.each([
  [[late(1, 150), line(1, '150.00'), line(1, 150, '2026-03-20')]],
  [[line(1, 150, '2026-03-20'), late(1, 150), line(1, 150)]],
  [[line(1, 150), line(1, 150, '2026-03-20'), late(1, 150)]],
])('a line repeated within one file warns, and counts from its earliest posting date: %j', async (repeats) => {
  const desk = ledgerDesk();
  const done = await desk.load(line(0, 100), ...repeats, line(1, 150, undefined, 'EAST'));
  expect(done).toMatchObject({ posted: 2, held: 1, duplicate: 2 });
  expect(done.warnings).toEqual([expect.stringContaining('2 duplicate lines repeated within one file')]);
  expect((await desk.exported())[1]).toMatchObject({ POSTING_DATE_UTC: '2026-03-10T04:00:00Z' });
  expect((await desk.call('audit.verify', {})).problems).toEqual([]);
});

test('each rival amount of a conflict counts from its own earliest date', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 100), late(1, 150), late(1, 160), line(1, 160), line(1, 150, '2026-03-12'));
  expect((await desk.waiting()).map(({ amount, ageDays }) => [amount, ageDays])).toEqual([
    ['150.00', 10],
    ['160.00', 8],
  ]);
});
