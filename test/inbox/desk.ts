import { mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { bureau } from '../bureau.ts';

export const sample = (name: string) => readFileSync(join(import.meta.dirname, '../../assets/samples', name), 'utf8');

const [TRADES] = sample('trades/internal.csv').split(/\r?\n/);

export const trade = (n: number, price = 30) =>
  `TRD-${10_000_000 + n},1,2026-06-20,8,PWR-DA,CP${n},HUB,10,${price},ETRM`;

export const trades = (...lines: string[]) => [TRADES, ...lines];

export const bill = (...amounts: number[]) => [
  'SETTLEMENT_CYCLE_ID,OPERATING_DAY,POSTING_DATE,NODE_ID,AMOUNT,REVISION_SEQ',
  ...amounts.map((amount, seq) => `DA,2026-06-01,2026-${seq === 0 ? '06' : '09'}-02,HUB,${amount},${seq}`),
];

/** A workspace with a folder `in`, and rules for a book and its confirms. */
export async function inboxDesk({ isBare = false } = {}) {
  const desk = bureau();
  const { call, path, file } = desk;
  mkdirSync(path('in'));
  const rule = (name: string, match: string, more = {}) =>
    call('inbox.add', { rules: [{ name, match, folder: path('in'), kind: 'model', ...more }] });
  if (!isBare) {
    await rule('book', 'book_{date}.csv', { model: 'trades', source: 'internal', due: '06:00' });
    await rule('confirms', 'confirms_*_{date}.csv', { model: 'trades', source: 'external', due: '06:30' });
  }
  return {
    ...desk,
    rule,
    drop(name: string, content: string[] | string, age = 600) {
      const then = Date.now() / 1000 - age;
      utimesSync(file(`in/${name}`, content), then, then);
    },
    /** Files by what became of them, and the late rules. It is a Saturday unless `asOf` says otherwise. */
    async sweep(order = {}) {
      const report = await call('inbox.run', { asOf: '2026-06-27T07:00', ...order });
      const kinds = ['taken', 'waiting', 'refused', 'late'].filter((kind) => report[kind].length > 0);
      return Object.fromEntries(kinds.map((kind) => [kind, report[kind].map((one) => one.file ?? one.rule).sort()]));
    },
    dates: async () => (await call('runs.list', {})).map(({ date }) => date).reverse(),
    parties: async () => (await call('breaks.list', {})).items.map(({ key }) => key.counterparty_id).sort(),
    problems: async () => (await call('audit.verify', {})).problems.map(({ text }) => text),
  };
}
