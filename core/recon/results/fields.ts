import type { LateField } from '../../engine/formulas/fields.ts';
import { toleranceText } from '../../engine/models/plan-values.ts';
import type { Rule, Side } from '../../engine/models/plan-types.ts';
import { cellText } from '../../base/tables/column.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import { combinedValue, isBookedOut, judgeGap, lineVerdict, summedSpan, tolerancesOf, type Agreement } from './gaps.ts';
import type { Check } from './leftovers.ts';
import { spanOf, valueOf, type Opened } from './opened.ts';
import { isAbout, SIDES, type FieldPair } from './pairs.ts';

/** A cell of a stored run that a formula filled. */
export interface FormulaCell {
  run: number;
  matcher: string;
  side: Side;
  row: number;
  field: string;
}

/** One field of two rows, side by side. */
export interface FieldLine {
  name: string;
  master: string;
  matcher: string;
  isNumber: boolean;
  /** The matcher's value minus the master's, and the most that is allowed. */
  gap?: string;
  allowed?: string;
  /** Absent where nothing asks the two to agree. */
  verdict?: Agreement;
  /** For a sum of rows: how the values were got. */
  note?: string;
  formulas?: FormulaCell[];
}

export type RowPair = Record<Side, number>;

const difference = ({ master, matcher }: FieldLine): string => plain(new Exact(matcher).minus(master));

/** How the layout of a row's file works out a field. A row that was carried forward may have had another formula. */
export function lateFieldAt(
  { sides, sources, ownCount }: Opened,
  side: Side,
  field: string,
  row: number,
): LateField | undefined {
  if (row < 0 || row >= ownCount[side]) return undefined;
  const { origins, originOf } = sides[side];
  return sources[side].formulas.get(origins.at(originOf[row])?.layout ?? '')?.find((late) => late.field.name === field);
}

function formulaCells(opened: Opened, pair: FieldPair, rows: RowPair): FormulaCell[] {
  return SIDES.flatMap((side) => {
    const cell = {
      run: opened.run.summary.run,
      matcher: opened.plan.name,
      side,
      row: rows[side],
      field: pair[side] ?? '',
    };
    return lateFieldAt(opened, side, cell.field, cell.row)?.expression ? cell : [];
  });
}

function plainLine(opened: Opened, pair: FieldPair, rows: RowPair): FieldLine {
  const side = pair.master === undefined ? 'matcher' : 'master';
  const formulas = formulaCells(opened, pair, rows);
  return {
    ...(formulas.length > 0 && { formulas }),
    name: pair.name,
    master: valueOf(opened, 'master', pair.master, rows.master),
    matcher: valueOf(opened, 'matcher', pair.matcher, rows.matcher),
    isNumber: opened.sources[side].fields.get(pair[side] ?? '')?.type === 'decimal',
  };
}

function underRule(line: FieldLine, rule: Rule, holds: boolean): FieldLine {
  const verdict = holds ? 'agrees' : 'differs';
  if (line.master === '' || line.matcher === '') return { ...line, verdict };
  if (rule.kind !== 'within' && rule.kind !== 'within_days')
    return { ...line, verdict, ...(line.isNumber && !holds && { gap: difference(line) }) };
  const gap = line.isNumber ? difference(line) : String(wholeOf(line.matcher) - wholeOf(line.master));
  return { ...line, gap, allowed: rule.json.value, verdict: holds && gap !== '0' ? 'absorbed' : verdict };
}

/** An hour or a date as a number. */
const wholeOf = (text: string): number => (/^\d+$/.test(text) ? Number(text) : dayOfIso(text));

/** One row alone, or two that were never judged against each other. */
export const plainFields = (opened: Opened, rows: RowPair): FieldLine[] =>
  opened.pairs.map((pair) => plainLine(opened, pair, rows));

/** A free row against a candidate, given the rules that were tried and the checks that failed. */
export function candidateFields(
  opened: Opened,
  rows: RowPair,
  rules: readonly Rule[],
  failing: readonly Check[],
): FieldLine[] {
  return opened.pairs.map((pair) => {
    const line = plainLine(opened, pair, rows);
    const failed = failing.find(({ master, matcher }) => master === pair.master && matcher === pair.matcher);
    if (failed) return underRule(line, failed.rule, false);
    if (pair.comparison === undefined) {
      const rule = rules.find((one) => one.kind !== 'script' && isAbout(one, pair));
      return rule ? underRule(line, rule, true) : line;
    }
    const tolerance = tolerancesOf(opened)[pair.comparison](rows.master);
    const allowed = toleranceText(tolerance);
    if (line.master === '' || line.matcher === '') return { ...line, allowed, verdict: 'differs' };
    return { ...line, allowed, gap: difference(line), verdict: judgeGap(difference(line), line.master, tolerance) };
  });
}

function comparedLine(opened: Opened, index: number, plainOne: FieldLine, line: number): FieldLine {
  const { plan, result } = opened;
  const comparison = plan.compare[index];
  const summed = summedSpan(opened, line);
  const shown = {
    ...plainOne,
    allowed: toleranceText(tolerancesOf(opened)[index](result.master[spanOf(result, line)[0]])),
  };
  if (summed) {
    shown.master = combinedValue(opened, comparison, 'master', summed);
    shown.matcher = combinedValue(opened, comparison, 'matcher', summed);
    const weighted = isBookedOut(opened, comparison, summed)
      ? "bookout: net value per unit of the master's gross"
      : 'mean by';
    shown.note = comparison.weightedBy === undefined ? 'total' : `${weighted} ${comparison.weightedBy}`;
  }
  if (shown.master === '' || shown.matcher === '') return { ...shown, verdict: 'differs' };
  const judged = summed?.[0] ?? line;
  const gap = cellText(result.gaps[index], judged);
  return gap === '' ? plainOne : { ...shown, gap, verdict: lineVerdict(opened, index, judged) };
}

/** A line of a pair or a group, as it was judged. A leg stands against its master. */
export function pairedFields(opened: Opened, line: number, rows: RowPair): FieldLine[] {
  const { plan, result } = opened;
  const step = [...plan.passes, ...plan.post].at(result.pass[line] - 1);
  return opened.pairs.map((pair) => {
    const plainOne = plainLine(opened, pair, rows);
    if (pair.comparison !== undefined) return comparedLine(opened, pair.comparison, plainOne, line);
    const rule = step?.rules.find((one) => isAbout(one, pair));
    return rule ? underRule(plainOne, rule, true) : plainOne;
  });
}
