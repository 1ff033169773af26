import { cellText, isBlank, type TextColumn } from '../../../base/tables/column.ts';
import { Total, withoutSigns } from '../../../base/tables/numbers.ts';
import { joinTexts, pickRows } from '../../../base/tables/reshape.ts';
import { columnOf, numbersOf, type Table } from '../../../base/tables/table.ts';
import { textColumn } from '../../../base/tables/text-builder.ts';
import { Exact, money, plain } from '../../../base/values/decimal.ts';
import { EXCLUDED, INVALID, isException, MISSING_VALUE, RECONCILED } from '../result.ts';
import type { MatcherResult, RunResult } from '../result.ts';
import type { MatcherPlan, Plan, Side } from '../../models/plan-types.ts';
import type { AlignedSide } from './align.ts';

/** The matcher, with its first tolerance multiplied out for each number of hours that a master's row covers. */
export function withHourlyTolerance(matcher: MatcherPlan, masters: readonly (Table | undefined)[]): MatcherPlan {
  const field = matcher.grain?.hours;
  const [first, ...others] = matcher.compare;
  if (field === undefined || first.tolerance.percent) return matcher;
  const countsIn = (table?: Table): string[] =>
    table ? Array.from(table.lines, (_, row) => cellText(columnOf(table, field), row)) : [];
  const counts = new Set(masters.flatMap(countsIn));
  const scaled = [...counts].filter(Boolean).map((hours) => ({
    filter: { field, values: [hours] },
    tolerance: { amount: plain(new Exact(first.tolerance.amount).times(hours).abs()), percent: false },
  }));
  return { ...matcher, compare: [{ ...first, toleranceFor: [...first.toleranceFor, ...scaled] }, ...others] };
}

/** A result's reasons, with the grain's own for the rows that it set aside, and its cause for each gap. */
export function reasonsOf(
  result: Omit<MatcherResult, 'carried'>,
  sides: Record<Side, AlignedSide>,
  gapField: string | undefined,
): TextColumn {
  const { master, matcher, status, group, lineCount } = result;
  const gaps = gapField === undefined ? undefined : columnOf(sides.master.table, gapField);
  if (!gaps && !sides.master.reasons) return result.reasons;
  const gapOfGroup = new Map<number, string>();
  master.forEach((row, line) => {
    if (gaps && row >= 0 && row < sides.master.table.rowCount && !isBlank(gaps, row) && status[line] === MISSING_VALUE)
      gapOfGroup.set(group[line], gapOfGroup.get(group[line]) ?? cellText(gaps, row));
  });
  const own = Array.from(
    master,
    (row, line) =>
      sides.master.reasons?.get(row) ?? sides.matcher.reasons?.get(matcher[line]) ?? gapOfGroup.get(group[line]) ?? '',
  );
  return pickRows(
    joinTexts([result.reasons, textColumn(own)]),
    master.map((_, line) => (own[line] === '' ? line : lineCount + line)),
  );
}

/** The statement's dollars, without their signs: those that were compared, and those that were excluded. */
export interface Coverage {
  checked: string;
  unchecked: string;
}

export function coverageOf(plan: Plan, { tables, matchers }: RunResult): Coverage | undefined {
  const matcher = plan.matchers.find(({ grain }) => grain);
  const [result, table] = [matchers.find(({ name }) => name === matcher?.name), tables.get(matcher?.source.name ?? '')];
  if (!matcher || !result || !table) return undefined;
  const sizes = withoutSigns(numbersOf(table, matcher.compare[0].matcher));
  const [checked, unchecked] = [new Total(sizes), new Total(sizes)];
  result.matcher.forEach((row, line) => {
    const status = result.status[line];
    if (row < 0 || row >= table.rowCount) return;
    if (status === EXCLUDED) unchecked.add(row);
    else if (status === RECONCILED || (isException(status) && status !== INVALID)) checked.add(row);
  });
  return { checked: money(new Exact(checked.text)), unchecked: money(new Exact(unchecked.text)) };
}

/** With every line excluded there is no exception, which must not pass for a statement that is right. */
export const coverageWarnings = (coverage: Coverage | undefined): string[] =>
  coverage && new Exact(coverage.checked).isZero() && !new Exact(coverage.unchecked).isZero()
    ? ["None of the statement's dollars was checked. See the reasons of its excluded lines, and the period."]
    : [];
