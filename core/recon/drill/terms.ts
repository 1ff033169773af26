import { originName, type Origin } from '../../base/tables/table.ts';
import { isoDate, MS_PER_HOUR } from '../../base/values/days.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import type { NodePrices, PriceName, Prices } from '../../engine/formulas/prices.ts';
import { DEFAULT_PLACES, Lack } from '../../engine/formulas/value.ts';
import type { CitedQuote } from '../../prices/standing/stored-prices.ts';
import type { CalculationBasis } from './basis.ts';
import { walkTerms, type PricedTerm, type TermFilter } from './walk.ts';

/** A stored price that a term's formula read, and the quotes that it is, or is the mean of. */
export interface CitedPrice extends PriceName {
  value: string | null;
  publications: Pick<CitedQuote, 'import' | 'file' | 'line' | 'minutes' | 'price'>[];
}

/** One quantity times one price. Figures are given to ten places, and are null where `lack` says why. */
export interface CitedTerm {
  /** The line, in the order of the calculation's keys. */
  keys: string[];
  charge: string;
  day: string;
  hour: number;
  /** From 1; 0 for the whole hour. */
  interval: number;
  node: string;
  quantity: string | null;
  /** The quantity's row. For one that is `absent`, the row that shows that it should be there. */
  source: {
    input: string;
    file: string;
    sha256: string;
    member: string;
    origin: Origin;
    line: number;
    absent: boolean;
  };
  price: string | null;
  /** Empty for a price that comes from the row or the model. */
  prices: CitedPrice[];
  amount: string | null;
  lack: string | null;
}

type Asked = { name: PriceName; value: Fraction | Lack } & (
  | { day: number; hour: number }
  | { instant: number; seconds?: number }
);

const textOf = (value: Fraction | Lack): string | null => (value instanceof Lack ? null : value.text(DEFAULT_PLACES));

/** The same prices, with each answer told to `hear`. */
const overheard =
  (prices: Prices, hear: (asked: Asked) => void): Prices =>
  (name): NodePrices => {
    const own = prices(name);
    const told = (asked: Asked): Fraction | Lack => {
      hear(asked);
      return asked.value;
    };
    return {
      ofHour: (day, hour) => told({ name, day, hour, value: own.ofHour(day, hour) }),
      ofHourAt: (instant) => told({ name, instant, value: own.ofHourAt(instant) }),
      over: (instant, seconds) => told({ name, instant, seconds, value: own.over(instant, seconds) }),
    };
  };

function priceCiter({ environment }: CalculationBasis): (asked: Asked) => CitedPrice {
  const series = new Map<string, ReturnType<typeof environment.quotes>>();
  return (asked) => {
    const key = JSON.stringify(asked.name);
    const own = series.get(key) ?? environment.quotes(asked.name);
    series.set(key, own);
    const hour = 'day' in asked ? own.ofHour(asked.day, asked.hour) : own.ofHourAt(asked.instant);
    const cited = { ...asked.name, value: textOf(asked.value) };
    if (hour instanceof Lack) return { ...cited, publications: [] };
    const span = 'instant' in asked && asked.seconds ? { from: asked.instant, length: asked.seconds * 1000 } : null;
    const { from, length } = span ?? { from: hour.start, length: MS_PER_HOUR };
    const lengths = hour.quotes.map(({ minutes }) => minutes);
    const chosen = !span && lengths.includes(60) ? 60 : Math.min(...lengths);
    const publications = hour.quotes
      .filter(
        ({ minutes, start, seconds }) => minutes === chosen && start < from + length && start + seconds * 1000 > from,
      )
      .map(({ import: number, file, line, minutes, price }) => ({ import: number, file, line, minutes, price }));
    return { ...cited, publications };
  };
}

function uncited({ terms: { term, part, rowSet }, pricing, keys, node }: PricedTerm, price: Fraction | Lack) {
  const { table, kind } = rowSet;
  const origin = table.origins[table.originOf[term.row]];
  const { sha256, member } = origin;
  const { quantity, hour, interval } = term;
  const amount = quantity instanceof Lack ? quantity : price instanceof Lack ? price : quantity.times(price);
  const row = { file: originName(origin), sha256, member, origin, line: table.lines[term.row] };
  return {
    keys,
    charge: pricing.charge.name,
    day: isoDate(term.day),
    hour,
    interval,
    node,
    quantity: textOf(quantity),
    source: { input: part.input.name, ...row, absent: kind === 'absent' },
    price: textOf(price),
    amount: textOf(amount),
    lack: amount instanceof Lack ? amount.cause : null,
  };
}

const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/**
 * The terms behind a line, by day, hour, node, line and interval. Every term that the filter lets through is held for
 * a moment, so narrow a large calculation to a day or less; only those of the page are looked up in the publications.
 */
export function termsBehind(
  basis: CalculationBasis,
  filter: TermFilter,
  { start = 0, count = Infinity }: { start?: number; count?: number } = {},
): { total: number; terms: CitedTerm[] } {
  let heard: Asked[] = [];
  const prices = overheard(basis.environment.prices, (asked) => heard.push(asked));
  const found: { term: Omit<CitedTerm, 'prices'>; asked: Asked[] }[] = [];
  walkTerms({ ...basis, environment: { ...basis.environment, prices } }, filter, (priced) => {
    heard = [];
    found.push({ term: uncited(priced, priced.priceOf()), asked: heard });
    heard = [];
  });
  found.sort(
    ({ term: a }, { term: b }) =>
      byText(a.day, b.day) ||
      a.hour - b.hour ||
      byText(a.node, b.node) ||
      byText(a.keys.join('\n'), b.keys.join('\n')) ||
      a.interval - b.interval,
  );
  const cite = priceCiter(basis);
  const terms = found.slice(start, start + count).map(({ term, asked }) => {
    const distinct = new Map(asked.map((one) => [JSON.stringify({ ...one, value: null }), one]));
    return { ...term, prices: Array.from(distinct.values(), cite) };
  });
  return { total: found.length, terms };
}
