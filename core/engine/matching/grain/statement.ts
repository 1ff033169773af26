import { counted } from '../../../base/problem.ts';
import { originName, type Table } from '../../../base/tables/table.ts';
import type { Period } from '../../calculation/period.ts';
import { EXCLUDED } from '../result.ts';
import { monthEnd, monthStart, statementLines, type StatementLine } from '../../grain/lines.ts';
import { settleTotals, settleVersions, type SetAside } from './overlaps.ts';
import { LEFT_OUT, NO_GRAIN, type Grain, type GrainPlan, type LeftOutKind } from '../../grain/schema.ts';

export const OUTSIDE_PERIOD = 'is not within the period that was asked for';

const spanOf = (spans: readonly Period[]): Period =>
  spans.reduce((all, { from, to }) => ({ from: Math.min(all.from, from), to: Math.max(all.to, to) }), {
    from: Infinity,
    to: -Infinity,
  });

const holds = ({ from, to }: Period, day: number): boolean => from <= day && day <= to;

/** The lines of a statement that stand, and from them the grain at which each of our figures is compared. */
export class Statement {
  /** Each row's status if it is set aside, and else 0. */
  readonly aside: Uint8Array;
  readonly reasons = new Map<number, string>();
  readonly warnings: string[] = [];
  readonly lines: StatementLine[];
  /** The first to the last day of its files; undefined if they have no line. */
  readonly days: Period | undefined;
  readonly #plan: GrainPlan;
  readonly #asked: Period | undefined;
  readonly #fileSpans: Period[];
  readonly #billedSpans: (Period & { isMonthly: boolean })[];
  /** The days that each line's monthly rows cover, and the grain of its other rows, by day and in general. */
  readonly #months = new Map<string, Period[]>();
  readonly #finer = new Map<string, Grain>();

  constructor(table: Table, aside: Uint8Array, plan: GrainPlan, amount: string, asked?: Period) {
    [this.aside, this.#plan, this.#asked] = [aside.slice(), plan, asked];
    const setAside: SetAside = (lines, status, reason) => {
      for (const { row } of lines) {
        this.aside[row] = status;
        this.reasons.set(row, reason);
      }
    };
    const all = statementLines(table, aside, plan, amount);
    const standing = (): StatementLine[] => all.filter(({ row }) => this.aside[row] === 0);
    const own = all.filter(({ isAdjustment }) => !isAdjustment);
    const files = [...Map.groupBy(own, ({ origin }) => origin).values()];
    this.#fileSpans = files.map(spanOf);
    this.days = own.length > 0 ? spanOf(own) : undefined;

    const adjustments = all.filter(({ isAdjustment }) => isAdjustment);
    if (this.leavesOut('adjustments')) setAside(adjustments, EXCLUDED, LEFT_OUT.adjustments);
    const unsettled = settleVersions(standing(), setAside);
    const outside = standing().filter(({ from, to }) => asked && !(holds(asked, from) && holds(asked, to)));
    setAside(outside, EXCLUDED, OUTSIDE_PERIOD);
    settleTotals(standing(), setAside);
    this.lines = standing();
    // A bill that the period cuts through says nothing of the period.
    this.#billedSpans = files
      .filter((lines) => lines[0].billedThrough !== undefined)
      .map((lines) => ({ ...spanOf(lines), isMonthly: lines.every(({ grain }) => grain === 'month') }))
      .filter(({ from, to, isMonthly }) => !asked || !isMonthly || (holds(asked, from) && holds(asked, to)));

    for (const { line, grain, from, to, isAdjustment } of this.lines) {
      if (isAdjustment) continue;
      if (grain === 'month')
        this.#months.set(line, [
          ...(this.#months.get(line) ?? []).filter((one) => one.from !== from || one.to !== to),
          { from, to },
        ]);
      else
        for (const key of [line, `${line}\n@${from}`]) if (this.#finer.get(key) !== 'day') this.#finer.set(key, grain);
    }
    if (unsettled.length === 0) return;
    const [{ row }] = unsettled;
    this.warnings.push(
      `${counted(unsettled.length, 'line is', 'lines are')} given more than once with no version to choose by, and all count. The first is at ${originName(table.origins[table.originOf[row]])}:${table.lines[row]}. Leave a file out if another replaces it.`,
    );
  }

  get finest(): Grain {
    if (this.lines.some(({ grain }) => grain === 'hour')) return 'hour';
    const isWhole = ({ from, to }: Period): boolean => from === monthStart(from) && to === monthEnd(to);
    const isMonthly = this.#plan.usually === 'month' && this.lines.every(({ grain }) => grain === 'month');
    return isMonthly && [...this.lines, ...this.#fileSpans].every(isWhole) ? 'month' : 'day';
  }

  leavesOut(kind: LeftOutKind): boolean {
    return this.#plan.leaveOut?.includes(kind) ?? false;
  }

  /** Why our figure for a line and day is compared with nothing, if it is. */
  whyLeftOut(line: string, day: number): string | undefined {
    if (this.#asked && !holds(this.#asked, day)) return OUTSIDE_PERIOD;
    const isCovered = this.#asked !== undefined || this.#fileSpans.some((span) => holds(span, day));
    if (!isCovered && this.leavesOut('uncovered')) return LEFT_OUT.uncovered;
    const isDue = this.mentions(line) || this.#billedSpans.some((span) => holds(span, day));
    return !isDue && this.leavesOut('unmentioned') ? LEFT_OUT.unmentioned : undefined;
  }

  mentions(line: string): boolean {
    return this.#months.has(line) || this.#finer.has(line);
  }

  grainOf(line: string, day: number): Grain | typeof NO_GRAIN {
    if (this.whyLeftOut(line, day)) return NO_GRAIN;
    if (this.#isMonthly(line, day)) return 'month';
    const finer = this.#finer.get(`${line}\n@${day}`) ?? this.#finer.get(line);
    // What a monthly bill leaves out is one missing line, and not one for each day.
    const isBilled = this.#billedSpans.some((span) => span.isMonthly && holds(span, day));
    if (finer) return finer;
    return isBilled && this.leavesOut('unmentioned') ? 'month' : (this.#plan.usually ?? 'day');
  }

  /** An adjustment joins its month's own line, if that is given. Alone it is compared with the month's first day. */
  grainOfLine({ line, grain, from, isAdjustment }: StatementLine): Grain {
    return !isAdjustment ? grain : this.#isMonthly(line, monthStart(from)) ? 'month' : 'day';
  }

  #isMonthly(line: string, day: number): boolean {
    return this.#months.get(line)?.some((span) => holds(span, day)) ?? false;
  }
}
