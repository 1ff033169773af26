import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

function month(deals: string[], invoice: string[], desk = bureau()) {
  const files = Object.entries({
    deals: [
      'deal_id,counterparty,side,block,quantity,price,start,end',
      ...deals.map((one) => `${one},2026-11-01,2026-11-30`),
    ],
    invoice: ['counterparty,deal_id,quantity,price,amount,month', ...invoice.map((one) => `${one},Nov-26`)],
  }).map(([source, lines]) => ({ source, path: desk.file(`${source}.csv`, lines) }));
  return desk
    .call('runs.reconcile', { model: 'checkout', files, date: '2026-12-07', out: desk.path('out') })
    .then(() => desk);
}

const PEAK = 'P,A,BUY,5x16,50,52.25';
const gas = (...prices: number[]) => prices.map((price, at) => `G${at},A,BUY,GAS,1,${price}`);

test.each([
  ['holiday', 'They billed Thanksgiving as a peak day: 800 MWh, $41,800', [PEAK], 'A,P,16800,,877800'],
  ['arithmetic', 'comes to $836,000, and they billed $877,800', [PEAK], 'A,P,16000,52.25,877800'],
  ['clock_change', '1 November as 24 hours', ['P,A,BUY,ATC,10,40'], 'A,P,,,288000'],
  ['missing_deals', 'Deals G0 and G2 are not on their invoice', gas(1, 2, 4, 8), 'A,,,,300'],
  [null, 'More than one set', gas(1, 2, 3, 8), 'A,,,,330'],
])('the cause is %s: %s', async (cause, words, deals, line) => {
  const { breaks } = await (await month(deals, [line])).call('checkout.show', { counterparty: 'a' });
  expect(breaks).toMatchObject([{ cause, evidence: expect.stringContaining(words) }]);
});

test("a gap blanks its own net, and a statement has no other party's deal", async () => {
  const desk = await month([PEAK, 'BAD,B,BUY,9x9,1,1', 'GOOD,B,BUY,GAS,1,1'], ['A,,,,836000']);
  expect(desk.read('out/net.csv').map((cells) => cells.join())).toEqual([
    'A,2026-11-01,836000.00,0.00,836000.00,836000.00,0.00,2026-12-21',
    'B,2026-11-01,,0.00,,,,2026-12-21',
  ]);
  expect(readFileSync(desk.path('out/netting-2026-11-A.html'), 'utf8')).not.toContain('GOOD');
  expect((await refusalOf(desk.call('checkout.agree', { counterparty: 'B' }))).code).toBe('checkout.gap');
});

test('an agreement goes out of date when a later run moves its figures', async () => {
  const party = { counterparty: 'A' };
  const desk = await month([PEAK], ['A,,,,836000']);
  const { stamp } = await desk.call('checkout.show', party);
  await desk.call('checkout.agree', { ...party, stamp });
  expect(await desk.call('checkout.show', party)).toMatchObject({ state: 'agreed', payable: '836000.00' });
  await month([PEAK, ...gas(1)], ['A,,,,836000'], desk);
  expect(await desk.call('checkout.show', party)).toMatchObject({ payable: null, agreement: { isOutOfDate: true } });
  expect((await refusalOf(desk.call('checkout.agree', { ...party, stamp }))).code).toBe('figures.moved');
  expect((await desk.call('audit.verify', {})).problems).toEqual([]);
});
