import type { MatcherPlan, Pass, PostRule } from '../models/plan-types.ts';
import type { NumberColumn } from '../../base/tables/column.ts';
import type { ComparedField } from './compared-field.ts';
import { EqualityCheck } from './equality-check.ts';
import { DIFFERS, HAS_BLANK, type LineCheck } from './line-check.ts';
import { endOfGroup, rowsOn, type Lines } from './lines.ts';
import { NumberCheck } from './number-check.ts';
import { FIRST_BREAK, MISSING_VALUE, RECONCILED } from './result.ts';
import type { Sides } from './sides.ts';

/** The post-rule that a step is, if it is one. */
export type PostRuleOf = (step: number) => PostRule | undefined;

/** Whether a pass's groups are compared by each side's totals. */
export const addsUpRows = ({ whenSeveral }: Pass): boolean => whenSeveral === 'sum' || whenSeveral === 'subset';

/** Gives every pair and group its verdict, in place, and returns each comparison's gaps. `fields` are the decimal ones. */
export function compareLines(
  lines: Lines,
  fields: readonly ComparedField[],
  postRuleOf: PostRuleOf,
  { passes, compare }: MatcherPlan,
  sides: Sides,
): NumberColumn[] {
  const { lineCount, master, matcher, group, status, step, reasons } = lines;
  const isSum = [false, ...passes.map(addsUpRows)];
  const hasSums = isSum.includes(true);
  const weightOf = ({ comparison }: ComparedField): ComparedField | undefined =>
    hasSums ? fields.find((other) => other.comparison.name === comparison.weightedBy) : undefined;
  const checks = compare.map((comparison): LineCheck => {
    const field = fields.find((one) => one.comparison === comparison);
    return field ? new NumberCheck(field, weightOf(field), lineCount) : new EqualityCheck(comparison, sides, lineCount);
  });
  const blankReasons = compare.map(({ name }) => reasons.builder.codeOf(`${name} is blank`));
  const breakReasons = new Map<string, number>();
  const breakReason = (check: LineCheck, row: number): number => {
    const reason = check.whyItDiffers(row);
    const code = breakReasons.get(reason) ?? reasons.builder.codeOf(reason);
    breakReasons.set(reason, code);
    return code;
  };

  for (let start = 0, end = 0; checks.length > 0 && start < lineCount; start = end) {
    end = endOfGroup(group, start);
    if (status[start] !== RECONCILED) continue;
    const rule = postRuleOf(step[start]);
    let blank = -1;
    let broken = -1;
    for (let index = checks.length - 1; index >= 0; index--) {
      const check = checks[index];
      const isPlainPair =
        end === start + 1 && !rule && !(isSum[step[start]] && check.isWeightless(start, master[start], matcher[start]));
      const verdict = isPlainPair
        ? check.pair(start, master[start], matcher[start])
        : check.group(start, rowsOn(master, start, end), rowsOn(matcher, start, end), rule);
      if (verdict === HAS_BLANK) blank = index;
      if (verdict === DIFFERS) broken = index;
    }
    if (blank < 0 && broken < 0) continue;
    status.fill(blank >= 0 ? MISSING_VALUE : FIRST_BREAK + broken, start, end);
    reasons.codes.fill(blank >= 0 ? blankReasons[blank] : breakReason(checks[broken], master[start]), start, end);
  }
  return checks.map((check) => check.finish());
}
