import type { Comparison, Side } from '../../engine/models/plan-types.ts';
import { toleranceText } from '../../engine/models/plan-values.ts';
import type { CitedRow } from '../results/explain.ts';
import { withoutGap, type FieldLine } from '../results/fields.ts';
import { judgeGap } from '../results/gaps.ts';
import { SIDES } from '../results/pairs.ts';
import { cellText } from '../../base/tables/column.ts';
import { columnOf } from '../../base/tables/table.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import { bySide, rowSpan, type Section } from './exceptions.ts';

/** The rows of one side that some exceptions have. */
export const rowsOf = ({ exceptions }: Section, side: Side, own: readonly number[]): number[] =>
  own.flatMap((exception) => {
    const [start, end] = rowSpan(exceptions[side], exception);
    return Array.from({ length: end - start }, (_, offset) => start + offset);
  });

export const valueAt = (
  { exceptions }: Section,
  side: Side,
  field: string | undefined,
  row: number | undefined,
): string => (field === undefined || row === undefined ? '' : cellText(columnOf(exceptions[side].table, field), row));

export type Citation = Omit<CitedRow, 'values' | 'carried'>;

/** Where the rows of some exceptions are in their files. */
export const citationsOf = (section: Section, own: readonly number[], most = Infinity): Citation[] =>
  SIDES.flatMap((side) => {
    const { origins, originOf, lines } = section.exceptions[side].table;
    return rowsOf(section, side, own)
      .slice(0, most)
      .map((row) => ({
        side,
        source: section.shape[side].name,
        origin: origins[originOf[row]],
        line: lines[row],
        carried: false,
      }));
  });

/** A row of each side, or of one, in the fields that the model judges. `instead` gives the figures of a whole group. */
export function fieldLines(
  section: Section,
  rows: Partial<Record<Side, number>>,
  instead?: (comparison: Comparison) => Record<Side, string>,
): FieldLine[] {
  const { shape } = section;
  const isPair = rows.master !== undefined && rows.matcher !== undefined;
  const line = (name: string, fields: Partial<Record<Side, string>>): FieldLine => ({
    name,
    ...bySide((side) => valueAt(section, side, fields[side], rows[side])),
    isNumber: shape.master.fields.some((field) => field.name === fields.master && field.type === 'decimal'),
  });
  const keys = shape.key
    .filter(({ name }) => !shape.compare.some(({ master }) => master === name))
    .map((field): FieldLine => {
      const shown = line(field.name, field);
      if (!isPair || (field.kind !== 'exact_match' && shown.master !== shown.matcher)) return shown;
      return { ...shown, verdict: shown.master === shown.matcher ? 'agrees' : 'differs' };
    });
  const figures = shape.compare.map((comparison): FieldLine => {
    const shown = { ...line(comparison.name, comparison), ...instead?.(comparison) };
    if (!isPair && (shown.master === '' || shown.matcher === '')) return shown;
    const gapless = withoutGap(shown, comparison);
    if (gapless) return gapless;
    if (shown.master === '' || shown.matcher === '') return { ...shown, verdict: 'differs' };
    const gap = plain(new Exact(shown.matcher).minus(shown.master));
    return {
      ...shown,
      gap,
      allowed: toleranceText(comparison.tolerance),
      verdict: judgeGap(gap, shown.master, comparison.tolerance),
    };
  });
  return [...keys, ...figures, line('id', { master: shape.master.id, matcher: shape.matcher.id })];
}
