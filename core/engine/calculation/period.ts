import { spanFault } from '../formulas/span.ts';
import { firstDayOf, lastDayOf, monthOfDay } from '../../base/values/contract.ts';
import { dayNumber } from '../../base/values/days.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { BLANK } from '../../base/tables/column.ts';
import { integersOf, type Table } from '../../base/tables/table.ts';
import type { InputPlan } from './plan-types.ts';

/** Day numbers, both included. */
export interface Period {
  from: number;
  to: number;
}

/** Each row's first and last day. Either may be `BLANK` in an invalid row. */
export function daysOf(input: InputPlan, table: Table): { first: Int32Array; last: Int32Array } {
  return { first: integersOf(table, input.day), last: integersOf(table, input.lastDay ?? input.day) };
}

/** The days that a row may be about. What cannot be read of them is left open, so that its gap is never too small. */
export function spanOf(first: number, last: number, period: Period): Period {
  if (first === BLANK || last === BLANK)
    return { from: first === BLANK ? period.from : first, to: last === BLANK ? period.to : last };
  return { from: Math.min(first, last), to: Math.max(first, last) };
}

/** From the first to the last day of the inputs that set the period, or of all if those have no rows. */
export function periodOfInputs(
  given: readonly { input: InputPlan; table: Table; rows?: Int32Array }[],
): Period | undefined {
  const periodOf = (inputs: typeof given): Period | undefined => {
    let [from, to] = [Infinity, -Infinity];
    for (const { input, table, rows } of inputs) {
      const { first, last } = daysOf(input, table);
      for (let at = 0; at < (rows ?? first).length; at++) {
        const row = rows ? rows[at] : at;
        const start = first[row] === BLANK ? last[row] : first[row];
        if (start === BLANK) continue;
        const end = last[row] === start || spanFault(start, last[row]) ? start : last[row];
        if (start < from) from = start;
        if (end > to) to = end;
      }
    }
    return from <= to ? { from, to } : undefined;
  };
  return periodOf(given.filter(({ input }) => input.setsPeriod)) ?? periodOf(given);
}

export function checkPeriod({ from, to }: Period): void {
  const fault = spanFault(from, to);
  if (!fault) return;
  refuse({
    code: 'calculation.period',
    cause: `The period cannot be calculated: ${fault}.`,
    remedy: 'Look for a mistyped year in the files, or name the period.',
  });
}

function periodOfPart(text: string): Period | undefined {
  const [, year, month, dayOfMonth] = /^(\d{4})-(\d\d)(?:-(\d\d))?$/.exec(text.trim()) ?? [];
  const day = dayNumber(Number(year), Number(month), Number(dayOfMonth ?? 1));
  if (day === undefined) return undefined;
  return dayOfMonth ? { from: day, to: day } : { from: firstDayOf(monthOfDay(day)), to: lastDayOf(monthOfDay(day)) };
}

/** A month, a day, or two of those joined by `..`. */
export function periodOfText(text: string | undefined): Period | undefined {
  if (text === undefined) return undefined;
  const parts = text.split('..').map(periodOfPart);
  const [first, last] = [parts[0], parts.at(-1)];
  if (first && last && parts.length <= 2 && first.from <= last.to) return { from: first.from, to: last.to };
  refuse({
    code: 'calculation.period',
    cause: `${quoted(text)} is not a period.`,
    remedy: 'Give a month as 2026-11, a day as 2026-11-17, or a first and a last as 2026-11-01..2026-11-15.',
  });
}
