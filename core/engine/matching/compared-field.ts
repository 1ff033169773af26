import type { Comparison, PostRule } from '../models/plan-types.ts';
import type { NumberColumn } from '../../base/tables/column.ts';
import { gathered } from '../../base/tables/arrays.ts';
import { bigUnits, rescaled } from '../../base/tables/numbers.ts';
import { numbersOf } from '../../base/tables/table.ts';
import { fitsFilter } from './filters.ts';
import type { Lines } from './lines.ts';
import { legsAddUp } from './legs.ts';
import type { Sides } from './sides.ts';
import { Allowance } from './tolerance.ts';

/** One comparison's two columns at a common scale. Rows are those of each side's own table. */
export class ComparedField {
  readonly comparison: Comparison;
  readonly master: NumberColumn;
  readonly matcher: NumberColumn;
  readonly scale: number;
  /** Each line's units, NaN for a blank or a missing side. Absent if a column is too wide for doubles. */
  readonly byLine: { master: Float64Array; matcher: Float64Array } | undefined;
  readonly #sides: Sides;
  readonly #allowance: Allowance;
  readonly #special: { fits(row: number): boolean; allowance: Allowance }[];

  constructor(comparison: Comparison, sides: Sides, lines: Pick<Lines, 'master' | 'matcher'>) {
    this.comparison = comparison;
    this.#sides = sides;
    this.master = numbersOf(sides.master, comparison.master);
    this.matcher = numbersOf(sides.matcher, comparison.matcher);
    const scale = (this.scale = Math.max(this.master.scale, this.matcher.scale));
    const [master, matcher] = [rescaled(this.master, scale), rescaled(this.matcher, scale)];
    this.byLine = master &&
      matcher && {
        master: gathered(master.units, lines.master, NaN),
        matcher: gathered(matcher.units, lines.matcher, NaN),
      };
    this.#allowance = new Allowance(comparison.tolerance, scale);
    this.#special = comparison.toleranceFor.map(({ filter, tolerance }) => ({
      fits: fitsFilter(sides.master, filter),
      allowance: new Allowance(tolerance, scale),
    }));
  }

  allowanceFor(master: number): Allowance {
    for (const { fits, allowance } of this.#special) if (fits(master)) return allowance;
    return this.#allowance;
  }

  units(side: 'master' | 'matcher', row: number): bigint {
    return bigUnits(this[side], row, this.scale);
  }

  /** Whether a post-rule's legs share out the master's value in this field, instead of each repeating it. */
  isAddedUp(rule: PostRule, master: number, legs: readonly number[]): boolean {
    const { comparison } = this;
    if (comparison.how) return false;
    if (rule.kind !== 'script') return rule.addsUp?.master === comparison.master;
    const joint = legs.map((leg) => leg + this.#sides.split);
    return rule.master.includes(comparison.master) && legsAddUp(this.#sides, comparison, master, joint);
  }
}
