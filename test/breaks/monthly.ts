import { bureau } from '../bureau.ts';

export const MONTHLY_HEADER = 'firm,side,mwh,price';

/** Each firm's rows are added up. They have no id and no date. */
export const monthlyModel = ({ ours = {}, theirs = {}, matcher = {} } = {}) => ({
  name: 'monthly',
  master: 'ours',
  sources: {
    ours: {
      fields: { firm: { type: 'code' }, side: { type: 'code' }, mwh: { type: 'decimal' }, price: { type: 'decimal' } },
      ...ours,
    },
    theirs: { like: 'ours', ...theirs },
  },
  matchers: [
    {
      source: 'theirs',
      passes: [{ name: 'net', whenSeveral: 'sum', rules: [{ function: 'exact_match', master: ['firm', 'side'] }] }],
      compare: [
        { name: 'volume', master: 'mwh' },
        { name: 'price', master: 'price', weightedBy: 'volume' },
      ],
      impact: ['volume', 'price'],
      counterparty: 'firm',
      ...matcher,
    },
  ],
});

export function monthlyDesk(model = monthlyModel()) {
  const desk = bureau();
  const { call, file } = desk;
  const list = async () => (await call('breaks.list', { state: 'all' })).items;
  return {
    ...desk,
    list,
    run: (date, ours, theirs, version = model) =>
      call('runs.reconcile', {
        model: file('monthly.json', JSON.stringify(version)),
        date,
        files: Object.entries({ ours, theirs }).map(([source, rows]) => ({
          source,
          path: file(`${source}.csv`, [MONTHLY_HEADER, ...rows]),
        })),
      }),
    states: async () => (await list()).map(({ state, impact }) => `${state} ${impact}`),
  };
}
