import { Fraction, ZERO } from '../../../base/values/fraction.ts';
import { placesOf } from '../../../base/values/units.ts';
import { showMoney } from '../../../base/values/display.ts';
import { isWithin, sizeOf, totalOfAll } from '../compared-lines.ts';
import type { Explainer, Fit } from '../inquiry.ts';
import { figure } from '../words.ts';
import { briefDollars, dealBreaksOf, type DealBreak } from './lines.ts';

/** A price is taken as rounded at its last place, and at the cent or finer. */
const roundingOf = (price: string): Fraction => Fraction.ofUnits(5, Math.max(2, placesOf(price)) + 1);

function slipIn({ line, statedQuantities, statedPrices: prices }: DealBreak): Fit[] {
  const extended = (priced: (price: string) => Fraction, sized = (quantity: Fraction) => quantity) =>
    totalOfAll(
      statedQuantities.map((one, at) => (one && prices[at] ? sized(one).times(priced(prices[at])) : undefined)),
    );
  const value = extended((price) => Fraction.ofText(price));
  const play = extended(roundingOf, sizeOf)?.plus(line.tolerance);
  const billed = line.ours.plus(line.gap);
  if (!value || !play || isWithin(billed.minus(value), play)) return [];
  const sum =
    prices.length > 1
      ? 'Their quantities and prices come to'
      : `Their ${figure(statedQuantities[0] ?? ZERO, 6)} at ${showMoney(prices[0])} comes to`;
  const evidence = `${sum} ${briefDollars(value)}, and they billed ${briefDollars(billed)}`;
  const fit = { lines: [line], gist: 'Their amount is not their own quantity times their price' };
  return isWithin(value.minus(line.ours), play)
    ? [{ ...fit, cause: 'arithmetic', evidence }]
    : [{ ...fit, cause: null, evidence: `${evidence}. That is not the whole of the gap` }];
}

/** The invoice's own quantity and price give our amount, and not its own. */
export const arithmetic: Explainer = {
  tries: (inquiry) => dealBreaksOf(inquiry).found && 'their own arithmetic',
  explain: (inquiry) => dealBreaksOf(inquiry).found?.breaks.flatMap(slipIn) ?? [],
};
