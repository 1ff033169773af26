import { ledgerDesk } from '../ledger/desk.ts';

export const lastDay = (month: string) =>
  new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)), 0)).toISOString().slice(0, 10);

/** Charges at a daily rate need no prices, so a calculation is one line of a file. */
export const ratesText = (rates: Record<string, number>, from: string, to: string) => [
  'charge_code,start,end,rate,per,quantity',
  ...Object.entries(rates).map(([item, rate]) => `${item},${from},${to},${rate},DAY,1`),
];

export function accrualDesk() {
  const desk = ledgerDesk();
  const { call, file, path, records } = desk;
  const rates = (...terms: Parameters<typeof ratesText>) => ({
    source: 'rates',
    path: file('rates.csv', ratesText(...terms)),
  });
  return {
    ...desk,
    rates,
    calculate: (daily, from = '2026-03-01', to = lastDay(from.slice(0, 7)), model = 'pjm') =>
      call('calculations.calculate', { model, files: [rates(daily, from, to)], period: `${from}..${to}`, by: 'day' }),
    accruals: (month = '2026-03') => call('monthEnd.accruals', { month }),
    async lines(month = '2026-03') {
      const { lines } = await call('monthEnd.accruals', { month });
      return lines.map(({ party, item, basis, amount, accrual }) => [party, item, basis, amount, accrual].join(' '));
    },
    async journal(month = '2026-03', more = {}) {
      await call('monthEnd.journal', { month, out: path('accrual.csv'), ...more });
      return records('accrual.csv');
    },
    close: (period = '2026-03') => call('ledger.close', { period, reason: 'Month-end' }),
  };
}

/** One megawatt for a day of 24 hours. */
export const deal = (id, party, price, quantity = 1) =>
  `${id},${party},BUY,7x24,2026-03-02,2026-03-02,${quantity},${price}`;

export function dealsDesk() {
  const desk = accrualDesk();
  const deals = (rows) => ({
    source: 'deals',
    path: desk.file('deals.csv', ['deal_id,counterparty,side,block,start,end,quantity,price', ...rows]),
  });
  return {
    ...desk,
    net: (rows, more = {}) =>
      desk.call('calculations.calculate', { model: 'checkout', files: [deals(rows)], period: '2026-03', ...more }),
    invoice(rows, party, amount, date = '2026-04-05') {
      const path = desk.file('invoice.csv', ['counterparty,month,amount', `${party},2026-03,${amount}`]);
      const files = [deals(rows), { source: 'invoice', path }];
      return desk.call('runs.reconcile', { model: 'checkout', date, files });
    },
    total: async () => (await desk.accruals()).total,
    warnings: async (month?) => (await desk.accruals(month)).warnings,
    accounts: (change) =>
      desk.call('controls.propose', { change: { control: 'accounts', ...change }, reason: 'Chart' }),
  };
}
