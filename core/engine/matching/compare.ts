import type { Pass, PostRule, Side } from '../models/plan-types.ts';
import { toleranceText } from '../models/plan-values.ts';
import { isBlank, type NumberColumn } from '../../base/tables/column.ts';
import { NumberBuilder } from '../../base/tables/numbers.ts';
import { divideRounded, MAX_UNITS, POWERS_OF_TEN } from '../../base/values/units.ts';
import type { ComparedField } from './compared-field.ts';
import { endOfGroup, rowsOn, type Lines } from './lines.ts';
import { FIRST_BREAK, MISSING_VALUE, RECONCILED } from './result.ts';
import type { Allowance } from './tolerance.ts';
import { weightedValues, type Fraction, type Term } from './weighted.ts';

/** A gap between weighted means may never end. It is judged exactly, and shown to this many places. */
export const MEAN_PLACES = 8;

const [AGREES, DIFFERS, HAS_BLANK] = [0, 1, 2];

/** Compares one field over all results, and gathers its gaps. */
class FieldCheck {
  readonly field: ComparedField;
  readonly gaps: NumberBuilder;
  readonly #weight: ComparedField | undefined;
  readonly #gapScale: number;

  constructor(field: ComparedField, weight: ComparedField | undefined, lineCount: number) {
    this.field = field;
    this.#weight = weight;
    this.#gapScale = weight ? Math.max(field.scale, MEAN_PLACES) : field.scale;
    this.gaps = new NumberBuilder(lineCount, this.#gapScale);
  }

  pair(line: number, master: number, matcher: number): number {
    const { byLine, scale } = this.field;
    if (!byLine) return this.legs(line, master, [matcher], false);
    const gap = byLine.matcher[line] - byLine.master[line];
    if (Number.isNaN(gap)) return HAS_BLANK;
    const shown = gap * POWERS_OF_TEN[this.#gapScale - scale];
    if (Math.abs(shown) <= MAX_UNITS) this.gaps.set(line, shown);
    else this.#setGap(line, BigInt(gap));
    return gap === 0 || Math.abs(gap) <= this.field.allowanceFor(master).limit(byLine.master[line]) ? AGREES : DIFFERS;
  }

  /** Each leg against the master. */
  legs(line: number, master: number, legs: readonly number[], isAddedUp: boolean): number {
    const { field } = this;
    if (this.#hasBlank([master], legs)) return HAS_BLANK;
    if (isAddedUp) return AGREES;
    const base = field.units('master', master);
    const gaps = legs.map((leg) => field.units('matcher', leg) - base);
    gaps.forEach((gap, index) => this.#setGap(line + index, gap));
    return gaps.every((gap) => field.allowanceFor(master).covers(gap, base)) ? AGREES : DIFFERS;
  }

  /** One side's total, or weighted mean, against the other's. */
  sums(line: number, masters: readonly number[], matchers: readonly number[]): number {
    if (this.#hasBlank(masters, matchers) || (this.#weight && hasBlank(this.#weight, masters, matchers)))
      return HAS_BLANK;
    const values = this.#combined({ master: masters, matcher: matchers });
    const [[ours, ourDivisor], [theirs, theirDivisor]] = [values.master, values.matcher];
    const gap = theirs * ourDivisor - ours * theirDivisor;
    const divisor = ourDivisor * theirDivisor;
    if (this.#weight) {
      const rounded = divideRounded(gap * 10n ** BigInt(MEAN_PLACES), divisor * 10n ** BigInt(this.field.scale));
      this.gaps.set(line, rounded * 10n ** BigInt(this.#gapScale - MEAN_PLACES));
    } else this.#setGap(line, gap);
    return this.field.allowanceFor(masters[0]).covers(gap, ours * theirDivisor, divisor) ? AGREES : DIFFERS;
  }

  /** Whether a lone pair has a weight of zero, so that in a `sum` pass it is a bookout. */
  isWeightless(line: number, master: number, matcher: number): boolean {
    const weight = this.#weight;
    if (weight?.byLine) return weight.byLine.master[line] === 0 || weight.byLine.matcher[line] === 0;
    const isZero = (side: Side, row: number): boolean =>
      weight !== undefined && !isBlank(weight[side], row) && weight.units(side, row) === 0n;
    return isZero('master', master) || isZero('matcher', matcher);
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
    this.gaps.set(line, gap * 10n ** BigInt(this.#gapScale - this.field.scale));
  }
}

export const hasBlank = (field: ComparedField, masters: readonly number[], matchers: readonly number[]): boolean =>
  masters.some((row) => isBlank(field.master, row)) || matchers.some((row) => isBlank(field.matcher, row));

/** The post-rule that a step is, if it is one. */
export type PostRuleOf = (step: number) => PostRule | undefined;

/** Gives every pair and group its verdict, in place, and returns each comparison's gaps. */
export function compareLines(
  lines: Lines,
  fields: readonly ComparedField[],
  postRuleOf: PostRuleOf,
  passes: readonly Pass[],
): NumberColumn[] {
  const { lineCount, master, matcher, group, status, step, reasons } = lines;
  const isSum = [false, ...passes.map(({ whenSeveral }) => whenSeveral === 'sum')];
  const hasSums = isSum.includes(true);
  const weightOf = ({ comparison }: ComparedField): ComparedField | undefined =>
    hasSums ? fields.find((other) => other.comparison.name === comparison.weightedBy) : undefined;
  const checks = fields.map((field) => new FieldCheck(field, weightOf(field), lineCount));
  const blankReasons = fields.map(({ comparison }) => reasons.builder.codeOf(`${comparison.name} is blank`));
  const breakReasons = new Map<Allowance, number>();
  const breakReason = (field: ComparedField, row: number): number => {
    const allowance = field.allowanceFor(row);
    const code =
      breakReasons.get(allowance) ??
      reasons.builder.codeOf(`${field.comparison.name} differs by more than ${toleranceText(allowance.tolerance)}`);
    breakReasons.set(allowance, code);
    return code;
  };
  const checkGroup = (check: FieldCheck, start: number, end: number, rule: PostRule | undefined): number => {
    const matchers = rowsOn(matcher, start, end);
    if (!rule) return check.sums(start, rowsOn(master, start, end), matchers);
    return check.legs(start, master[start], matchers, check.field.isAddedUp(rule, master[start], matchers));
  };

  for (let start = 0, end = 0; checks.length > 0 && start < lineCount; start = end) {
    end = endOfGroup(group, start);
    if (status[start] !== RECONCILED) continue;
    const rule = postRuleOf(step[start]);
    let blank = -1;
    let broken = -1;
    for (let index = checks.length - 1; index >= 0; index--) {
      const check = checks[index];
      const isPlainPair =
        end === start + 1 && !rule && !(isSum[step[start]] && check.isWeightless(start, master[start], matcher[start]));
      const verdict = isPlainPair
        ? check.pair(start, master[start], matcher[start])
        : checkGroup(check, start, end, rule);
      if (verdict === HAS_BLANK) blank = index;
      if (verdict === DIFFERS) broken = index;
    }
    if (blank < 0 && broken < 0) continue;
    status.fill(blank >= 0 ? MISSING_VALUE : FIRST_BREAK + broken, start, end);
    reasons.codes.fill(blank >= 0 ? blankReasons[blank] : breakReason(fields[broken], master[start]), start, end);
  }
  return checks.map(({ gaps }) => gaps.finish());
}
