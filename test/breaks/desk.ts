import { bureau } from '../bureau.ts';

export const HEADER =
  'trade_id,delivery_date,hour_ending,product_code,counterparty_id,delivery_point,volume_mwh,price_usd';

/** The nth trade has a key of its own: hour 3n. */
export function trade(n, changes = {}) {
  const usual = { id: n, day: '2026-06-01', hour: 3 * n, party: 'ALDER', point: 'WEST', volume: 100, price: '30' };
  const { id, day, hour, party, point, volume, price } = { ...usual, ...changes };
  return [`TRD-${String(id).padStart(8, '0')}`, day, hour, 'PWR-DA', party, point, volume, price].join();
}

export function breakDesk() {
  const desk = bureau();
  const { call, file } = desk;
  const list = async (state?) => (await call('breaks.list', { state })).items;
  return {
    ...desk,
    list,
    run: (date, internal, external, flags = {}) =>
      call('runs.reconcile', {
        model: 'trades',
        date,
        files: Object.entries({ internal, external }).map(([source, rows]) => ({
          source,
          path: file(`${source}-${date}.csv`, [HEADER, ...rows]),
        })),
        ...flags,
      }),
    states: async () => (await list('all')).map(({ status, state }) => `${status} ${state}`),
    accept: (...ids) => call('breaks.set', { breaks: { ids }, state: 'accepted', reason: 'Agreed' }),
  };
}
