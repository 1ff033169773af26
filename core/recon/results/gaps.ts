import { addsUpRows } from '../../engine/matching/compare.ts';
import { fitsFilter } from '../../engine/matching/filters.ts';
import { rowsOn } from '../../engine/matching/lines.ts';
import { MISSING_VALUE, RECONCILED } from '../../engine/matching/result.ts';
import { Allowance } from '../../engine/matching/tolerance.ts';
import { isBookout, MEAN_PLACES, weightedValues, type Term } from '../../engine/matching/weighted.ts';
import type { Comparison, Side, Tolerance } from '../../engine/models/plan-types.ts';
import { oncePer } from '../../base/once.ts';
import { cellText, isBlank, type NumberColumn } from '../../base/tables/column.ts';
import { bigUnits, sumOf } from '../../base/tables/numbers.ts';
import { numbersOf } from '../../base/tables/table.ts';
import { divideRounded, placesOf, unitsOf, unitsText } from '../../base/values/units.ts';
import { spanOf, valueOf, type Opened } from './opened.ts';
import { SIDES } from './pairs.ts';

/** `absorbed` is a gap that the tolerance allows. */
export type Agreement = 'agrees' | 'absorbed' | 'differs';

/** Whether a status is that of rows which were paired, and then compared. */
export const wasCompared = (status: number): boolean => status === RECONCILED || status >= MISSING_VALUE;

/** For each comparison, the tolerance of a master row. */
export const tolerancesOf = oncePer(({ plan, sides }: Opened) =>
  plan.compare.map(({ tolerance, toleranceFor }) => {
    const special = toleranceFor.map((one) => ({ ...one, fits: fitsFilter(sides.master, one.filter) }));
    return (row: number): Tolerance => special.find(({ fits }) => fits(row))?.tolerance ?? tolerance;
  }),
);

export function judgeGap(gap: string, base: string, tolerance: Tolerance): Agreement {
  if (gap === '0') return 'agrees';
  const scale = Math.max(placesOf(gap), placesOf(base));
  return new Allowance(tolerance, scale).covers(unitsOf(gap, scale), unitsOf(base, scale)) ? 'absorbed' : 'differs';
}

type Span = [start: number, end: number];

/** The lines of a result whose rows were added up on each side; undefined for any other result. */
export function summedSpan(opened: Opened, line: number): Span | undefined {
  const { plan, result } = opened;
  const span = spanOf(result, line);
  if (!wasCompared(result.status[line])) return undefined;
  if (span[1] - span[0] === 1) {
    const isOfSum = plan.passes[result.pass[line] - 1]?.whenSeveral === 'sum';
    return isOfSum && plan.compare.some((comparison) => isBookedOut(opened, comparison, span)) ? span : undefined;
  }
  const isOfPostRule = plan.post.some(({ json }) => json.function === result.passes[result.pass[line]]);
  return !isOfPostRule && plan.passes.some(addsUpRows) ? span : undefined;
}

/** The columns of a comparison's weights, and their common scale. */
function weightsOf(
  { plan, sides }: Opened,
  { weightedBy }: Comparison,
): (Record<Side, NumberColumn> & { scale: number }) | undefined {
  const weight = plan.compare.find(({ name }) => name === weightedBy);
  if (!weight) return undefined;
  const [master, matcher] = [numbersOf(sides.master, weight.master), numbersOf(sides.matcher, weight.matcher)];
  return { master, matcher, scale: Math.max(master.scale, matcher.scale) };
}

/** Each side's values and weights. A blank counts as zero here, so a side that has one must not be shown. */
function termsOf(opened: Opened, comparison: Comparison, span: Span): Record<Side, Term[]> | undefined {
  const weights = weightsOf(opened, comparison);
  if (!weights) return undefined;
  const units = (column: NumberColumn, row: number, scale = column.scale): bigint =>
    isBlank(column, row) ? 0n : bigUnits(column, row, scale);
  const terms = (side: Side): Term[] =>
    rowsOn(opened.result[side], ...span).map((row) => [
      units(numbersOf(opened.sides[side], comparison[side]), row),
      units(weights[side], row, weights.scale),
    ]);
  return { master: terms('master'), matcher: terms('matcher') };
}

/** Whether a comparison's weights add to zero on a side, so that its values are not means. */
export function isBookedOut(opened: Opened, comparison: Comparison, span: Span): boolean {
  const terms = opened.result.status[span[0]] !== MISSING_VALUE && termsOf(opened, comparison, span);
  return Boolean(terms && isBookout(terms));
}

/** One side's total in a comparison, or its weighted value; empty if a cell is blank. */
export function combinedValue(opened: Opened, comparison: Comparison, side: Side, span: Span): string {
  const rows = rowsOn(opened.result[side], ...span);
  const column = numbersOf(opened.sides[side], comparison[side]);
  const [weights, terms] = [weightsOf(opened, comparison), termsOf(opened, comparison, span)];
  if (rows.some((row) => isBlank(column, row) || (weights && isBlank(weights[side], row)))) return '';
  if (!weights || !terms) return sumOf(column, rows);
  // Beside a blank nothing was compared, and the side stands alone.
  const other = opened.result.status[span[0]] === MISSING_VALUE && { master: terms[side], matcher: terms[side] };
  const [top, bottom] = weightedValues(other || terms, weights.scale)[side];
  return unitsText(divideRounded(top * 10n ** BigInt(MEAN_PLACES), bottom * 10n ** BigInt(column.scale)), MEAN_PLACES);
}

/** A line's cells against the first master row of its result. */
function equalityOn(opened: Opened, comparison: Comparison, line: number): Agreement | undefined {
  const { result } = opened;
  const first = valueOf(opened, 'master', comparison.master, result.master[spanOf(result, line)[0]]);
  const own = SIDES.map((side) => valueOf(opened, side, comparison[side], result[side][line])).filter(Boolean);
  if (first === '' || own.length === 0) return undefined;
  return own.every((value) => value === first) ? 'agrees' : 'differs';
}

/** The different values of one side's rows, where they are not added up. */
export const distinctValues = (opened: Opened, comparison: Comparison, side: Side, span: Span): string[] => [
  ...new Set(rowsOn(opened.result[side], ...span).map((row) => valueOf(opened, side, comparison[side], row))),
];

/** How a comparison came out on a line; undefined if it has no gap there, as on the later lines of a sum. */
export function lineVerdict(opened: Opened, index: number, line: number): Agreement | undefined {
  const { plan, result } = opened;
  if (plan.compare[index].how === 'equal') return equalityOn(opened, plan.compare[index], line);
  const gap = cellText(result.gaps[index], line);
  if (gap === '') return undefined;
  if (gap === '0') return 'agrees';
  if (result.status[line] === RECONCILED) return 'absorbed';
  const master = result.master[spanOf(result, line)[0]];
  const [comparison, tolerance] = [plan.compare[index], tolerancesOf(opened)[index](master)];
  const summed = tolerance.percent && !comparison.how && summedSpan(opened, line);
  const base = summed
    ? combinedValue(opened, comparison, 'master', summed)
    : valueOf(opened, 'master', comparison.master, master);
  return judgeGap(gap, base, tolerance);
}
