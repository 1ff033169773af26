import { ZERO, type Fraction } from '../../base/values/fraction.ts';
import { walkTerms } from '../drill/walk.ts';
import { DEFAULT_PLACES, Lack } from '../../engine/formulas/value.ts';
import { figureAt, sizeOf, totalOfAll, type ComparedLine } from './compared-lines.ts';
import type { Explainer, Fit, Inquiry } from './inquiry.ts';
import { dollars, figure, fixed } from './words.ts';

/** The statement's own figures are its fields of these names. */
const [QUANTITY, PRICE] = ['quantity', 'price'];

const statedOn = ({ run }: Inquiry, { rows }: ComparedLine, field: string): (Fraction | undefined)[] =>
  rows.matcher.map((row) => figureAt(run.tables.matcher, field, row));

/** Each side's quantity, if the statement carries one. */
export function quantitiesOf(inquiry: Inquiry, line: ComparedLine): { ours: Fraction; theirs: Fraction } | undefined {
  const theirs = totalOfAll(statedOn(inquiry, line, QUANTITY));
  const ours = theirs && totalOfAll(inquiry.spansOf(line).flatMap((cells) => cells.map((cell) => cell.quantity.value)));
  return ours && { ours, theirs };
}

/** Our exact amount for each unit. Where our quantities net to nothing, it is the one price that all the terms have. */
function ourPrice(inquiry: Inquiry, line: ComparedLine, quantity: Fraction): Fraction | undefined {
  const cells = inquiry.spansOf(line).flat();
  if (quantity.sign !== 0) return totalOfAll(cells.map(({ amount }) => amount.value))?.over(quantity);
  const { basis } = inquiry.run;
  const prices = new Map<string, Fraction | undefined>();
  for (const name of line.names) {
    const keys = Object.fromEntries(name.split('\n').map((text, at) => [basis.plan.calculation.keys[at], text]));
    walkTerms(basis, { line: keys, days: line, hour: line.hour || undefined }, ({ priceOf }) => {
      const price = priceOf();
      const known = price instanceof Lack ? undefined : price;
      if (prices.size < 2) prices.set(known?.text(DEFAULT_PLACES) ?? '', known);
    });
  }
  return prices.size === 1 ? [...prices.values()][0] : undefined;
}

function splitOf(inquiry: Inquiry, line: ComparedLine): Fit[] {
  const [stated, prices] = [statedOn(inquiry, line, QUANTITY), statedOn(inquiry, line, PRICE)];
  const value = totalOfAll(stated.map((one, at) => prices[at] && one?.times(prices[at])));
  const quantities = value && quantitiesOf(inquiry, line);
  const price = quantities && ourPrice(inquiry, line, quantities.ours);
  if (!price) return [];
  const { ours, theirs } = quantities;
  const quantityPart = theirs.minus(ours).times(price).rounded(2);
  const pricePart = value.minus(theirs.times(price)).rounded(2);
  const other = line.gap.minus(quantityPart).minus(pricePart);
  const theirPrice = theirs.sign === 0 ? (prices[0] ?? ZERO) : value.over(theirs);
  const parts = [
    { size: quantityPart, gist: 'Most of the gap is in the quantity' },
    { size: pricePart, gist: 'Most of the gap is in the price' },
    { size: other, gist: 'Most of the gap is in neither the quantity nor the price' },
  ];
  return [
    {
      cause: 'determinants',
      lines: [line],
      gist: parts.sort((a, b) => sizeOf(b.size).minus(sizeOf(a.size)).sign)[0].gist,
      evidence: `${inquiry.party} has ${figure(theirs, 3)} at ${figure(theirPrice, 6)}, and we have ${figure(ours, 3)} at ${figure(price, 6)}: ${dollars(quantityPart)} is quantity, ${dollars(pricePart)} is price, and ${dollars(other)} is neither`,
      finding: { quantity: fixed(quantityPart, 2), price: fixed(pricePart, 2), other: fixed(other, 2) },
    },
  ];
}

/** Splits a gap by the statement's own quantity and price. A model that compares the quantity shows that already. */
export const determinants: Explainer = {
  isLastResort: true,
  tries: () => undefined,
  explain: (inquiry) =>
    inquiry.run.matcher.compare.some(({ matcher }) => matcher === QUANTITY)
      ? []
      : inquiry.breaks.flatMap((line) => (line.gap.sign === 0 ? [] : splitOf(inquiry, line))),
};
