import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

const WHOLE = { filters: [], sort: [], search: '' };

function run(desk, deals: string[], invoice: string[], more = {}) {
  const files = Object.entries({
    deals: ['deal_id,counterparty,side,block,quantity,price,start,end', ...deals.map((one) => `${one},2026-11-30`)],
    invoice: ['counterparty,deal_id,quantity,price,amount,month', ...invoice.map((one) => `${one},2026-11`)],
  }).map(([source, lines]) => ({ source, path: desk.file(`${source}.csv`, lines) }));
  return desk.call('runs.reconcile', { model: 'checkout', files, date: '2026-12-07', ...more });
}

const gas = (...prices: number[]) =>
  prices.map((price, at) => `G${at},A,${price < 0 ? 'SELL' : 'BUY'},GAS,1,${Math.abs(price)},2026-11-01`);

test.each([
  ['repeats a line, for $60, which is the whole gap', gas(4, -2), ['A,,,,60', 'A,,,,60']],
  ['ours with the other sign', gas(4, -2), ['A,,,,-60']],
  ['ours with the other sign', gas(-3), ['A,G0,-30,3,90']],
  ['their quantity is that of all our deals', gas(1, 4), ['A,,60,,120']],
  // At $40, 21 peak days come to the same as these 20 at $42.
  ['No explanation fits', ['P,A,BUY,PEAK,50,40,2026-11-01'], ['A,P,,42,672000']],
])('no cause is named: %s', async (words, deals, invoice) => {
  const desk = bureau();
  await run(desk, deals, invoice);
  const { breaks } = await desk.call('checkout.show', { counterparty: 'A' });
  expect(breaks).toMatchObject([{ cause: null, evidence: expect.stringContaining(words) }]);
});

test("a run with only another party's invoice keeps a dispute", async () => {
  const [desk, deals] = [bureau(), [...gas(1, 4), 'H,B,BUY,GAS,1,1,2026-11-21']];
  expect((await run(desk, deals, ['A,,,,157.5'])).warnings).toEqual([]);
  const party = () => desk.call('checkout.show', { counterparty: 'A' });
  const about = { breaks: { ids: (await party()).breaks.map(({ id }) => id) } };
  const { reference } = await desk.call('disputes.package', { about, out: desk.path('a.zip') });

  expect((await refusalOf(run(desk, deals, ['B,,,,10']))).code).toBe('checkout.leftOut');
  expect(await party()).toMatchObject({ disputed: '7.50', payable: '150.00' });
  const { warnings } = await run(desk, deals, ['B,,,,10'], { date: '2026-12-08' });
  expect(warnings).toEqual([expect.stringContaining('A for November 2026')]);
  expect(await party()).toMatchObject({ state: 'differing', disputes: [reference] });

  const { columns } = await desk.call('results.page', { run: 1, matcher: 'invoice', view: WHOLE, start: 0, count: 1 });
  expect(columns.filter(({ id }) => /^(master|matcher|gap)\.amount$/.test(id)).map(({ places }) => places)).toEqual([
    2, 2, 2,
  ]);
});

test('a corrected invoice beside the first is pointed out, and stands alone once the first is dropped', async () => {
  const desk = bureau();
  // The sum of both is our net without the sale.
  await run(desk, gas(4, -1), ['A,,,,30']);
  const again = (more) => desk.call('runs.reconcile', { model: 'checkout', date: '2026-12-07', files: [], ...more });
  const path = desk.file('corrected.csv', ['counterparty,month,amount', 'A,2026-11,90']);
  await again({ files: [{ source: 'invoice', path }], add: true });
  const words = expect.stringContaining('invoice.csv and corrected.csv are added up');
  const party = () => desk.call('checkout.show', { counterparty: 'A' });
  expect(await party()).toMatchObject({ cautions: [words], breaks: [{ cause: null, evidence: words }] });
  await again({ drop: ['invoice.csv'] });
  expect(await party()).toMatchObject({ state: 'ready', cautions: [] });
});
