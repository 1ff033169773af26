import { BLANK, cellText } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { columnOf, integersOf, numbersOf, type Table } from '../../base/tables/table.ts';
import { firstDayOf, lastDayOf, monthOfDay } from '../../base/values/contract.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Grain, GrainPlan } from './schema.ts';

export const monthStart = (day: number): number => firstDayOf(monthOfDay(day));
export const monthEnd = (day: number): number => lastDayOf(monthOfDay(day));

/** Gives some fields of a row as one text. */
export function textReader(table: Table, fields: readonly (string | undefined)[]): (row: number) => string {
  const columns = fields.flatMap((field) => (field === undefined ? [] : [columnOf(table, field)]));
  return (row) => columns.map((column) => canonicalCode(cellText(column, row))).join('\n');
}

/** A row of the statement that was not set aside as it was read. */
export interface StatementLine {
  row: number;
  line: string;
  detail: string;
  part: string;
  grain: Grain;
  /** The first and last day that it covers. */
  from: number;
  to: number;
  /** 0 unless the grain is the hour. */
  hour: number;
  /** On a bill, the last day billed. */
  billedThrough: number | undefined;
  isAdjustment: boolean;
  version: string;
  /** In the units of the amount's column; undefined for a blank. */
  amount: bigint | undefined;
  origin: number;
}

export function statementLines(table: Table, aside: Uint8Array, plan: GrainPlan, amount: string): StatementLine[] {
  const numbers = (field?: string): ((row: number) => number | undefined) => {
    const values = field === undefined ? undefined : integersOf(table, field);
    return (row) => (values && values[row] !== BLANK ? values[row] : undefined);
  };
  const [dayOf, hourOf, firstOf, lastOf] = [plan.day, plan.hour, plan.billedFrom, plan.billedThrough].map(numbers);
  const fields = [plan.line, [plan.detail], plan.parts ?? [], [plan.covers], [plan.version], [amount]];
  const [lineOf, detailOf, partOf, coversOf, versionOf, amountOf] = fields.map((names) => textReader(table, names));
  const amounts = numbersOf(table, amount);
  const lines: StatementLine[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    const [day, hour = 0, billedFrom] = [dayOf(row), hourOf(row), firstOf(row)];
    if (aside[row] !== 0 || day === undefined) continue;
    const grain = hour > 0 ? 'hour' : coversOf(row) === 'MONTH' ? 'month' : (plan.usually ?? 'day');
    const billedThrough = billedFrom === undefined ? undefined : (lastOf(row) ?? monthEnd(billedFrom));
    const isAdjustment = billedFrom !== undefined && monthStart(billedFrom) !== monthStart(day);
    const [from, to] =
      grain !== 'month' || isAdjustment
        ? [day, day]
        : [billedFrom ?? monthStart(day), Math.min(monthEnd(day), billedThrough ?? Infinity)];
    lines.push({
      row,
      line: lineOf(row),
      detail: detailOf(row),
      part: partOf(row),
      grain,
      from,
      to,
      hour,
      billedThrough,
      isAdjustment,
      version: versionOf(row),
      amount: amountOf(row) === '' ? undefined : bigUnits(amounts, row),
      origin: table.originOf[row],
    });
  }
  return lines;
}
