import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { monthStart } from '../../engine/grain/lines.ts';
import type { DemoDesk } from './desk.ts';

/** Each deal's id, counterparty, side, block, quantity, price and calendar. */
const DEALS = [
  'A01,ALDER POWER,BUY,5x16,50,52.25,',
  'A02,ALDER POWER,SELL,Off-Peak,25,38.10,',
  'A03,ALDER POWER,BUY,7x24,10,43.85,',
  'B01,BIRCH GAS,BUY,GAS,10000,3.125,',
  'B02,BIRCH GAS,SELL,GAS,2500,3.2475,',
  'D01,CEDAR ENERGY,BUY,7x24,10,41.35,',
  'D03,CEDAR ENERGY,BUY,Peak,5,55.10,',
  'D05,CEDAR ENERGY,SELL,2x16,15,39.45,',
  'D07,CEDAR ENERGY,BUY,7x8,5,31.70,',
  'D09,CEDAR ENERGY,BUY,Peak,25,53.65,CENTRAL',
  'E01,ELM TRADING,SELL,ATC,20,44.60,CENTRAL',
  'L01,LARCH WEST,SELL,6x16,25,47.80,WEST',
  'L02,LARCH WEST,BUY,Off-Peak,10,33.20,WEST',
];

/** Last month's checkout: a slip in one invoice, deals missing from another, two that tie, and one still to come. */
export async function demoCheckout({ call, today, file, as }: DemoDesk): Promise<void> {
  const last = monthStart(dayOfIso(today)) - 1;
  const [start, end, month] = [isoDate(monthStart(last)), isoDate(last), isoDate(last).slice(0, 7)];
  const header = 'deal_id,counterparty,side,block,quantity,price,calendar,start,end';
  const path = file('deals.csv', [header, ...DEALS.map((deal) => `${deal},${start},${end}`)].join('\n'));
  const deals = { source: 'deals', path };
  as('analyst1', `${today}T10:30:00Z`);
  await call('calculations.calculate', { model: 'checkout', files: [deals], period: month });

  const lines = ['counterparty,month,deal_id,quantity,price,amount'];
  for (const counterparty of ['ALDER POWER', 'BIRCH GAS', 'LARCH WEST']) {
    for (const { deal, quantity, amount } of (await call('checkout.show', { counterparty, month })).deals) {
      const price = DEALS.find((one) => one.startsWith(deal))?.split(',')[5];
      const billed = money(new Exact(amount ?? 0).plus(deal === 'A01' ? 9000 : 0));
      lines.push([counterparty, month, deal, quantity, price, billed].join());
    }
  }
  const billed = (await call('checkout.show', { counterparty: 'CEDAR ENERGY', month })).deals.filter(
    ({ deal }) => deal !== 'D03' && deal !== 'D07',
  );
  lines.push(`CEDAR ENERGY,${month},,,,${money(Exact.sum(...billed.map(({ amount }) => amount ?? 0)))}`);
  const invoices = { source: 'invoice', path: file('invoices.csv', lines.join('\n')) };
  as('analyst1', `${today}T10:40:00Z`);
  await call('runs.reconcile', { model: 'checkout', date: today, files: [deals, invoices] });
  await call('checkout.agree', { counterparty: 'BIRCH GAS', month });
}
