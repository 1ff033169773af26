import { spanFault } from '../formulas/data-functions.ts';
import { refuse } from '../../base/problem.ts';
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
export function periodOfInputs(given: readonly { input: InputPlan; table: Table }[]): Period | undefined {
  const periodOf = (inputs: typeof given): Period | undefined => {
    let [from, to] = [Infinity, -Infinity];
    for (const { input, table } of inputs) {
      const { first, last } = daysOf(input, table);
      for (let row = 0; row < first.length; row++) {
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
