import type { PreRule } from '../../models/plan-types.ts';
import { hostOf, type ScriptHost } from '../conditions.ts';
import { fitsFilter } from '../filters.ts';
import type { Groups } from '../groups.ts';
import { EXCLUDED } from '../result.ts';
import type { Rows, Sides } from '../sides.ts';

const SCRIPT_BATCH = 4096;

/** Excludes the rows that a pre-rule drops, and gives the rest. */
export function prePass(rule: PreRule, free: Rows, groups: Groups, sides: Sides, host?: ScriptHost): Rows {
  for (const [side, rows] of [
    ['master', free.masters],
    ['matcher', free.matchers],
  ] as const) {
    if (rule.kind === 'filter' && rule.side === side) {
      const fits = fitsFilter(sides[side], rule.filter);
      sides.own(side, rows).forEach((own, index) => fits(own) || groups.start(rows[index], EXCLUDED));
    }
    if (rule.kind !== 'script' || rule[side].length === 0) continue;
    const { scripts, callFor } = hostOf(host);
    const use = callFor(rule);
    for (let start = 0; start < rows.length; start += SCRIPT_BATCH) {
      const batch = Array.from(rows.subarray(start, start + SCRIPT_BATCH));
      const keeps = scripts.pre(
        use,
        side,
        batch.map((row) => sides.texts(row, rule[side])),
      );
      batch.forEach((row, index) => keeps[index] || groups.start(row, EXCLUDED));
    }
  }
  return groups.stillFree(free);
}
