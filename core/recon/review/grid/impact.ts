import { oncePer } from '../../../base/once.ts';
import { isBlank, type NumberColumn } from '../../../base/tables/column.ts';
import { bigUnits, NumberBuilder, withoutSigns } from '../../../base/tables/numbers.ts';
import { rankRows } from '../../../base/tables/ranks.ts';
import { descending, sortRows } from '../../../base/tables/sort.ts';
import { fixedText } from '../../../base/values/units.ts';
import type { Breaks } from '../../breaks/breaks.ts';
import type { Found } from '../../queue/worklist.ts';

/** Each break's dollars: the sum of its exceptions', and blank if one of those is unknown. */
export const impactsOf = oncePer(({ count, sections, breakOf, lead }: Breaks): NumberColumn => {
  const cents = new NumberBuilder(count, 2);
  sections.forEach(({ exceptions: { impact } }, section) => {
    const owners = breakOf[section];
    const centsOf = (exception: number): bigint | undefined =>
      isBlank(impact, exception) ? undefined : bigUnits(impact, exception, 2);
    const sums = new Map<number, bigint | undefined>();
    owners.forEach((one, exception) => {
      if (one < 0 || lead[one] === exception) return;
      const [sum, more] = [sums.has(one) ? sums.get(one) : centsOf(lead[one]), centsOf(exception)];
      sums.set(one, sum === undefined || more === undefined ? undefined : sum + more);
    });
    const units = impact.kind === 'decimal' && impact.scale === 2 ? impact.units : undefined;
    owners.forEach((one, exception) => {
      if (one < 0 || lead[one] !== exception) return;
      cents.set(one, (sums.has(one) ? sums.get(one) : units ? units[exception] : centsOf(exception)) ?? NaN);
    });
  });
  return cents.finish();
});

export const sizesOf = oncePer((breaks: Breaks): NumberColumn => withoutSigns(impactsOf(breaks)));

export const hasUnknownDollars = ({ list: { breaks }, one }: Found): boolean =>
  isBlank(impactsOf(breaks), one) && !breaks.sections[breaks.section[one]].shape.moneyless;

/** The breaks, largest dollars first. */
export const largestFirst = oncePer((breaks: Breaks): Int32Array =>
  sortRows([descending(rankRows(sizesOf(breaks)))], breaks.count),
);

export const moneyAt = (column: NumberColumn, row: number): string | null =>
  isBlank(column, row) ? null : fixedText(bigUnits(column, row, 2), 2);
