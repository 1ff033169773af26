import { blankTexts, cellText } from '../base/tables/column.ts';
import { bigUnits, NumberBuilder } from '../base/tables/numbers.ts';
import { textColumn } from '../base/tables/text-builder.ts';
import { accountOfItem, itemOfNode } from './bill-items.ts';
import type { Controls } from './control-types.ts';
import type { Lines } from './lines.ts';
import { lastDayOf, periodOfDay } from './periods.ts';

/** One line of one issue of a bill. A bill has a hundred or so, so they are objects and not columns. */
export interface BillLine {
  node: string;
  day: number;
  cycle: string;
  /** The billing period's first day, and the line's number among the bill's lines of its chain. */
  bill: string;
  /** In cents. */
  increment: bigint;
  /** Only an adjustment has a window. The month's own line, and a routine one, post whenever they come. */
  isAdjustment: boolean;
  postingTime: number;
  age: number;
  window: number;
  account: string;
  duePeriod: number;
  origin: number;
  sourceLine: number;
}

export const billLineAt = (lines: Lines, row: number, isAdjustment = lines.seq[row] > 0): BillLine => ({
  node: cellText(lines.node, row),
  day: lines.day[row],
  cycle: cellText(lines.cycle, row),
  bill: cellText(lines.bill, row),
  increment: bigUnits(lines.increment, row),
  isAdjustment,
  postingTime: lines.postingTime[row],
  age: lines.age[row],
  window: lines.window[row],
  account: cellText(lines.account, row),
  duePeriod: lines.duePeriod[row],
  origin: lines.origin[row],
  sourceLine: lines.sourceLine[row],
});

export const chainKeyOf = ({ node, day, cycle }: Pick<BillLine, 'node' | 'day' | 'cycle'>): string =>
  JSON.stringify([node, day, cycle]);

/** The first day of the month whose bill the line is on, as `2026-11-01`. */
export const billingDateOf = ({ bill }: BillLine): string => bill.slice(0, bill.indexOf(' '));

export const isLate = ({ isAdjustment, age, window }: BillLine): boolean => isAdjustment && age > window;

/** Gives a line the account and the window that the controls have for it. */
export function underControls(line: BillLine, controls: Controls): BillLine {
  const { adjustmentMonths, cycles } = controls;
  const window =
    adjustmentMonths === null
      ? (cycles.find(({ cycle }) => cycle === line.cycle)?.windowDays ?? line.window)
      : lastDayOf(periodOfDay(line.day) + adjustmentMonths) - line.day;
  return { ...line, window, account: accountOfItem(controls, itemOfNode(line.node).item, line.cycle) };
}

/** A bill's line as its chain takes it: at a sequence, with the chain's whole amount. */
export interface PlacedLine extends BillLine {
  seq: number;
  amount: bigint;
}

export function asColumns(placed: readonly PlacedLine[]): Lines {
  type Named<Value> = { [Name in keyof PlacedLine]: PlacedLine[Name] extends Value ? Name : never }[keyof PlacedLine];
  const integers = (name: Named<number>) => Int32Array.from(placed, (line) => line[name]);
  const texts = (name: Named<string>) => textColumn(placed.map((line) => line[name]));
  const cents = (name: Named<bigint>) => {
    const builder = new NumberBuilder(placed.length, 2);
    placed.forEach((line, row) => builder.set(row, line[name]));
    return builder.finish();
  };
  return {
    id: new Int32Array(placed.length),
    node: texts('node'),
    day: integers('day'),
    cycle: texts('cycle'),
    seq: Float64Array.from(placed, ({ seq }) => seq),
    amount: cents('amount'),
    postingTime: Float64Array.from(placed, ({ postingTime }) => postingTime),
    age: integers('age'),
    window: integers('window'),
    account: texts('account'),
    duePeriod: integers('duePeriod'),
    bill: texts('bill'),
    increment: cents('increment'),
    origin: integers('origin'),
    sourceLine: integers('sourceLine'),
    fault: blankTexts(placed.length),
  };
}
