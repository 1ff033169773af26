import type { LateField } from '../../engine/formulas/fields.ts';
import { toleranceText } from '../../engine/models/plan-values.ts';
import type { Comparison, Rule, Side } from '../../engine/models/plan-types.ts';
import { cellText } from '../../base/tables/column.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import {
  combinedValue,
  distinctValues,
  isBookedOut,
  judgeGap,
  lineVerdict,
  summedSpan,
  tolerancesOf,
  type Agreement,
} from './gaps.ts';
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

/** The line of a comparison that has nothing to subtract: one that is skipped, or is not of decimals. */
export function withoutGap(line: FieldLine, { how, skipBlank }: Comparison): FieldLine | undefined {
  if (skipBlank && line.matcher === '') return line;
  if (how !== 'equal') return undefined;
  return { ...line, verdict: line.master !== '' && line.master === line.matcher ? 'agrees' : 'differs' };
}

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
    const gapless = withoutGap(line, opened.plan.compare[pair.comparison]);
    if (gapless) return gapless;
    const tolerance = tolerancesOf(opened)[pair.comparison](rows.master);
    const allowed = toleranceText(tolerance);
    if (line.master === '' || line.matcher === '') return { ...line, allowed, verdict: 'differs' };
    return { ...line, allowed, gap: difference(line), verdict: judgeGap(difference(line), line.master, tolerance) };
  });
}

const MOST_VALUES_LISTED = 5;

/** A group's line for a comparison that every row must pass, with each side's different values. */
function everyRowLine(opened: Opened, index: number, shown: FieldLine, span: [number, number]): FieldLine {
  const comparison = opened.plan.compare[index];
  const [ours, all] = SIDES.map((side) => distinctValues(opened, comparison, side, span));
  const theirs = comparison.skipBlank ? all.filter(Boolean) : all;
  const [master, matcher] = [ours, theirs].map((values) =>
    values.length > 1
      ? values
          .map((value) => value || 'blank')
          .toSpliced(MOST_VALUES_LISTED, Infinity, ...(values.length > MOST_VALUES_LISTED ? ['…'] : []))
          .join('; ')
      : values.join(''),
  );
  const isNumber = shown.isNumber && ours.length < 2 && theirs.length < 2;
  const line = { name: shown.name, master, matcher, isNumber, note: 'every row' };
  if (theirs.length === 0) return line;
  const values = new Set([...ours, ...theirs]);
  if (values.has('') || comparison.how === 'equal')
    return { ...line, verdict: values.has('') || values.size > 1 ? 'differs' : 'agrees' };
  const gap = cellText(opened.result.gaps[index], span[0]);
  return { ...line, allowed: shown.allowed, gap, verdict: lineVerdict(opened, index, span[0]) };
}

function comparedLine(opened: Opened, index: number, plainOne: FieldLine, line: number): FieldLine {
  const { plan, result } = opened;
  const comparison = plan.compare[index];
  const summed = summedSpan(opened, line);
  const shown = {
    ...plainOne,
    allowed: toleranceText(tolerancesOf(opened)[index](result.master[spanOf(result, line)[0]])),
  };
  if (summed && comparison.how) return everyRowLine(opened, index, shown, summed);
  if (summed) {
    shown.master = combinedValue(opened, comparison, 'master', summed);
    shown.matcher = combinedValue(opened, comparison, 'matcher', summed);
    const weighted = isBookedOut(opened, comparison, summed)
      ? "bookout: net value per unit of the master's gross"
      : 'mean by';
    shown.note = comparison.weightedBy === undefined ? 'total' : `${weighted} ${comparison.weightedBy}`;
  }
  const gapless = withoutGap({ ...shown, allowed: undefined }, comparison);
  if (gapless) return gapless;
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
