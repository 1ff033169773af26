import type { Comparison, PostRule, Side } from '../models/plan-types.ts';
import { toleranceText } from '../models/plan-values.ts';
import { isBlank, type NumberColumn } from '../../base/tables/column.ts';
import { NumberBuilder } from '../../base/tables/numbers.ts';
import { divideRounded, MAX_UNITS, POWERS_OF_TEN } from '../../base/values/units.ts';
import type { ComparedField } from './compared-field.ts';
import { AGREES, DIFFERS, HAS_BLANK, type LineCheck } from './line-check.ts';
import { abs, type Allowance } from './tolerance.ts';
import { MEAN_PLACES, weightedValues, type Fraction, type Term } from './weighted.ts';

/** Compares one decimal field over all results, and gathers its gaps. */
export class NumberCheck implements LineCheck {
  readonly comparison: Comparison;
  readonly field: ComparedField;
  readonly #gaps: NumberBuilder;
  readonly #weight: ComparedField | undefined;
  readonly #gapScale: number;
  readonly #reasons = new Map<Allowance, string>();

  constructor(field: ComparedField, weight: ComparedField | undefined, lineCount: number) {
    this.field = field;
    this.comparison = field.comparison;
    this.#weight = weight;
    this.#gapScale = weight ? Math.max(field.scale, MEAN_PLACES) : field.scale;
    this.#gaps = new NumberBuilder(lineCount, this.#gapScale);
  }

  pair(line: number, master: number, matcher: number): number {
    const { byLine, scale } = this.field;
    if (!byLine) return this.#legs(line, master, [matcher], false);
    const gap = byLine.matcher[line] - byLine.master[line];
    if (Number.isNaN(gap)) return this.#isSkipped(matcher) ? AGREES : HAS_BLANK;
    const shown = gap * POWERS_OF_TEN[this.#gapScale - scale];
    if (Math.abs(shown) <= MAX_UNITS) this.#gaps.set(line, shown);
    else this.#setGap(line, BigInt(gap));
    return gap === 0 || Math.abs(gap) <= this.field.allowanceFor(master).limit(byLine.master[line]) ? AGREES : DIFFERS;
  }

  group(line: number, masters: readonly number[], matchers: readonly number[], rule?: PostRule): number {
    if (rule) return this.#legs(line, masters[0], matchers, this.field.isAddedUp(rule, masters[0], matchers));
    if (this.comparison.how === 'eachRow') return this.#eachRow(line, masters, matchers);
    // A total that lacks a row is no total.
    return matchers.some((row) => this.#isSkipped(row)) ? AGREES : this.#sums(line, masters, matchers);
  }

  whyItDiffers(master: number): string {
    const allowance = this.field.allowanceFor(master);
    const reason =
      this.#reasons.get(allowance) ??
      `${this.comparison.name} differs by more than ${toleranceText(allowance.tolerance)}`;
    this.#reasons.set(allowance, reason);
    return reason;
  }

  finish(): NumberColumn {
    return this.#gaps.finish();
  }

  /** Each leg against the master. */
  #legs(line: number, master: number, legs: readonly number[], isAddedUp: boolean): number {
    const { field } = this;
    const given = legs.filter((leg) => !this.#isSkipped(leg));
    if (given.length === 0) return AGREES;
    if (this.#hasBlank([master], given)) return HAS_BLANK;
    if (isAddedUp) return AGREES;
    const base = field.units('master', master);
    const gaps = legs.map((leg) => (this.#isSkipped(leg) ? undefined : field.units('matcher', leg) - base));
    gaps.forEach((gap, index) => gap === undefined || this.#setGap(line + index, gap));
    return gaps.every((gap) => gap === undefined || field.allowanceFor(master).covers(gap, base)) ? AGREES : DIFFERS;
  }

  /** One side's total, or weighted mean, against the other's. */
  #sums(line: number, masters: readonly number[], matchers: readonly number[]): number {
    if (this.#hasBlank(masters, matchers) || (this.#weight && hasBlank(this.#weight, masters, matchers)))
      return HAS_BLANK;
    const values = this.#combined({ master: masters, matcher: matchers });
    const [[ours, ourDivisor], [theirs, theirDivisor]] = [values.master, values.matcher];
    const gap = theirs * ourDivisor - ours * theirDivisor;
    const divisor = ourDivisor * theirDivisor;
    if (this.#weight) {
      const rounded = divideRounded(gap * 10n ** BigInt(MEAN_PLACES), divisor * 10n ** BigInt(this.field.scale));
      this.#gaps.set(line, rounded * 10n ** BigInt(this.#gapScale - MEAN_PLACES));
    } else this.#setGap(line, gap);
    return this.field.allowanceFor(masters[0]).covers(gap, ours * theirDivisor, divisor) ? AGREES : DIFFERS;
  }

  isWeightless(line: number, master: number, matcher: number): boolean {
    const weight = this.#weight;
    if (weight?.byLine) return weight.byLine.master[line] === 0 || weight.byLine.matcher[line] === 0;
    const isZero = (side: Side, row: number): boolean =>
      weight !== undefined && !isBlank(weight[side], row) && weight.units(side, row) === 0n;
    return isZero('master', master) || isZero('matcher', matcher);
  }

  /** Every row of one side against every row of the other. The gap is the widest, and of two the higher. */
  #eachRow(line: number, masters: readonly number[], matchers: readonly number[]): number {
    const { field } = this;
    const given = matchers.filter((row) => !this.#isSkipped(row));
    if (given.length === 0) return AGREES;
    if (this.#hasBlank(masters, given)) return HAS_BLANK;
    const theirs = given.map((row) => field.units('matcher', row));
    const ends = [theirs.reduce((a, b) => (a < b ? a : b)), theirs.reduce((a, b) => (a > b ? a : b))];
    let [widest, verdict] = [0n, AGREES];
    for (const master of masters) {
      const base = field.units('master', master);
      for (const gap of ends.map((end) => end - base)) {
        if (abs(gap) > abs(widest) || gap === abs(widest)) widest = gap;
        if (!field.allowanceFor(master).covers(gap, base)) verdict = DIFFERS;
      }
    }
    this.#setGap(line, widest);
    return verdict;
  }

  #isSkipped(matcher: number): boolean {
    return this.comparison.skipBlank === true && isBlank(this.field.matcher, matcher);
  }

  #combined(rows: Record<Side, readonly number[]>): Record<Side, Fraction> {
    const [field, weight] = [this.field, this.#weight];
    const total = (side: Side): Fraction => [rows[side].reduce((sum, row) => sum + field.units(side, row), 0n), 1n];
    if (!weight) return { master: total('master'), matcher: total('matcher') };
    const terms = (side: Side): Term[] => rows[side].map((row) => [field.units(side, row), weight.units(side, row)]);
    return weightedValues({ master: terms('master'), matcher: terms('matcher') }, weight.scale);
  }

  #hasBlank(masters: readonly number[], matchers: readonly number[]): boolean {
    return hasBlank(this.field, masters, matchers);
  }

  #setGap(line: number, gap: bigint): void {
    this.#gaps.set(line, gap * 10n ** BigInt(this.#gapScale - this.field.scale));
  }
}

export const hasBlank = (field: ComparedField, masters: readonly number[], matchers: readonly number[]): boolean =>
  masters.some((row) => isBlank(field.master, row)) || matchers.some((row) => isBlank(field.matcher, row));
