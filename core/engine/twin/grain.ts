import type { Table } from '../../base/tables/table.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import type { Period } from '../calculation/period.ts';
import type { Quotes } from '../formulas/quotes.ts';
import { NO_GRAIN, REST, type GrainPlan } from '../grain/schema.ts';
import type { RunResult } from '../matching/result.ts';
import type { Plan, Side } from '../models/plan-types.ts';
import { calculationDifferences } from './calculation.ts';
import { isFree, rowsOf, settleAlone, type Row } from './rows.ts';
import type { Setting } from './rules.ts';
import { setAside } from './set-aside.ts';
import { firstOfMonth, plainStatement, textOf, type PlainDays } from './statement.ts';

const daysOf = (period?: Period): PlainDays | undefined =>
  period && { from: isoDate(period.from), to: isoDate(period.to) };

/** Leaves in a row's cells only what is compared at its grain. */
export function cutCells({ cells }: Row, { day, hour, detail, into }: GrainPlan): void {
  const grain = (cells[into] ||= 'day');
  if (grain.startsWith('month') && cells[day]) cells[day] = firstOfMonth(cells[day]);
  if (hour && !grain.startsWith('hour')) cells[hour] = '';
  if (detail && grain.endsWith(REST)) cells[detail] = '';
}

/** Writes each row's grain into it afresh, and settles the rows that are not compared. */
export function giveGrains(
  rows: Record<Side, Row[]>,
  tables: Record<Side, Table>,
  { plan: model, matcher }: Setting,
  plan: GrainPlan,
  period: Period | undefined,
): void {
  const leavesOut: readonly string[] = plan.leaveOut ?? [];
  const [amount] = matcher.compare;
  for (const row of rows.matcher) row.cells[plan.into] = row.result?.status === 'excluded' ? NO_GRAIN : 'day';
  const statement = plainStatement(rows.matcher, tables.matcher, plan, amount.matcher, daysOf(period));
  const ourLines = new Set(rows.master.map(({ cells }) => textOf(cells, ...plan.line)));
  const keyOf = (line: string, grain: string, date: string, hour: string, detail: string): string =>
    JSON.stringify([line, grain, grain === 'month' ? firstOfMonth(date) : date, grain === 'hour' && hour, detail]);
  const stated = new Set<string>();
  for (const { row, line, detail, grain: own, from, hour, isAdjustment } of statement.lines) {
    const grain = !isAdjustment ? own : statement.isMonthly(line, firstOfMonth(from)) ? 'month' : 'day';
    row.cells[plan.into] = plan.detail && detail === '' ? grain + REST : grain;
    stated.add(keyOf(line, grain, from, hour, detail));
    if (leavesOut.includes('uncalculated') && !ourLines.has(line)) settleAlone(row, 'excluded');
  }
  for (const row of rows.matcher) if (row.result?.status === 'excluded') row.cells[plan.into] = NO_GRAIN;

  for (const row of rows.master) {
    const { cells } = row;
    const [line, date, detail] = [textOf(cells, ...plan.line), cells[plan.day], textOf(cells, plan.detail)];
    if (!isFree(row) || date === '') {
      cells[plan.into] = 'day';
      continue;
    }
    const grain = model.calculation ? cells[plan.into].split(' ')[0] : statement.grainOf(line, date);
    const isStated = (item: string): boolean => stated.has(keyOf(line, grain, date, textOf(cells, plan.hour), item));
    const isRest = plan.detail && grain !== NO_GRAIN && isStated('') && (detail === '' || !isStated(detail));
    cells[plan.into] = isRest ? grain + REST : grain;
    const isSpareZero = leavesOut.includes('zeros') && cells[amount.master] === '0' && !isRest && !isStated(detail);
    if (grain === NO_GRAIN || isSpareZero) settleAlone(row, 'excluded');
  }
}

/** The ways in which a run's calculated master is not what the twin calculates, at the grain that the twin finds. */
export function masterDifferences(
  plan: Plan,
  { tables }: RunResult,
  quotes: Quotes,
  asked: Period | undefined,
  inputDays: Period,
): string[] {
  const [{ grain, source, compare }] = plan.matchers;
  const [master, table] = [tables.get(plan.master.name), tables.get(source.name)];
  if (!plan.calculation || !master) return [];
  const { by } = plan.calculation.output;
  const rows = grain && table ? rowsOf(table, 'matcher') : [];
  for (const { cells } of rows) if (grain) cells[grain.into] = '';
  if (table) setAside(rows, table, source, undefined);
  const statement = grain && table && plainStatement(rows, table, grain, compare[0].matcher, daysOf(asked));
  const days = statement?.days;
  const period = asked ?? (days ? { from: dayOfIso(days.from), to: dayOfIso(days.to) } : inputDays);
  const grainOf = (keys: Record<string, string>, date: string): string =>
    statement?.grainOf(textOf(keys, ...(grain?.line ?? [])), date) ?? by;
  return calculationDifferences(plan, tables, { quotes, period }, [{ table: master, grainOf }]);
}
