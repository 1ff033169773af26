import { Fraction } from '../../base/values/fraction.ts';
import type { NodePrices, Prices } from '../formulas/prices.ts';
import type { QuotedHour, Quotes } from '../formulas/quotes.ts';
import { Lack } from '../formulas/value.ts';
import { plus, ratio, ratioOf, ratioText, roundedTo, times } from './ratio.ts';

const HOUR = 3_600_000;
/** The places of an hour's price that is the mean of its intervals. */
const MEAN_PLACES = 5;

/** The mean of one series over part of an hour. The series must price each moment of that hour, and in one way. */
function meanOf(hour: QuotedHour | Lack, prefersHourly: boolean, from?: number, seconds = 3600): Fraction | Lack {
  if (hour instanceof Lack) return hour;
  const lengths = hour.quotes.map(({ minutes }) => minutes);
  const length = prefersHourly && lengths.includes(60) ? 60 : Math.min(...lengths);
  const quotes = hour.quotes.filter(({ minutes }) => minutes === length);
  const [start, end] = [from ?? hour.start, (from ?? hour.start) + seconds * 1000];
  if (end > hour.start + HOUR) return new Lack('the hours do not start together');
  const edges = [
    ...new Set([
      hour.start,
      hour.start + HOUR,
      start,
      end,
      ...quotes.flatMap((one) => [one.start, one.start + one.seconds * 1000]),
    ]),
  ]
    .filter((edge) => edge >= hour.start && edge <= hour.start + HOUR)
    .sort((a, b) => a - b);
  let mean = ratio(0n);
  for (const [index, edge] of edges.slice(0, -1).entries()) {
    const [price, ...rivals] = quotes
      .filter((one) => one.start <= edge && edge < one.start + one.seconds * 1000)
      .map((one) => one.price);
    const isSame = (other: string): boolean => ratioText(ratioOf(other), 30) === ratioText(ratioOf(price), 30);
    if (price === undefined || !rivals.every(isSame)) return new Lack('the hour has no one price throughout');
    if (edge >= start && edge < end)
      mean = plus(mean, times(ratioOf(price), ratio(BigInt(edges[index + 1] - edge), BigInt(end - start))));
  }
  const { over, under } = prefersHourly && length !== 60 ? roundedTo(mean, MEAN_PLACES) : mean;
  return Fraction.ofBig(over, under);
}

/** Prices from the published quotes, by the twin's own arithmetic. */
export function plainPrices(quotes: Quotes): Prices {
  const known = new Map<string, NodePrices>();
  return (name) => {
    const key = JSON.stringify(name);
    const found = known.get(key);
    if (found) return found;
    const own = quotes(name);
    const prices: NodePrices = {
      ofHour: (day, hour) => meanOf(own.ofHour(day, hour), true),
      ofHourAt: (instant) => meanOf(own.ofHourAt(instant), true),
      over: (instant, seconds) => meanOf(own.ofHourAt(instant), false, instant, seconds),
    };
    known.set(key, prices);
    return prices;
  };
}
