import { isoDate } from '../../base/values/days.ts';
import { fixedText } from '../../base/values/units.ts';
import { businessDays, type DemoDesk } from './desk.ts';
import { csvOf } from './trade-files.ts';

const DAYS = 10;
const TRADES_A_DAY = 24;

/** Each product as the desk, the exchange and the broker name it, with its usual price in cents. */
const PRODUCTS = [
  ['TTF Gas Futures', 'TFM', 'TTF', 3140],
  ['Dutch Power Base Futures', 'DPB', 'NL Base', 9420],
  ['German Power Base Futures', 'GAB', 'DE Base', 9810],
] as const;

function dealsOf(day: number, random: () => number) {
  const year = Number(isoDate(day).slice(0, 4)) + 1;
  return Array.from({ length: TRADES_A_DAY }, (_, deal) => {
    const [product, code, commodity, cents] = PRODUCTS[deal % PRODUCTS.length];
    return {
      product,
      code,
      commodity,
      buys: random() < 0.5,
      absolute: `${year}-${String(1 + Math.floor(random() * 12)).padStart(2, '0')}`,
      price: fixedText(cents + Math.round(300 * random()), 2),
      lots: 5 + 5 * Math.floor(random() * 4),
    };
  });
}

/** Futures against the exchange, the broker and the clearer. On the last day the broker renames a product, and the clearer is late. */
export async function demoFutures({ call, as, file, random, today }: DemoDesk): Promise<void> {
  for (const [place, day] of businessDays(today, DAYS).entries()) {
    const [date, isLast] = [isoDate(day), place === DAYS - 1];
    const deals = dealsOf(day, random);
    const isBrokered = (deal: number): boolean => deal % 2 === 0;
    const tables = {
      etrm: deals.map(({ product, buys, absolute, price, lots }, deal) => ({
        product,
        buy_sell: buys ? 'Buy' : 'Sell',
        absolute,
        price,
        lots: buys ? lots : -lots,
        venue: 'ICE Endex',
        broker: isBrokered(deal) ? 'Marex' : '',
        clearer: 'ABN',
      })),
      ice: deals.map(({ code, buys, absolute, price, lots }, deal) => ({
        instrument: code,
        side: buys ? 'B' : 'S',
        absolute,
        price,
        lots: place === DAYS - 3 && deal === 7 ? lots + 1 : lots,
      })),
      marex: deals
        .filter((_, deal) => isBrokered(deal))
        .map(({ commodity, buys, absolute, price, lots }) => ({
          commodity: isLast ? commodity.replace('DE Base', 'Phelix Base') : commodity,
          direction: buys ? 'Bought' : 'Sold',
          absolute,
          price,
          volume: lots,
        })),
      abn: deals.map(({ code, buys, absolute, price, lots }) => ({
        exchange_code: code,
        bs: buys ? 'B' : 'S',
        absolute,
        price,
        quantity: lots,
      })),
    };
    const files = Object.entries(tables)
      .filter(([source]) => source !== 'abn' || !isLast)
      .map(([source, rows]) => ({ source, path: file(`${source}-futures-${date}.csv`, csvOf(rows)) }));
    as('scheduler', `${date}T11:02:00Z`);
    await call('runs.reconcile', { model: 'trade-capture', date, files });
  }
}
