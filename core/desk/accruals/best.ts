import { ACCRUAL_BASES, type AccrualFigure, type ItemFigures } from './figures.ts';

export interface BestFigures {
  taken: ItemFigures['taken'];
  gaps: { day: number; why: string }[];
}

/** One missing hour blanks a whole month's total, which then says less than any figures by day. */
const isBlankTotal = ({ amount, days }: AccrualFigure): number => Number(amount === null && days.length > 1);

const bestFirst = (a: AccrualFigure, b: AccrualFigure): number =>
  isBlankTotal(a) - isBlankTotal(b) || b.recency.localeCompare(a.recency) || b.days.length - a.days.length;

/**
 * Of one item's figures, those that give each of `days` once. The latest on a basis stands even if it is blank, since
 * what it replaced is out of date. A total of several days is taken whole or not at all.
 */
export function bestOf(figures: readonly AccrualFigure[], days: readonly number[]): BestFigures {
  const open = new Set(days);
  const [taken, causes] = [[] as BestFigures['taken'], new Map<number, string>()];
  for (const basis of ACCRUAL_BASES) {
    const free = new Set(open);
    for (const figure of figures.filter((one) => one.basis === basis).sort(bestFirst)) {
      const { amount, source } = figure;
      const fits = figure.days.every((day) => free.has(day));
      const why = fits ? `Blank in ${source}` : `Only in a total of ${source}, which covers other days too`;
      for (const day of figure.days) {
        if (!causes.has(day)) causes.set(day, why);
        if (fits) free.delete(day);
        if (fits && amount !== null) open.delete(day);
      }
      if (fits && amount !== null) taken.push({ ...figure, amount });
    }
  }
  return { taken, gaps: Array.from(open, (day) => ({ day, why: causes.get(day) ?? 'No figure' })) };
}
