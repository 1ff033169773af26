import { Decimal } from 'decimal.js';

/** decimal.js with room for any sum or product of 30-digit values, rounding halves away from zero. */
export const Exact = Decimal.clone({ precision: 400, rounding: Decimal.ROUND_HALF_UP });
export type Exact = Decimal;

/** The one spelling of a value: no exponent, no trailing zeros, no negative zero. */
export const plain = (value: Exact): string => (value.isZero() ? '0' : value.toFixed());

/** A value rounded to the cent, with two decimals. */
export function money(value: Exact): string {
  const rounded = value.toDecimalPlaces(2);
  return rounded.isZero() ? '0.00' : rounded.toFixed(2);
}
