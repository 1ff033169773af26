import { RE2JS } from 're2js';
import { LIMITS } from '../../base/limits.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Operation, ValueType } from '../formulas/expression.ts';
import { Lack } from '../formulas/value.ts';
import { dateOf, daysFrom, daysLater } from './calendar.ts';
import { absolute, divided, minus, plus, ratio, ratioOf, roundedTo, times, type Ratio } from './ratio.ts';

/** A date or a contract is its canonical text. */
export type PlainKnown = Ratio | string | boolean;
export type PlainValue = PlainKnown | null | Lack;

/** Passes a whole number within bounds on to `then`. */
export const whole = (count: Ratio, least: number, most: number, then: (count: number) => PlainValue): PlainValue =>
  count.under === 1n && count.over >= least && count.over <= most && count.over < 2n ** 52n
    ? then(Number(count.over))
    : new Lack('a whole number within bounds is needed');

export const asCell = (text: string): PlainValue =>
  text.length > LIMITS.cellBytes ? new Lack('the text is too long') : text || null;

/** A contract's year, its first month and its length in months. A range gives its first month alone. */
function monthsOf(contract: string): [number, number, number] {
  const year = Number(/\d{4}/.exec(contract)?.[0]);
  if (contract[4] === 'M') return [year, Number(contract.slice(5, 7)), 1];
  if (contract[4] === 'Q') return [year, Number(contract[5]) * 3 - 2, 3];
  return contract.startsWith('Cal') ? [year, 1, 12] : [year, contract.startsWith('Sum') ? 4 : 10, 6];
}

function startOf(contract: string): string {
  if (contract.includes('..')) return contract.split('..')[0];
  const [year, month] = monthsOf(contract);
  return dateOf(year, month, 1);
}

function endOf(contract: string): string {
  if (contract.includes('..')) return contract.split('..')[1];
  const [year, month, length] = monthsOf(contract.replace(/^\d+M\d+-/, ''));
  return dateOf(year, month + length, 0);
}

export function isLess(a: PlainKnown, b: PlainKnown, type: ValueType): boolean {
  if (typeof a === 'object') return minus(a, b as Ratio).over < 0n;
  const key = (value: PlainKnown): string =>
    type === 'contract' ? startOf(value as string) + endOf(value as string) : canonicalCode(`${value as string}`);
  return key(a) < key(b);
}

function extract(text: string, pattern: string): PlainValue {
  try {
    const found = RE2JS.compile(pattern).matcher(text);
    return found.find() ? found.group(found.groupCount() > 0 ? 1 : 0) || null : null;
  } catch {
    return new Lack('this is no pattern');
  }
}

const letters = (text: string, keeps: (place: number, count: number) => boolean): PlainValue =>
  asCell([...text].filter((_, index, all) => keeps(index + 1, all.length)).join(''));

/** The operations that need every argument, and nothing else. */
export const SIMPLE: Partial<Record<Operation, (...args: never[]) => PlainValue>> = {
  negate: (a: Ratio) => minus(ratio(0n), a),
  '+': plus,
  '-': minus,
  '*': times,
  '/': (a: Ratio, b: Ratio) => (b.over === 0n ? new Lack('division by zero') : divided(a, b)),
  addDays: (date: string, days: Ratio) =>
    whole(days, daysFrom(date, '1900-01-01'), daysFrom(date, '9999-12-31'), (count) => daysLater(date, count)),
  daysBetween: (last: string, first: string) => ratio(BigInt(daysFrom(first, last))),
  NOT: (test: boolean) => !test,
  ABS: absolute,
  ROUND: (a: Ratio, places: Ratio) => whole(places, -LIMITS.digits, LIMITS.digits, (count) => roundedTo(a, count)),
  LEFT: (text: string, count = ratio(1n)) => whole(count, 0, Infinity, (most) => letters(text, (at) => at <= most)),
  RIGHT: (text: string, count = ratio(1n)) =>
    whole(count, 0, Infinity, (most) => letters(text, (at, length) => at > length - most)),
  MID: (text: string, start: Ratio, count: Ratio) =>
    whole(start, 1, Infinity, (from) =>
      whole(count, 0, Infinity, (most) => letters(text, (at) => at >= from && at - from < most)),
    ),
  SUBSTITUTE: (text: string, old: string, put: string) => {
    if (old === '') return text;
    const added = (text.split(old).length - 1) * put.length;
    return added > LIMITS.cellBytes ? new Lack('the text is too long') : asCell(text.replaceAll(old, () => put));
  },
  EXTRACT: extract,
  VALUE: (text: string) => {
    const plain = readNumber(text)['.'];
    return plain === undefined ? new Lack('this is not a number') : ratioOf(plain);
  },
  MONTH: (date: string) => `${date.slice(0, 4)}M${date.slice(5, 7)}`,
  START: startOf,
  END: endOf,
};
