import { isBookout, MEAN_PLACES, weightedValues, type Term } from '../../engine/matching/weighted.ts';
import type { Comparison, Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { divideRounded, unitsText } from '../../base/values/units.ts';
import { valueAt } from '../breaks/rows.ts';
import { figuresOf } from './figures.ts';
import { bySide, type Section } from '../breaks/exceptions.ts';

/** What each side's rows come to in one comparison. It is empty for a side with no row, or with a blank. */
export interface Totals extends Record<Side, string> {
  isBookout: boolean;
}

const isKnown = <T>(values: readonly (T | undefined)[]): values is T[] =>
  values.length > 0 && !values.includes(undefined);

/** Sums, or weighted values, as a `sum` pass takes them. What is not added up has a value if all rows share it. */
export function totalsOf(section: Section, comparison: Comparison, rows: Record<Side, number[]>): Totals {
  const { shape, exceptions } = section;
  if (comparison.how) {
    const sharedBy = (side: Side): string => {
      const [first = '', ...others] = new Set(rows[side].map((row) => valueAt(section, side, comparison[side], row)));
      return others.length === 0 ? first : '';
    };
    return { ...bySide(sharedBy), isBookout: false };
  }
  const values = figuresOf(exceptions, comparison);
  const weight = shape.compare.find(({ name }) => name === comparison.weightedBy);
  if (!weight) {
    const sumOf = (side: Side): string => {
      const own = rows[side].map(values[side]);
      return isKnown(own)
        ? unitsText(
            own.reduce((sum, value) => sum + value),
            values.scale,
          )
        : '';
    };
    return { ...bySide(sumOf), isBookout: false };
  }
  const weights = figuresOf(exceptions, weight);
  const known = bySide((side) => {
    const own = rows[side].map((row): Term | undefined => {
      const [value, by] = [values[side](row), weights[side](row)];
      return value === undefined || by === undefined ? undefined : [value, by];
    });
    return isKnown(own) ? own : undefined;
  });
  // Beside a blank nothing was compared, and a side stands alone.
  const terms = bySide((side) => known[side] ?? known.master ?? known.matcher ?? []);
  const fractions = weightedValues(terms, weights.scale);
  const valueOf = (side: Side): string => {
    const [top, bottom] = fractions[side];
    const units = divideRounded(top * 10n ** BigInt(MEAN_PLACES), bottom * 10n ** BigInt(values.scale));
    return known[side] ? unitsText(units, MEAN_PLACES) : '';
  };
  return { ...bySide(valueOf), isBookout: SIDES.some((side) => known[side]) && isBookout(terms) };
}
