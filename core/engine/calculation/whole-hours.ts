import { Fraction } from '../../base/values/fraction.ts';
import { MAX_UNITS } from '../../base/values/units.ts';
import { compileSeries, type Scope } from '../formulas/compile.ts';
import { partsOf, type Expression } from '../formulas/expression.ts';
import { Lack } from '../formulas/value.ts';
import type { InputPlan, Part } from './plan-types.ts';

/**
 * The fast path for interval readings: an hour's rows are priced together, as one sum of products. It declines any hour
 * that lacks something, which then goes term by term.
 */

const PRICE_CALLS = ['LMP', 'HOURPRICE'];

/** Whether a formula is the same for all rows with one set of keys. */
const goesByKeys = (expression: Expression, { keys }: InputPlan): boolean =>
  partsOf(expression).every((part) =>
    part.kind === 'name' ? keys.includes(part.name) : part.kind !== 'call' || !PRICE_CALLS.includes(part.name),
  );

/** The quantities of an hour's intervals, in the order of time, over one denominator. */
export class HourQuantities {
  readonly tops: Float64Array;
  #bottom = 1;
  #count = 0;

  constructor(intervalsPerHour: number) {
    this.tops = new Float64Array(intervalsPerHour);
  }

  clear(): void {
    this.#count = 0;
  }

  /** False for a quantity that cannot join the others. */
  put(interval: number, quantity: Fraction | Lack): boolean {
    if (quantity instanceof Lack) return false;
    if (this.#count++ === 0) this.#bottom = quantity.bottom;
    this.tops[interval - 1] = quantity.top;
    return quantity.bottom === this.#bottom && Math.abs(quantity.top) * this.tops.length <= MAX_UNITS;
  }

  /** What each of `tops` counts. */
  get unit(): Fraction {
    return new Fraction(1, this.#bottom);
  }

  get total(): Fraction {
    let sum = 0;
    for (let at = 0; at < this.tops.length; at++) sum += this.tops[at];
    return new Fraction(sum, this.#bottom);
  }
}

/** Each charge's amount in the hour where the scope's cursor stands, in the quantities' unit. */
export type HourPricer = (quantities: HourQuantities) => Fraction[] | undefined;

/** Undefined unless every price is a bare `LMP`, and nothing but the quantity can differ among an hour's rows. */
export function hourPricer({ input, where, pricings }: Part, scope: Scope): HourPricer | undefined {
  const named = pricings.flatMap(({ price }) => (price.kind === 'call' && price.name === 'LMP' ? [price.args] : []));
  const fixed = [...(where ? [where] : []), ...named.flat(), ...pricings.flatMap(({ keys }) => keys)];
  if (named.length < pricings.length || !fixed.every((formula) => goesByKeys(formula, input))) return undefined;
  const finders = named.map((names) => compileSeries(names, scope));
  return ({ tops }) => {
    const amounts: Fraction[] = [];
    for (const find of finders) {
      const series = find();
      const amount = series && !(series instanceof Lack) && series.weighted?.(scope.cursor.start, tops);
      if (!amount) return undefined;
      amounts.push(amount);
    }
    return amounts;
  };
}
