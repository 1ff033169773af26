import { MS_PER_HOUR } from '../../base/values/days.ts';
import { Fraction } from '../../base/values/fraction.ts';
import { keysReader } from '../../engine/calculation/amounts.ts';
import type { Calculator } from '../../engine/calculation/calculator.ts';
import type { Calculation } from '../../engine/calculation/plan-types.ts';
import type { Terms } from '../../engine/calculation/terms.ts';
import { compile } from '../../engine/formulas/compile.ts';
import { namesIn, partsOf } from '../../engine/formulas/expression.ts';
import { totalOfAll } from './compared-lines.ts';

const SECONDS_PER_HOUR = 3600;

/** Where a determinant has quantities, the lines that they go to, and what one more unit there costs on each. */
export interface PricedNode {
  node: string;
  names: string[];
  /** For a unit that is flat across the hour. Undefined if a price is lacking. */
  pricesAt(day: number, hour: number): Fraction[] | undefined;
}

/** Whether a determinant has nodes, and is priced in one market and no other. */
export function isPricedIn({ determinants }: Calculation, determinant: string, market: string): boolean {
  const parts = (determinants.get(determinant) ?? []).filter(({ node }) => node);
  const markets = parts
    .flatMap(({ pricings }) => pricings.flatMap(({ price }) => partsOf(price)))
    .flatMap((part) =>
      part.kind === 'call' && ['LMP', 'HOURPRICE', 'PRICE'].includes(part.name) ? [part.args[1]] : [],
    );
  return markets.length > 0 && markets.every((one) => one.kind === 'constant' && one.text.toLowerCase() === market);
}

/** Prices a unit as if it were on one of the part's rows, moved to any hour. */
function pricerOf(terms: Terms, { zone, calculation }: Calculator) {
  const { term, part } = terms;
  const readers = part.pricings.map(({ price }) => terms.number(price));
  const count = part.byInterval ? calculation.intervalsPerHour : 1;
  const latest = { day: NaN, start: 0 };
  const priceOf = (read: (typeof readers)[number], hourStart: number, at: number): Fraction | undefined => {
    [term.interval, term.start] = [count === 1 ? 0 : at + 1, hourStart + at * term.seconds * 1000];
    const price = read();
    return price instanceof Fraction ? price : undefined;
  };
  return (row: number, day: number, hour: number): Fraction[] | undefined => {
    if (latest.day !== day) Object.assign(latest, { day, start: zone.startOfDay(day) });
    [term.row, term.day, term.hour, term.seconds] = [row, day, hour, SECONDS_PER_HOUR / count];
    const start = latest.start + (hour - 1) * MS_PER_HOUR;
    const prices = readers.map((read) =>
      count === 1
        ? priceOf(read, start, 0)
        : totalOfAll(Array.from({ length: count }, (_, at) => priceOf(read, start, at)))?.over(new Fraction(count)),
    );
    return prices.every((price) => price !== undefined) ? prices : undefined;
  };
}

/** The desk's nodes in a determinant. Each counts in every hour, since the other side may have what we lack. */
export function nodesOf(calculator: Calculator, determinant: string): PricedNode[] {
  const found = new Map<string, PricedNode>();
  for (const terms of calculator.termsOf(determinant)) {
    const { part, term, scope, rowSet } = terms;
    if (!part.node || part.pricings.length === 0) continue;
    const [nodeOf, pricesAt] = [compile(part.node, scope), pricerOf(terms, calculator)];
    const keyReaders = part.pricings.map((pricing) => keysReader(terms, pricing));
    const isFixed = part.pricings.every(({ keys }) => keys.every((key) => namesIn(key).length === 0));
    let latest: unknown;
    terms.walk(undefined, () => {
      const [node, { row }] = [nodeOf(), term];
      if (typeof node !== 'string' || rowSet.table.faults.codes[row] !== 0 || (isFixed && node === latest)) return;
      latest = node;
      const names = keyReaders.map((read) => read().join('\n'));
      const id = JSON.stringify([node, names]);
      if (!found.has(id)) found.set(id, { node, names, pricesAt: (day, hour) => pricesAt(row, day, hour) });
    });
  }
  return [...found.values()];
}
