import { cellText } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Fraction, ZERO } from '../../base/values/fraction.ts';
import { filledWith } from '../../engine/calculation/master.ts';
import type { Period } from '../../engine/calculation/period.ts';
import type { Fill } from '../../engine/calculation/schema.ts';
import { monthEnd, textReader } from '../../engine/grain/lines.ts';
import { GRAINS, LEFT_OUT, type Grain } from '../../engine/grain/schema.ts';
import { fitsFilter } from '../../engine/matching/filters.ts';
import { Statement } from '../../engine/matching/grain/statement.ts';
import { withHourlyTolerance } from '../../engine/matching/grain/verdicts.ts';
import { endOfGroup } from '../../engine/matching/lines.ts';
import { FIRST_BREAK, RECONCILED, type MatcherResult } from '../../engine/matching/result.ts';
import { setAside } from '../../engine/matching/set-aside.ts';
import type { MatcherPlan, Side } from '../../engine/models/plan-types.ts';
import type { CalculationBasis } from '../drill/basis.ts';

/** One result of a run in which our calculated amount stands against the statement's. */
export interface ComparedLine extends Period {
  /** Its first line in the matcher's results. */
  at: number;
  /** It broke on a comparison. */
  isBreak: boolean;
  rows: Record<Side, number[]>;
  /** For each of our rows, the calculation's keys, joined by line ends. */
  names: string[];
  grain: Grain;
  /** 0 unless the grain is the hour. */
  hour: number;
  ours: Fraction;
  /** Their amount less ours. */
  gap: Fraction;
  tolerance: Fraction;
}

export const sizeOf = (value: Fraction): Fraction => (value.sign < 0 ? value.negated() : value);

export const isWithin = (value: Fraction, limit: Fraction): boolean => sizeOf(value).minus(limit).sign <= 0;

/** Undefined for a blank, or a field that the table does not have. */
export function figureAt(table: Table, field: string, row: number): Fraction | undefined {
  const column = table.columns.get(field);
  const text = column && cellText(column, row);
  return text && (column.kind === 'decimal' || column.kind === 'wide') ? Fraction.ofText(text) : undefined;
}

export const totalOfAll = (values: readonly (Fraction | undefined)[]): Fraction | undefined =>
  values.reduce<Fraction | undefined>((sum, value) => value && sum?.plus(value), ZERO);

/** Gives the grain, days and hour of a calculated row. */
function timeReader({ plan, period }: CalculationBasis, matcher: MatcherPlan, tables: Record<Side, Table>) {
  const filled = (fill: Fill, row: number): string => {
    const field = filledWith(plan.calculation, fill);
    return field === undefined ? '' : cellText(columnOf(tables.master, field), row);
  };
  const { grain: cut, source, compare } = matcher;
  const statement =
    cut && new Statement(tables.matcher, setAside(tables.matcher, source, undefined), cut, compare[0].matcher, period);
  const lineOf = textReader(tables.master, cut?.line ?? []);
  return (row: number): Pick<ComparedLine, 'grain' | 'from' | 'to' | 'hour'> | undefined => {
    const grain = GRAINS.find((name) => filled('grain', row).startsWith(name)) ?? plan.calculation.output.by;
    const date = filled('day', row) || (grain === 'month' ? filled('month', row) : '');
    if (date === '' || (grain === 'hour' && filled('hour', row) === '')) return undefined;
    const day = dayOfIso(date);
    if (grain !== 'month') return { grain, from: day, to: day, hour: Number(filled('hour', row)) };
    let [from, to] = [Math.max(day, period.from), Math.min(monthEnd(day), period.to)];
    const isApart = (own: number): boolean => (statement?.grainOf(lineOf(row), own) ?? grain) !== grain;
    while (from < to && isApart(from)) from++;
    while (from < to && isApart(to)) to--;
    return { grain, from, to, hour: 0 };
  };
}

/** The results whose amounts were compared. A calculated zero that needs no line counts as one that agrees. */
export function comparedLines(
  basis: CalculationBasis,
  matcher: MatcherPlan,
  result: MatcherResult,
  tables: Record<Side, Table>,
): ComparedLine[] {
  const { calculation } = basis.plan;
  const amounts = withHourlyTolerance(matcher, [tables.master]).compare.find(
    ({ master }) => master === filledWith(calculation, 'amount'),
  );
  if (!amounts) return [];
  const special = amounts.toleranceFor.map((one) => ({ ...one, fits: fitsFilter(tables.master, one.filter) }));
  const [timeOf, nameOf] = [timeReader(basis, matcher, tables), textReader(tables.master, calculation.keys)];
  const lines: ComparedLine[] = [];
  for (let at = 0, end = 0; at < result.lineCount; at = end) {
    end = endOfGroup(result.group, at);
    const isBreak = result.status[at] >= FIRST_BREAK;
    if (!isBreak && result.status[at] !== RECONCILED && cellText(result.reasons, at) !== LEFT_OUT.zeros) continue;
    const rowsOf = (side: Side): number[] => [...result[side].subarray(at, end)].filter((row) => row >= 0);
    const rows = { master: rowsOf('master'), matcher: rowsOf('matcher') };
    const isCarried = (side: Side): boolean => rows[side].some((row) => row >= tables[side].rowCount);
    if (rows.master.length === 0 || isCarried('master') || isCarried('matcher')) continue;
    const [ours, theirs] = (['master', 'matcher'] as const).map((side) =>
      totalOfAll(rows[side].map((row) => figureAt(tables[side], amounts[side], row))),
    );
    const [time, ...others] = rows.master.map(timeOf);
    if (!ours || !theirs || !time || others.some((one) => one?.from !== time.from || one.hour !== time.hour)) continue;
    const { amount, percent } = special.find(({ fits }) => fits(rows.master[0]))?.tolerance ?? amounts.tolerance;
    const tolerance = Fraction.ofText(amount).times(percent ? sizeOf(ours).over(new Fraction(100)) : new Fraction(1));
    lines.push({
      at,
      isBreak,
      rows,
      names: rows.master.map(nameOf),
      ...time,
      ours,
      gap: theirs.minus(ours),
      tolerance,
    });
  }
  return lines;
}
