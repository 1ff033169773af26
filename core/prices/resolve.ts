import { divideRounded, placesOf, unitsOf, unitsText } from '../base/values/units.ts';
import { decodePoints, SECONDS_PER_HOUR, type Fragment, type Point } from './points.ts';
import { PRECEDENCE, type Beats, type PriceRank } from './precedence.ts';
import { MOST_HOURS } from './wide.ts';

/** A fragment, with what the file that it came from adds. */
export interface Publication extends Omit<Fragment, 'created'>, PriceRank {
  /** The file, and the member or sheet in it. */
  source: string;
  timezone: string;
}

export interface Quote extends Point {
  of: Publication;
}

export interface HourPrice {
  /** `none` is an hour past the end of the day, with no value. */
  state: 'ok' | 'incomplete' | 'conflict' | 'gap' | 'none';
  /** Empty unless the state is `ok` or `incomplete`. */
  price: string;
  /** The quotes that nothing has replaced, in the order of time. */
  standing: Quote[];
  replaced: Quote[];
}

export const MEAN_PLACES = 5;

const overlap = (a: Point, b: Point): boolean => a.start < b.start + b.seconds && b.start < a.start + a.seconds;

const isSame = (a: Point, b: Point): boolean => a.start === b.start && a.seconds === b.seconds && a.price === b.price;

function unbeaten(quotes: Quote[], beats: Beats): Quote[] {
  const rivals = [...Map.groupBy(quotes, ({ of }) => of)];
  return quotes.filter(
    (quote) => !rivals.some(([of, own]) => beats(of, quote.of) && own.some((rival) => overlap(rival, quote))),
  );
}

export const withoutRepeats = (standing: readonly Quote[]): Quote[] =>
  standing.filter((quote, index) => index === 0 || !isSame(quote, standing[index - 1]));

/** The mean of prices by weight, rounded half up to 5 places. */
export function meanOf(points: readonly Pick<Point, 'price' | 'seconds'>[]): string {
  const scale = points.reduce((most, { price }) => Math.max(most, placesOf(price)), MEAN_PLACES);
  let [sum, weight] = [0n, 0n];
  for (const { price, seconds } of points) {
    sum += unitsOf(price, scale) * BigInt(seconds);
    weight += BigInt(seconds);
  }
  return unitsText(divideRounded(sum, weight * 10n ** BigInt(scale - MEAN_PLACES)), MEAN_PLACES);
}

/** The price of an hour that has at least one quote. */
export function resolveHour(quotes: Quote[]): HourPrice {
  const isContested = quotes.some(({ of }) => of !== quotes[0].of);
  const standing = isContested ? PRECEDENCE.reduce(unbeaten, quotes).sort((a, b) => a.start - b.start) : quotes;
  const kept = isContested && new Set(standing);
  const replaced = kept ? quotes.filter((quote) => !kept.has(quote)) : [];
  const distinct = withoutRepeats(standing);
  if (distinct.some((quote, index) => index > 0 && overlap(quote, distinct[index - 1]))) {
    return { state: 'conflict', price: '', standing, replaced };
  }
  const covered = distinct.reduce((sum, { seconds }) => sum + seconds, 0);
  return {
    state: covered < SECONDS_PER_HOUR ? 'incomplete' : 'ok',
    price: distinct[0].seconds === SECONDS_PER_HOUR ? distinct[0].price : meanOf(distinct),
    standing,
    replaced,
  };
}

/** Whether a later publication changed the hour, rather than only repeating it. */
export const isRevised = ({ standing, replaced }: HourPrice): boolean =>
  replaced.some((earlier) => !standing.some((quote) => isSame(quote, earlier)));

/** An ISO knows its own day better than a wide file does. */
export const leadingOf = (publications: readonly Publication[]): Publication =>
  publications.find(({ iso }) => iso !== '') ?? publications[0];

/** The 25 hours of one series on one day, from everything published for it. */
export function resolveDay(publications: readonly Publication[], hours = leadingOf(publications).hours): HourPrice[] {
  const byHour: Quote[][] = [];
  for (const of of publications) {
    for (const { start, seconds, price, line } of decodePoints(of)) {
      (byHour[Math.floor(start / SECONDS_PER_HOUR)] ??= []).push({ start, seconds, price, line, of });
    }
  }
  const day: HourPrice[] = [];
  for (let index = 0; index < MOST_HOURS; index++) {
    const state = index < hours ? 'gap' : 'none';
    day.push(byHour[index] ? resolveHour(byHour[index]) : { state, price: '', standing: [], replaced: [] });
  }
  return day;
}
