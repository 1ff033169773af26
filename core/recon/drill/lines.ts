import { oncePer } from '../../base/once.ts';
import { cellText } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { Fraction, ZERO } from '../../base/values/fraction.ts';
import { filledWith } from '../../engine/calculation/master.ts';
import type { Calculation } from '../../engine/calculation/plan-types.ts';
import type { Fill } from '../../engine/calculation/schema.ts';
import { monthStart } from '../../engine/grain/lines.ts';
import { GRAINS, type Grain } from '../../engine/grain/schema.ts';
import { isException, RECONCILED } from '../../engine/matching/result.ts';
import type { Suspicion } from '../causes/suspicion.ts';
import { spanOf, valueOf, type Opened } from '../results/opened.ts';

/** Where a calculated row is: its line, and its hour, day or month. */
export interface DrillPlace {
  line: Record<string, string>;
  grain: Grain;
  /** The first day of its month. */
  month: string;
  /** For a month, its first day. */
  day: string;
  /** 0 unless the grain is the hour. */
  hour: number;
}

/** `by` is the grain of a row that does not say its own. Undefined if the master has no field for the time. */
export function placeOfRow(calculation: Calculation, master: Table, row: number, by: Grain): DrillPlace | undefined {
  const textOf = (field?: string): string => (field === undefined ? '' : cellText(columnOf(master, field), row));
  const filled = (fill: Fill): string => textOf(filledWith(calculation, fill));
  const [day, hour, own] = [filled('day') || filled('month'), Number(filled('hour')), filled('grain')];
  if (day === '') return undefined;
  // Rows that are compared with nothing are added up by month.
  const said = own === '' ? by : (GRAINS.find((grain) => grain === own) ?? 'month');
  return {
    line: Object.fromEntries(calculation.keys.map((key) => [key, textOf(key)])),
    grain: hour > 0 ? 'hour' : said === 'hour' ? 'day' : said,
    month: isoDate(monthStart(dayOfIso(day))),
    day,
    hour,
  };
}

/** The calculated row behind a line of a run's results, if there is one. */
export function placeOfLine({ run, result, sides, ownCount }: Opened, line: number): DrillPlace | undefined {
  const { calculation } = run.plan;
  if (!calculation || line >= result.lineCount) return undefined;
  const rows = [result.master[line], ...result.master.subarray(...spanOf(result, line))];
  const row = rows.find((one) => one >= 0 && one < ownCount.master);
  return row === undefined ? undefined : placeOfRow(calculation, sides.master, row, calculation.output.by);
}

/** What a run found of a break's cause. It has a day and an hour if it names them. */
export interface LineCause {
  name: string | null;
  evidence: string;
  marked?: { day: string; hour: number; node?: string };
}

export function causeOfLine({ result }: Opened, line: number): LineCause | undefined {
  const text = result.causes && cellText(result.causes, spanOf(result, line)[0]);
  if (!text) return undefined;
  const { cause: name, evidence, finding } = JSON.parse(text) as Suspicion;
  const { operatingDay: day, hourEnding: hour, node } = finding ?? {};
  if (typeof day !== 'string' || typeof hour !== 'number') return { name, evidence };
  return { name, evidence, marked: { day, hour, node: node?.toString() } };
}

/** What the other side has for one calculated row. */
export interface TheirFigure extends DrillPlace {
  /** Undefined if one of its amounts is blank. With no line at all, it is zero. */
  amount: Fraction | undefined;
  /** What it was compared with. */
  ours: Fraction | undefined;
}

export const lineKey = (line: DrillPlace['line']): string => JSON.stringify(Object.entries(line).sort());

/** By line. A figure that is held against several of our rows together belongs to none of them. */
export const theirFigures = oncePer((opened: Opened): Map<string, TheirFigure[]> => {
  const { result, plan, run } = opened;
  const amountField = run.plan.calculation && filledWith(run.plan.calculation, 'amount');
  const field = plan.compare.find(({ master }) => master === amountField)?.matcher;
  const figures: TheirFigure[] = [];
  for (let line = 0; field !== undefined && line < result.lineCount; line = spanOf(result, line)[1]) {
    const status = result.status[line];
    const rowsOf = (side: Int32Array): number[] =>
      [...new Set(side.subarray(...spanOf(result, line)))].filter((row) => row >= 0);
    const isCompared = (status === RECONCILED || isException(status)) && rowsOf(result.master).length === 1;
    const place = isCompared && placeOfLine(opened, line);
    if (!place) continue;
    const texts = rowsOf(result.matcher).map((row) => valueOf(opened, 'matcher', field, row));
    const amount = texts.includes('') ? undefined : texts.reduce((sum, text) => sum.plus(Fraction.ofText(text)), ZERO);
    const ours = valueOf(opened, 'master', amountField, rowsOf(result.master)[0]);
    figures.push({ ...place, amount, ours: ours === '' ? undefined : Fraction.ofText(ours) });
  }
  return Map.groupBy(figures, ({ line }) => lineKey(line));
});
