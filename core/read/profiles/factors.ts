import { Fraction } from '../../base/values/fraction.ts';
import type { Reader } from './catalogue.ts';
import { numberIn } from './columns.ts';

/** The columns of which a column of money is the product. */
export interface FactorColumns {
  quantityAt: number;
  priceAt: number;
  /** What the quantity is divided by to give MWh. */
  per: number;
}

type Cells = readonly string[];

const INTERVALS_PER_HOUR = 12;
const PLACES = 10;
const CENT = Fraction.ofText('0.01');

function fractionIn(cell = ''): Fraction | undefined {
  const text = numberIn(cell);
  return text ? Fraction.ofText(text) : undefined;
}

const energyIn = (cells: Cells, { quantityAt, per }: FactorColumns): Fraction | undefined =>
  fractionIn(cells[quantityAt])?.over(new Fraction(per));

/** In MWh, though a five-minute report gives MW. */
export function quantityIn(cells: Cells, columns: FactorColumns): string {
  const energy = columns.per === 1 ? undefined : energyIn(cells, columns);
  return energy ? energy.text(PLACES) : (cells[columns.quantityAt] ?? '');
}

function gives(cells: Cells, columns: FactorColumns, amountAt: number): boolean {
  const [energy, price, amount] = [
    energyIn(cells, columns),
    fractionIn(cells[columns.priceAt]),
    fractionIn(cells[amountAt]),
  ];
  const rest = energy && price && amount?.minus(energy.times(price));
  return rest !== undefined && amount?.sign !== 0 && (rest.sign < 0 ? rest.negated() : rest).minus(CENT).sign <= 0;
}

/**
 * A report has several columns of MW and of prices. The pair that counts is the one whose product is the amount in most
 * of some rows, or else the only pair of the only charge. Undefined if that leaves it open.
 */
export function factorColumns(
  reader: Reader<'charges'>,
  headers: Cells,
  rows: readonly Cells[],
  { amountAt, isSole, isByInterval }: { amountAt: number; isSole: boolean; isByInterval: boolean },
): FactorColumns | undefined {
  const placesOf = (pattern: RegExp): number[] =>
    headers.flatMap((header, at) => (pattern.test(header) && !reader.amount.test(header) ? [at] : [])).slice(0, 12);
  const prices = placesOf(reader.price);
  const quantities = placesOf(reader.quantity).filter((at) => !prices.includes(at));
  const pairs = quantities.flatMap((quantityAt) => prices.map((priceAt) => ({ quantityAt, priceAt })));
  const [best, next] = pairs
    .flatMap((pair) => (isByInterval ? [1, INTERVALS_PER_HOUR] : [1]).map((per) => ({ ...pair, per })))
    .map((columns) => ({ columns, hits: rows.filter((cells) => gives(cells, columns, amountAt)).length }))
    .sort((a, b) => b.hits - a.hits);
  if (best && best.hits > rows.length / 2 && best.hits > (next?.hits ?? 0)) return best.columns;
  if (!isSole || pairs.length !== 1) return undefined;
  const isPower = isByInterval && !/MWh/i.test(headers[pairs[0].quantityAt]);
  return { ...pairs[0], per: isPower ? INTERVALS_PER_HOUR : 1 };
}
