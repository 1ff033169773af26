import { fitsFilter } from '../matching/filters.ts';
import { rowsOn } from '../matching/lines.ts';
import { MISSING_VALUE, RECONCILED } from '../matching/result.ts';
import { Allowance } from '../matching/tolerance.ts';
import type { Comparison, Side, Tolerance } from '../models/plan-types.ts';
import { oncePer } from '../once.ts';
import { cellText, isBlank } from '../tables/column.ts';
import { bigUnits, sumOf } from '../tables/numbers.ts';
import { numbersOf } from '../tables/table.ts';
import { divideRounded, placesOf, unitsOf, unitsText } from '../values/units.ts';
import { spanOf, valueOf, type Opened } from './opened.ts';

/** `absorbed` is a gap that the tolerance allows. */
export type Verdict = 'agrees' | 'absorbed' | 'differs';

const MEAN_PLACES = 8;

/** Whether a status is that of rows which were paired, and then compared. */
export const wasCompared = (status: number): boolean => status === RECONCILED || status >= MISSING_VALUE;

/** For each comparison, the tolerance of a master row. */
export const tolerancesOf = oncePer(({ plan, sides }: Opened) =>
  plan.compare.map(({ tolerance, toleranceFor }) => {
    const special = toleranceFor.map((one) => ({ ...one, fits: fitsFilter(sides.master, one.filter) }));
    return (row: number): Tolerance => special.find(({ fits }) => fits(row))?.tolerance ?? tolerance;
  }),
);

export function judgeGap(gap: string, base: string, tolerance: Tolerance): Verdict {
  if (gap === '0') return 'agrees';
  const scale = Math.max(placesOf(gap), placesOf(base));
  return new Allowance(tolerance, scale).covers(unitsOf(gap, scale), unitsOf(base, scale)) ? 'absorbed' : 'differs';
}

/** The lines of a result whose rows were added up on each side; undefined for any other result. */
export function summedSpan({ plan, result }: Opened, line: number): [start: number, end: number] | undefined {
  const [start, end] = spanOf(result, line);
  const isOfPostRule = plan.post.some(({ json }) => json.function === result.passes[result.pass[line]]);
  const mayBeSum = !isOfPostRule && plan.passes.some(({ whenSeveral }) => whenSeveral === 'sum');
  return end - start > 1 && mayBeSum && wasCompared(result.status[line]) ? [start, end] : undefined;
}

/** One side's total in a comparison, or its weighted mean; empty if a cell is blank. */
export function combinedValue(opened: Opened, comparison: Comparison, side: Side, span: [number, number]): string {
  const rows = rowsOn(opened.result[side], ...span);
  const column = numbersOf(opened.sides[side], comparison[side]);
  const weight = opened.plan.compare.find(({ name }) => name === comparison.weightedBy);
  const weights = weight && numbersOf(opened.sides[side], weight[side]);
  if (rows.some((row) => isBlank(column, row) || (weights && isBlank(weights, row)))) return '';
  if (!weights) return sumOf(column, rows);
  const sum = (term: (row: number) => bigint): bigint => rows.reduce((total, row) => total + term(row), 0n);
  const weightOf = sumOf(weights, rows) === '0' ? (): bigint => 1n : (row: number): bigint => bigUnits(weights, row);
  const top = sum((row) => bigUnits(column, row) * weightOf(row)) * 10n ** BigInt(MEAN_PLACES);
  return unitsText(divideRounded(top, sum(weightOf) * 10n ** BigInt(column.scale)), MEAN_PLACES);
}

/** How a comparison came out on a line; undefined if it has no gap there, as on the later lines of a sum. */
export function lineVerdict(opened: Opened, index: number, line: number): Verdict | undefined {
  const { plan, result } = opened;
  const gap = cellText(result.gaps[index], line);
  if (gap === '') return undefined;
  if (gap === '0') return 'agrees';
  if (result.status[line] === RECONCILED) return 'absorbed';
  const master = result.master[spanOf(result, line)[0]];
  const [comparison, tolerance] = [plan.compare[index], tolerancesOf(opened)[index](master)];
  const summed = tolerance.percent && summedSpan(opened, line);
  const base = summed
    ? combinedValue(opened, comparison, 'master', summed)
    : valueOf(opened, 'master', comparison.master, master);
  return judgeGap(gap, base, tolerance);
}
