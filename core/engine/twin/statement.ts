import type { Table } from '../../base/tables/table.ts';
import { Exact } from '../../base/values/decimal.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { NO_GRAIN, type GrainPlan } from '../grain/schema.ts';
import { dateOf } from './calendar.ts';
import { isFree, settleAlone, type Row } from './rows.ts';

export interface PlainDays {
  from: string;
  to: string;
}

export interface PlainLine extends PlainDays {
  row: Row;
  line: string;
  detail: string;
  grain: string;
  hour: string;
  /** Empty unless it is on a bill. */
  through: string;
  isAdjustment: boolean;
  amount: string;
  file: number;
}

export const firstOfMonth = (date: string): string => `${date.slice(0, 7)}-01`;
const lastOfMonth = (date: string): string => dateOf(Number(date.slice(0, 4)), Number(date.slice(5, 7)) + 1, 0);

export const textOf = (cells: Row['cells'], ...fields: (string | undefined)[]): string =>
  fields.map((field) => canonicalCode(cells[field ?? ''] ?? '')).join('\n');

const has = ({ from, to }: PlainDays, date: string): boolean => from <= date && date <= to;

function daysOf(lines: readonly PlainDays[]): PlainDays {
  const dates = lines.flatMap(({ from, to }) => [from, to]).sort();
  return { from: dates[0], to: dates[dates.length - 1] };
}

function lineOf(row: Row, plan: GrainPlan, amount: string, { originOf }: Table): PlainLine {
  const { cells } = row;
  const [day, hour, start] = [cells[plan.day], textOf(cells, plan.hour), textOf(cells, plan.billedFrom)];
  const grain = hour ? 'hour' : textOf(cells, plan.covers) === 'MONTH' ? 'month' : (plan.usually ?? 'day');
  const through = start && (textOf(cells, plan.billedThrough) || lastOfMonth(start));
  const isAdjustment = start !== '' && firstOfMonth(start) !== firstOfMonth(day);
  const isMonth = grain === 'month' && !isAdjustment;
  return {
    row,
    line: textOf(cells, ...plan.line),
    detail: textOf(cells, plan.detail),
    grain,
    hour,
    from: isMonth ? start || firstOfMonth(day) : day,
    to: isMonth ? [lastOfMonth(day), through].filter(Boolean).sort()[0] : day,
    through,
    isAdjustment,
    amount: cells[amount],
    file: originOf[row.number],
  };
}

const settleAll = (lines: readonly PlainLine[], status: string): void =>
  lines.forEach(({ row }) => settleAlone(row, status));

function settleVersions(lines: readonly PlainLine[], plan: GrainPlan): void {
  const versionOf = ({ through, row }: PlainLine): string =>
    through.replaceAll('-', '') || textOf(row.cells, plan.version);
  const idOf = ({ row, line, detail, grain, from, hour, through }: PlainLine): string =>
    JSON.stringify([line, detail, grain, from, hour, through !== '', textOf(row.cells, ...(plan.parts ?? []))]);
  for (const rivals of Map.groupBy(lines.filter(versionOf), idOf).values()) {
    const versions = [...new Set(rivals.map(versionOf))];
    if (versions.length > 1 && versions.some((version) => !/^\d+(\.\d+)?$/.test(version))) continue;
    const isOlder = (one: PlainLine): boolean =>
      versions.length > 1 && versions.some((other) => new Exact(other).gt(versionOf(one)));
    settleAll(rivals.filter(isOlder), 'superseded');
    const files = [
      ...Map.groupBy(
        rivals.filter(({ row }) => isFree(row)),
        ({ file }) => file,
      ).values(),
    ];
    const figures = files.map((own) => JSON.stringify(own.map(({ amount }) => amount).sort()));
    files.forEach((own, index) => figures.indexOf(figures[index]) < index && settleAll(own, 'duplicate'));
  }
}

const RANKS = ['hour', 'hour bill', 'day', 'day bill', 'month', 'month bill'];

function settleTotals(lines: readonly PlainLine[]): void {
  const rankOf = ({ grain, through }: PlainLine): number => RANKS.indexOf(through ? `${grain} bill` : grain);
  const sum = (own: readonly PlainLine[]): Exact =>
    own.reduce((so, { amount }) => so.plus(amount || NaN), new Exact(0));
  for (const same of Map.groupBy(lines, ({ line, detail }) => `${line}\n${detail}`).values()) {
    for (let rank = 1; rank < RANKS.length; rank++) {
      const lower = same.filter((one) => rankOf(one) < rank && isFree(one.row));
      const ofRank = same.filter((one) => rankOf(one) === rank);
      for (const total of Map.groupBy(ofRank, ({ from, hour }) => `${from} ${hour}`).values()) {
        const behind = lower.filter((one) => has(total[0], one.from) && ['', one.hour].includes(total[0].hour));
        if (behind.length > 0 && sum(behind).eq(sum(total))) settleAll(total, 'duplicate');
        else settleAll(behind, 'superseded');
      }
    }
  }
}

export interface PlainStatement {
  /** Those that stand. */
  lines: PlainLine[];
  days: PlainDays | undefined;
  isMonthly(line: string, date: string): boolean;
  grainOf(line: string, date: string): string;
}

/** Settles the rows of a statement that others replace or that are left out. */
export function plainStatement(
  rows: readonly Row[],
  table: Table,
  plan: GrainPlan,
  amount: string,
  asked?: PlainDays,
): PlainStatement {
  const leavesOut: readonly string[] = plan.leaveOut ?? [];
  const all = rows
    .filter((row) => isFree(row) && row.cells[plan.day] !== '')
    .map((row) => lineOf(row, plan, amount, table));
  const own = all.filter(({ isAdjustment }) => !isAdjustment);
  const free = (lines: readonly PlainLine[]): PlainLine[] => lines.filter(({ row }) => isFree(row));
  const isAsked = ({ from, to }: PlainDays): boolean => !asked || (has(asked, from) && has(asked, to));
  if (leavesOut.includes('adjustments'))
    settleAll(
      all.filter(({ isAdjustment }) => isAdjustment),
      'excluded',
    );
  settleVersions(own, plan);
  settleAll(
    free(all).filter((one) => !isAsked(one)),
    'excluded',
  );
  settleTotals(free(own));

  const files = Array.from(Map.groupBy(own, ({ file }) => file).values(), (lines) => ({
    ...daysOf(lines),
    isBill: lines[0].through !== '',
    isMonthly: lines.every(({ grain }) => grain === 'month'),
  }));
  const bills = files.filter((file) => file.isBill && (!file.isMonthly || isAsked(file)));
  const byLine = Map.groupBy(free(own), ({ line }) => line);
  const isMonthly = (line: string, date: string): boolean =>
    (byLine.get(line) ?? []).some((one) => one.grain === 'month' && has(one, date));
  const workOut = (line: string, date: string): string => {
    const billed = bills.filter((bill) => has(bill, date));
    if (asked ? !has(asked, date) : leavesOut.includes('uncovered') && !files.some((file) => has(file, date)))
      return NO_GRAIN;
    if (leavesOut.includes('unmentioned') && !byLine.has(line) && billed.length === 0) return NO_GRAIN;
    if (isMonthly(line, date)) return 'month';
    const finer = (byLine.get(line) ?? []).filter(({ grain }) => grain !== 'month');
    const nearest = [finer.filter(({ from }) => from === date), finer].find((some) => some.length > 0);
    if (nearest) return nearest.some(({ grain }) => grain === 'day') ? 'day' : 'hour';
    return leavesOut.includes('unmentioned') && billed.some((bill) => bill.isMonthly)
      ? 'month'
      : (plan.usually ?? 'day');
  };
  const known = new Map<string, string>();
  const grainOf = (line: string, date: string): string =>
    known.get(date + line) ?? known.set(date + line, workOut(line, date)).get(date + line) ?? '';
  return { lines: free(all), days: own.length > 0 ? daysOf(own) : undefined, isMonthly, grainOf };
}
