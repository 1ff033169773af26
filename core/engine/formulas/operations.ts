import { LIMITS } from '../../base/limits.ts';
import { quoted } from '../../base/problem.ts';
import { contractText, FIRST_IRREGULAR, firstDayOf, lastDayOf, monthOfDay } from '../../base/values/contract.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { Fraction } from '../../base/values/fraction.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Operation, ValueType } from './expression.ts';
import { DEFAULT_PLACES, Lack, type Known, type Value } from './value.ts';

const [FIRST_DAY, LAST_DAY] = ['1900-01-01', '9999-12-31'].map(dayOfIso);

/** Below zero, zero or above, as the first of two values of one type is less, equal or more. Text ignores case. */
function order(a: Known, b: Known): number {
  if (a instanceof Fraction) return a.minus(b as Fraction).sign;
  // No date is so large a number, and such contracts do not sort by their numbers.
  if (typeof a === 'number' && typeof b === 'number' && Math.max(a, b) >= FIRST_IRREGULAR)
    return firstDayOf(a) - firstDayOf(b) || lastDayOf(a) - lastDayOf(b);
  if (typeof a !== 'string') return Number(a) - Number(b);
  const [ours, theirs] = [canonicalCode(a), canonicalCode(b as string)];
  return ours < theirs ? -1 : Number(ours > theirs);
}

export function spell(value: Known, type: ValueType): string {
  if (value instanceof Fraction) return value.text(DEFAULT_PLACES);
  if (typeof value === 'number') return type === 'date' ? isoDate(value) : contractText(value);
  return typeof value === 'boolean' ? String(value).toUpperCase() : value;
}

/** A count that must be a whole number within bounds, passed on to `then`. */
export function counting(count: Fraction, least: number, most: number, then: (whole: number) => Value): Value {
  const { whole } = count;
  if (whole !== undefined && whole >= least && whole <= most) return then(whole);
  const bounds = most === Infinity ? `from ${least}` : `from ${least} to ${most}`;
  return new Lack(`${count.text(DEFAULT_PLACES)} is not a whole number ${bounds}`);
}

export const textValue = (text: string): Value =>
  text.length > LIMITS.cellBytes ? new Lack('the text is longer than a cell may be') : text || null;

const slice = (text: string, from: number, to?: number): Value => textValue([...text].slice(from, to).join(''));

const ONE = new Fraction(1);

function addDays(day: number, days: Fraction): Value {
  const moved = day + (days.whole ?? NaN);
  if (moved >= FIRST_DAY && moved <= LAST_DAY) return moved;
  return new Lack(`${isoDate(day)} and ${days.text(DEFAULT_PLACES)} days make no date`);
}

function numberIn(text: string): Value {
  const plain = readNumber(text)['.'];
  return plain === undefined ? new Lack(`${quoted(text)} is not a number`) : Fraction.ofText(plain);
}

/** The operations that need all their arguments and nothing else. The checker has seen to the types. */
export const PLAIN_OPERATIONS: Partial<Record<Operation, (...args: never[]) => Value>> = {
  negate: (a: Fraction) => a.negated(),
  '+': (a: Fraction, b: Fraction) => a.plus(b),
  '-': (a: Fraction, b: Fraction) => a.minus(b),
  '*': (a: Fraction, b: Fraction) => a.times(b),
  '/': (a: Fraction, b: Fraction) => (b.sign === 0 ? new Lack('division by zero') : a.over(b)),
  '=': (a: Known, b: Known) => order(a, b) === 0,
  '<>': (a: Known, b: Known) => order(a, b) !== 0,
  '<': (a: Known, b: Known) => order(a, b) < 0,
  '<=': (a: Known, b: Known) => order(a, b) <= 0,
  '>': (a: Known, b: Known) => order(a, b) > 0,
  '>=': (a: Known, b: Known) => order(a, b) >= 0,
  addDays,
  daysBetween: (a: number, b: number) => new Fraction(a - b),
  NOT: (test: boolean) => !test,
  ABS: (a: Fraction) => (a.sign < 0 ? a.negated() : a),
  MIN: (...values: Known[]) => values.reduce((least, value) => (order(value, least) < 0 ? value : least)),
  MAX: (...values: Known[]) => values.reduce((most, value) => (order(value, most) > 0 ? value : most)),
  ROUND: (a: Fraction, places: Fraction) => counting(places, -LIMITS.digits, LIMITS.digits, (to) => a.rounded(to)),
  LEFT: (text: string, count = ONE) => counting(count, 0, Infinity, (length) => slice(text, 0, length)),
  RIGHT: (text: string, count = ONE) =>
    counting(count, 0, Infinity, (length) => (length ? slice(text, -length) : null)),
  MID: (text: string, start: Fraction, count: Fraction) =>
    counting(start, 1, Infinity, (from) =>
      counting(count, 0, Infinity, (length) => slice(text, from - 1, from - 1 + length)),
    ),
  VALUE: numberIn,
  MONTH: monthOfDay,
  START: firstDayOf,
  END: lastDayOf,
};
