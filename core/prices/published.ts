import type { Db } from '../store/workspace.ts';
import { Exact } from '../base/values/decimal.ts';
import { placesOf } from '../base/values/units.ts';
import { Zone } from '../base/values/zone.ts';
import { leadingOf, resolveDay, resolveHour, type HourPrice, type Quote } from './resolve.ts';
import { seriesTitle, type Series } from './series.ts';
import { publicationReader, seriesOfNode } from './store.ts';
import { createdText } from './wide.ts';

/** A quote as a person reads it. */
export interface ShownQuote {
  /** On the local clock, such as 13:05 to 13:10. */
  interval: string;
  price: string;
  standing: boolean;
  created: string;
  version: number | null;
  preliminary: boolean;
  /** As `file:line`. */
  source: string;
}

export interface HourDetail {
  series: Series;
  title: string;
  state: HourPrice['state'];
  price: string;
  quotes: ShownQuote[];
}

function shownQuote({ start, seconds, price, line, of }: Quote, standing: boolean, zone: Zone): ShownQuote {
  const clock = (second: number): string => {
    const instant = zone.startOfDay(of.day) + second * 1000;
    return new Date(instant + zone.offsetAt(instant)).toISOString().slice(11, second % 60 === 0 ? 16 : 19);
  };
  return {
    interval: `${clock(start)} to ${clock(start + seconds)}`,
    price,
    standing,
    created: createdText(Math.floor(of.created / 1000) * 1000, zone),
    version: of.version,
    preliminary: of.preliminary === 1,
    source: `${of.source}:${line}`,
  };
}

/** One hour of a series, with every publication of it: those that stand, then the earlier ones, newest first. */
export function hourDetail(db: Db, series: Series, day: number, hour: number): HourDetail {
  const publications = publicationReader(db)(series, day, day);
  const about = { series, title: seriesTitle(series) };
  if (publications.length === 0) return { ...about, state: hour > 24 ? 'none' : 'gap', price: '', quotes: [] };
  const zone = new Zone(leadingOf(publications).timezone);
  const { state, price, standing, replaced } = resolveDay(publications)[hour - 1];
  const earlier = replaced.toSorted((a, b) => b.of.created - a.of.created || (b.of.version ?? 0) - (a.of.version ?? 0));
  const quotes = [...standing, ...earlier].map((quote) => shownQuote(quote, standing.includes(quote), zone));
  return { ...about, state, price, quotes };
}

export interface Side {
  name: string;
  price: string;
}

export interface PublishedPrice extends Omit<HourDetail, 'quotes'> {
  source: string;
  /** The names of the sides that have this price. */
  agreeing: string[];
}

const CENT_PLACES = 2;

/** A side agrees if it has the published price, perhaps rounded to the cent or finer. */
const agrees = ({ price }: Side, published: string): boolean =>
  published !== '' && new Exact(published).toDecimalPlaces(Math.max(placesOf(price), CENT_PLACES)).eq(price);

/** Where else in a day's prices a side's figure is found. */
function nearMisses(side: Side, title: string, hours: readonly HourPrice[], hour: number): string[] {
  const earlier = [...Map.groupBy(hours[hour - 1].replaced, ({ of }) => of).values()].map(resolveHour);
  return [
    ...earlier
      .filter(({ price }) => agrees(side, price))
      .map(({ price, standing }) => `an earlier ${title} price, ${price} in ${standing[0].of.source}, since replaced`),
    ...[hour - 1, hour + 1]
      .filter((near) => agrees(side, hours[near - 1]?.price ?? ''))
      .map((near) => `the ${title} price of hour ${near}, so it may count hours differently`),
  ];
}

export interface Published {
  /** Empty if the store does not know the node and hour. */
  prices: PublishedPrice[];
  /** A sentence for each side. */
  verdicts: string[];
}

/** The published total prices at a node and hour, and which side of a break agrees with them. */
export function publishedPrices(db: Db, node: string, day: number, hour: number, sides: readonly Side[]): Published {
  const read = publicationReader(db);
  const known = seriesOfNode(db, node).flatMap(({ first: _first, last: _last, ...series }) => {
    const publications = series.component === 'total' ? read(series, day, day) : [];
    const hours = publications.length > 0 ? resolveDay(publications) : [];
    return hours[hour - 1]?.standing.length ? [{ series, title: seriesTitle(series), hours }] : [];
  });
  const prices = known.map(({ series, title, hours }) => {
    const { state, price, standing } = hours[hour - 1];
    const agreeing = sides.filter((side) => agrees(side, price)).map(({ name }) => name);
    return { series, title, state, price, source: `${standing[0].of.source}:${standing[0].line}`, agreeing };
  });
  const verdictOn = (side: Side): string => {
    const titles = prices.filter(({ price }) => agrees(side, price)).map(({ title }) => title);
    if (titles.length > 0) return `${side.name} agrees with the ${titles.join(' and the ')} price.`;
    const [miss] = known.flatMap(({ title, hours }) => nearMisses(side, title, hours, hour));
    return miss ? `${side.name} has ${miss}.` : `${side.name} agrees with no published price.`;
  };
  return { prices, verdicts: prices.length === 0 ? [] : sides.map(verdictOn) };
}
