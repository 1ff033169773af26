import { bureau } from '../bureau.ts';

export const HEADER = 'SETTLEMENT_CYCLE_ID,OPERATING_DAY,POSTING_DATE,NODE_ID,AMOUNT,REVISION_SEQ';

/** A day-ahead line for 2 March, whose window ends on 1 April. */
export const line = (seq, amount, posted = '2026-03-10', node = 'WEST') =>
  `DA,2026-03-02,${posted},${node},${amount},${seq}`;
export const late = (seq, amount, node?) => line(seq, amount, '2026-05-04', node);

export function ledgerDesk() {
  const desk = bureau();
  const { call, path, file, records } = desk;
  return {
    ...desk,
    load: (...lines) => call('ledger.import', { files: [file('pjm.csv', [HEADER, ...lines])] }),
    bills: (...texts) => call('ledger.import', { files: texts.map((text, place) => file(`bill-${place}.csv`, text)) }),
    /** The dollars of each accrual period that has any. */
    async accrued() {
      const totals = (await call('ledger.periods', {})).accrual.map(({ period, total }) => [period, Number(total)]);
      return Object.fromEntries(totals.filter(([, total]) => total !== 0));
    },
    waiting: () => call('review.list', {}),
    decide: (verb, ...ids) => call('review.decide', { verb, lines: { ids }, reason: 'Checked' }),
    async exported(flags = {}) {
      await call('ledger.export', { out: path('ledger.csv'), ...flags });
      return records('ledger.csv');
    },
  };
}
