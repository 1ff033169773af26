import { dayOfIso } from '../../base/values/days.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { monthEnd } from '../../engine/grain/lines.ts';
import { periodOfText, periodText } from '../../ledger/periods.ts';

export const PJM = 'PJM';

/** Best first. */
export const ACCRUAL_BASES = ['billed', 'statement', 'calculated'] as const;
export type AccrualBasis = (typeof ACCRUAL_BASES)[number];

/** What one source says of one item, for a day or for several that it does not tell apart. */
export interface AccrualFigure {
  /** Undefined where the source does not say whose it is. */
  party: string | undefined;
  item: string;
  days: number[];
  basis: AccrualBasis;
  /** Charges are positive. Null for a gap. */
  amount: string | null;
  /** As people name it: `run 4`. */
  source: string;
  /** Of two figures on one basis, the one whose text sorts last is the later. */
  recency: string;
  /** What to warn of, if this figure is taken. */
  doubts?: readonly string[];
  /** Of a calculated figure: every item that was calculated with it, and from which files. */
  scope?: { items: ReadonlySet<string>; files: readonly { source: string; name: string }[] };
}

export interface ItemFigures {
  taken: (AccrualFigure & { amount: string })[];
  gaps: { item: string; day: number; why: string }[];
}

export const entryRecency = (entry: number): string => String(entry).padStart(12, '0');

export const daysBetween = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, step) => from + step);

export function daysOfMonth(month: string): number[] {
  const first = dayOfIso(`${month}-01`);
  return daysBetween(first, monthEnd(first));
}

export const monthAfter = (month: string, step = 1): string => periodText(periodOfText(month) + step);

export const addUp = (amounts: readonly string[]): string =>
  money(amounts.reduce((sum, amount) => sum.plus(amount), new Exact(0)));

export const less = (amount: string, ...others: string[]): string => money(new Exact(amount).minus(addUp(others)));

export const isNil = (amount: string): boolean => new Exact(amount).isZero();

/** Not rounded, since a day of a model that rounds by month has fractions of a cent. Null if any part is. */
export const sumOrGap = (amounts: readonly (string | null)[]): string | null =>
  amounts.includes(null) ? null : amounts.reduce((sum, amount) => sum.plus(amount ?? 0), new Exact(0)).toFixed();

/** The groups of things that agree in these texts, in the texts' order. */
export const gatheredBy = <Thing>(things: readonly Thing[], keyOf: (thing: Thing) => unknown[]): Thing[][] =>
  [...Map.groupBy(things, (thing) => keyOf(thing).join('\n'))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => own);
