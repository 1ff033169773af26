import { BLANK, cellText, isBlank, type TextColumn } from '../../../base/tables/column.ts';
import { columnOf, integersOf, textsOf, type Table } from '../../../base/tables/table.ts';
import { textColumn } from '../../../base/tables/text-builder.ts';
import type { Period } from '../../calculation/period.ts';
import { EXCLUDED } from '../result.ts';
import type { MatcherPlan, Side } from '../../models/plan-types.ts';
import { monthStart, textReader } from '../../grain/lines.ts';
import { LEFT_OUT, NO_GRAIN, REST, type GrainPlan } from '../../grain/schema.ts';
import { Statement } from './statement.ts';

export interface AlignedSide {
  table: Table;
  /** Each row's status if it is set aside, and else 0. */
  aside: Uint8Array;
  reasons?: Map<number, string>;
}

export interface Alignment {
  matcher: MatcherPlan;
  grain: GrainPlan;
  /** The master's rows were calculated at their grain, and say which it is. */
  isCalculated: boolean;
  asked?: Period;
}

const withGrains = (table: Table, { into }: GrainPlan, grains: TextColumn): Table => ({
  ...table,
  columns: new Map(table.columns).set(into, grains),
});

/** Plain daily rows need no look at each line, which counts in a million. */
function isPlainDaily(table: Table, { grain, isCalculated, asked }: Alignment): boolean {
  const { hour, version, billedFrom, covers, detail, leaveOut = [], usually = 'day' } = grain;
  if (isCalculated || asked || detail || leaveOut.length > 0 || usually !== 'day') return false;
  return [hour, version, billedFrom, covers].every((field) => {
    const column = field === undefined ? undefined : columnOf(table, field);
    return !column || table.lines.every((_, row) => isBlank(column, row));
  });
}

function allDaily({ table, aside }: AlignedSide, grain: GrainPlan): AlignedSide {
  const grains = { ...textColumn(['day']), codes: new Int32Array(table.rowCount).fill(1) };
  return { table: withGrains(table, grain, grains), aside };
}

/** Gives each row of both sides the grain at which it is compared, and sets aside those that are not compared. */
export function align(
  { master, matcher: other }: Record<Side, AlignedSide>,
  alignment: Alignment,
): Record<Side, AlignedSide> & { warnings: string[] } {
  const { matcher, grain, isCalculated, asked } = alignment;
  if (isPlainDaily(other.table, alignment))
    return { master: allDaily(master, grain), matcher: allDaily(other, grain), warnings: [] };
  const [amount] = matcher.compare;
  const statement = new Statement(other.table, other.aside, grain, amount.matcher, asked);
  const { table } = master;
  const [aside, reasons] = [master.aside.slice(), new Map<number, string>()];
  const [lineOf, detailOf] = [textReader(table, grain.line), textReader(table, [grain.detail])];
  const [days, amounts] = [integersOf(table, grain.day), columnOf(table, amount.master)];
  const hours = grain.hour === undefined ? undefined : integersOf(table, grain.hour);
  const keyOf = (line: string, at: string, day: number, hour: number, detail: string): string =>
    [line, at, at === 'month' ? monthStart(day) : day, at === 'hour' ? hour : 0, detail].join('\n');

  const ourLines = new Set(Array.from(days, (_, row) => lineOf(row)));
  const theirs = Array.from(statement.aside, (status): string => (status === EXCLUDED ? NO_GRAIN : 'day'));
  const stated = new Set<string>();
  for (const one of statement.lines) {
    const at = statement.grainOfLine(one);
    theirs[one.row] = at + (grain.detail && one.detail === '' ? REST : '');
    stated.add(keyOf(one.line, at, one.from, one.hour, one.detail));
    if (ourLines.has(one.line) || !statement.leavesOut('uncalculated')) continue;
    [statement.aside[one.row], theirs[one.row]] = [EXCLUDED, NO_GRAIN];
    statement.reasons.set(one.row, LEFT_OUT.uncalculated);
  }

  const given = textsOf(table, grain.into);
  const ours = Array.from(days, (day, row): string => {
    if (aside[row] !== 0 || day === BLANK) return 'day';
    const line = lineOf(row);
    const at = isCalculated ? cellText(given, row).replace(REST, '') : statement.grainOf(line, day);
    const leaveOut = (reason: string): void => void ((aside[row] = EXCLUDED), reasons.set(row, reason));
    if (at === NO_GRAIN) {
      const ofLine = statement.mentions(line) ? LEFT_OUT.uncovered : LEFT_OUT.unmentioned;
      leaveOut(isCalculated ? ofLine : (statement.whyLeftOut(line, day) ?? ofLine));
      return at;
    }
    const isStated = (detail: string): boolean => stated.has(keyOf(line, at, day, hours?.[row] ?? 0, detail));
    const isRest = grain.detail && (detailOf(row) === '' || !isStated(detailOf(row))) && isStated('');
    if (isRest) return at + REST;
    if (statement.leavesOut('zeros') && cellText(amounts, row) === '0' && !isStated(detailOf(row)))
      leaveOut(LEFT_OUT.zeros);
    return at;
  });
  return {
    master: { table: withGrains(table, grain, textColumn(ours)), aside, reasons },
    matcher: {
      table: withGrains(other.table, grain, textColumn(theirs)),
      aside: statement.aside,
      reasons: statement.reasons,
    },
    warnings: statement.warnings,
  };
}
