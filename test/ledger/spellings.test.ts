import { expect, test } from 'vitest';
import { ledgerDesk, line } from './desk.ts';

test('a chain that is stored under ="51288" takes the lines of 51288, so nothing posts twice', async () => {
  const desk = ledgerDesk();
  // Wrapped twice, the node is stored as a format 1 ledger has it.
  await desk.load(line(0, 100, undefined, '"=""=""""51288"""""""'));
  expect(await desk.exported()).toMatchObject([{ NODE_ID: `'="51288"` }]);
  for (const node of ['="51288"', '51288'])
    expect(await desk.load(line(0, 100, undefined, node))).toMatchObject({ posted: 0, duplicate: 1 });
  expect(await desk.load(line(1, 110, undefined, '51288'), line(0, 7))).toMatchObject({ posted: 2, net: '17.00' });
  expect(await desk.call('ledger.balance', {})).toMatchObject({ posted: '117.00', chains: 2, ties: true });
  expect((await desk.call('audit.verify', {})).problems).toEqual([]);
});
