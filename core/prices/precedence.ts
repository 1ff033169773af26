/**
 * Which of two prices for the same time stands. Where neither outranks the other and they differ, they are a conflict.
 * `resolve.ts` applies this to intervals that may overlap, and `merge-hours.ts` to columns, which is several times faster.
 */

export interface PriceRank {
  /** 1 for prices that the ISO marks as preliminary. They never replace final ones. */
  preliminary: number;
  version: number | null;
  created: number;
}

export type Beats = (a: PriceRank, b: PriceRank) => boolean;

/** The whole rule for rows of the wide layout, which are final and have no version. */
export const isNewer = (created: number, other: number): boolean => created > other;

/** Applied in turn. Versions order only the publications that have them, so no single comparison would be transitive. */
export const PRECEDENCE: readonly Beats[] = [
  (a, b) => a.preliminary < b.preliminary,
  (a, b) => a.version !== null && b.version !== null && a.version > b.version,
  (a, b) => isNewer(a.created, b.created),
];

const outranks: Beats = (a, b) => PRECEDENCE.find((beats) => beats(a, b) || beats(b, a))?.(a, b) ?? false;

/** The one that stands wherever it has a price, if one outranks all the others. */
export const soleWinner = <Of extends PriceRank>(rivals: readonly Of[]): Of | undefined =>
  rivals.find((own) => rivals.every((other) => other === own || outranks(own, other)));
