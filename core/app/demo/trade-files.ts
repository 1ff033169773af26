import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import { DEMO_NODES, demoPrice } from './prices.ts';

export interface Trade {
  trade_id: string;
  delivery_date: string;
  hour_ending: number | '';
  product_code: string;
  counterparty_id: string;
  delivery_point: string;
  volume_mwh: string;
  price_usd: string;
}

export const csvOf = (rows: readonly object[]): string =>
  `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join()).join('\n')}\n`;

const times = (value: string, factor: number): string => plain(new Exact(value).times(factor));

/** Made-up counterparties, each with the fault that creeps into its confirmations in the month's last days. */
export const HABITS: Record<string, { days: number; slip(trade: Trade): Trade[] }> = {
  ALDER: {
    days: 1,
    slip: (trade) => [
      trade.hour_ending === '' ? { ...trade, delivery_date: isoDate(dayOfIso(trade.delivery_date) + 1) } : trade,
    ],
  },
  BASALT: {
    days: 2,
    slip: (trade) =>
      Number(trade.volume_mwh) === 100
        ? ['40', '60'].map((volume_mwh, fill) => ({ ...trade, volume_mwh, trade_id: `${trade.trade_id}-${fill + 1}` }))
        : [trade],
  },
  CORVUS: {
    days: 3,
    slip: (trade) => [{ ...trade, delivery_point: trade.delivery_point.replace('WESTERN HUB', 'PJM WH') }],
  },
  DUNLIN: {
    days: 1,
    slip: (trade) => [trade.hour_ending === '' ? trade : { ...trade, hour_ending: trade.hour_ending - 1 }],
  },
  ESKER: { days: 1, slip: (trade) => [{ ...trade, price_usd: times(trade.price_usd, 0.1) }] },
  FJORD: { days: 1, slip: (trade) => [{ ...trade, volume_mwh: times(trade.volume_mwh, -1) }] },
  GARNET: { days: 4, slip: (trade) => [{ ...trade, price_usd: new Exact(trade.price_usd).toFixed(1) }] },
  HALYARD: { days: 0, slip: (trade) => [trade] },
};

const GAS_POINTS = ['NG-HENRY-HUB', 'TETCO M3', 'TRANSCO Z6'];
const VOLUMES = ['25', '50', '50', '75', '100', '100', '150'];

/** One counterparty's trades for a day. They are in even hours, so that a shifted one lands on a free key. */
export function tradesOf(counterparty_id: string, day: number, random: () => number, nextId: () => string): Trade[] {
  const delivery_date = isoDate(day);
  const pick = (values: readonly string[]): string => values[Math.floor(random() * values.length)];
  const trade = (
    hour_ending: Trade['hour_ending'],
    product_code: string,
    delivery_point: string,
    volume_mwh: string,
    price: Exact,
  ): Trade => ({
    trade_id: nextId(),
    delivery_date,
    hour_ending,
    product_code,
    counterparty_id,
    delivery_point,
    volume_mwh,
    price_usd: price.toFixed(2),
  });
  const share = ['ALDER', 'BASALT', 'CORVUS', 'GARNET'].includes(counterparty_id) ? 0.85 : 0.3;
  const power = DEMO_NODES.flatMap((node) =>
    Array.from({ length: 11 }, (_, step) => 2 * step + 2)
      .filter(() => random() < share)
      .map((hour) =>
        trade(
          hour,
          'PWR-DA',
          node,
          pick(VOLUMES),
          new Exact(demoPrice(node, delivery_date, hour)).plus(pick(['0', '0.15', '-0.2', '0.35'])),
        ),
      ),
  );
  return [
    ...power,
    ...GAS_POINTS.map((point) =>
      trade('', 'GAS-DAY', point, times(pick(VOLUMES), 20), new Exact(Math.round(290 + 90 * random())).div(100)),
    ),
  ];
}

/** A confirmation as it is on an ordinary day: nearly always the same, sometimes a cent off, and now and then wrong. */
export function confirmationOf(trade: Trade, luck: number): Trade {
  const confirmed = { ...trade, trade_id: `${trade.counterparty_id.slice(0, 2)}${trade.trade_id.slice(-6)}` };
  if (luck < 0.004)
    return {
      ...confirmed,
      price_usd: new Exact(trade.price_usd).plus(new Exact(Math.round(luck * 1e5) + 60).div(100)).toFixed(2),
    };
  if (luck < 0.006) return { ...confirmed, volume_mwh: plain(new Exact(trade.volume_mwh).minus(5)) };
  return luck < 0.03 ? { ...confirmed, price_usd: new Exact(trade.price_usd).plus('0.01').toFixed(2) } : confirmed;
}
