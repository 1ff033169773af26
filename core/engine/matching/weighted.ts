import type { Side } from '../models/plan-types.ts';
import { abs } from './tolerance.ts';

/** A gap between weighted means may never end. It is judged exactly, and shown to this many places. */
export const MEAN_PLACES = 8;

/** A row's value and weight, each in its own column's units. */
export type Term = [value: bigint, weight: bigint];

/** An exact fraction, in the units of the values. */
export type Fraction = [top: bigint, bottom: bigint];

const sum = (terms: readonly Term[], of: (term: Term) => bigint): bigint =>
  terms.reduce((total, term) => total + of(term), 0n);

const weightOf = (terms: readonly Term[]): bigint => sum(terms, ([, weight]) => weight);

/** Buys and sells that cancel out have no mean price, but still leave money to settle. */
export const isBookout = ({ master, matcher }: Record<Side, readonly Term[]>): boolean =>
  weightOf(master) === 0n || weightOf(matcher) === 0n;

/** Each side's weighted mean. In a bookout, its net money over the master's gross weight, or over 1 if there is none. */
export function weightedValues(terms: Record<Side, readonly Term[]>, weightScale: number): Record<Side, Fraction> {
  const gross = isBookout(terms) && (sum(terms.master, ([, weight]) => abs(weight)) || 10n ** BigInt(weightScale));
  const valueOf = (own: readonly Term[]): Fraction => [
    sum(own, ([value, weight]) => value * weight),
    gross || weightOf(own),
  ];
  return { master: valueOf(terms.master), matcher: valueOf(terms.matcher) };
}
