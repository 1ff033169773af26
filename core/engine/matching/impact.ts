import type { NumberColumn } from '../../base/tables/column.ts';
import { NumberBuilder } from '../../base/tables/numbers.ts';
import { divideRounded, MAX_UNITS, POWERS_OF_TEN } from '../../base/values/units.ts';
import { hasBlank } from './number-check.ts';
import type { PostRuleOf } from './compare.ts';
import type { ComparedField } from './compared-field.ts';
import { endOfGroup, rowsOn, type Lines } from './lines.ts';
import { isException, PARTIAL, RECONCILED } from './result.ts';

/** A lone row's or a pair's dollars in cents, or NaN where a blank or the size of a double calls for the exact path. */
function quickCents(
  factors: readonly ComparedField[],
  scale: number,
  line: number,
  hasMaster: boolean,
  hasMatcher: boolean,
): number {
  let ours = Number(hasMaster);
  let theirs = Number(hasMatcher);
  for (const { byLine } of factors) {
    if (!byLine) return NaN;
    if (hasMaster) ours *= byLine.master[line];
    if (hasMatcher) theirs *= byLine.matcher[line];
    if (Math.abs(ours) > MAX_UNITS || Math.abs(theirs) > MAX_UNITS) return NaN;
  }
  const gap = theirs - ours;
  if (gap === 0) return 0;
  if (scale <= 2) return gap * POWERS_OF_TEN[2 - scale];
  const cent = POWERS_OF_TEN[scale - 2];
  const rest = Math.abs(gap) % cent;
  return Math.sign(gap) * ((Math.abs(gap) - rest) / cent + Number(2 * rest >= cent)) + 0;
}

/** Each result's dollars: the matcher's value minus the master's, with a missing side as zero. */
export function impactOf(lines: Lines, factors: readonly ComparedField[], postRuleOf: PostRuleOf): NumberColumn {
  const { lineCount, master, matcher, group, status, step } = lines;
  const scale = factors.reduce((sum, factor) => sum + factor.scale, 0);
  const cents = new NumberBuilder(lineCount, 2);
  const product = (units: (factor: ComparedField) => bigint): bigint =>
    factors.reduce((so, factor) => so * units(factor), 1n);
  const total = (side: 'master' | 'matcher', rows: readonly number[]): bigint =>
    rows.reduce((sum, row) => sum + product((factor) => factor.units(side, row)), 0n);

  const exactGap = (start: number, end: number): bigint | undefined => {
    const masters = rowsOn(master, start, end);
    // Candidates are not the master's counterparts, so a partial row stands unconfirmed in full.
    const matchers = status[start] === PARTIAL ? [] : rowsOn(matcher, start, end);
    if (factors.some((factor) => hasBlank(factor, masters, matchers))) return undefined;
    const rule = postRuleOf(step[start]);
    if (!rule) return total('matcher', matchers) - total('master', masters);
    // Each leg stands against the master's terms, for the leg's own share of whatever was added up.
    const shared = factors.filter((factor) => factor.isAddedUp(rule, masters[0], matchers));
    const ours = (leg: number): bigint =>
      product((factor) =>
        shared.includes(factor) ? factor.units('matcher', leg) : factor.units('master', masters[0]),
      );
    return total('matcher', matchers) - matchers.reduce((sum, leg) => sum + ours(leg), 0n);
  };

  for (let start = 0, end = 0; start < lineCount; start = end) {
    end = endOfGroup(group, start);
    if (status[start] !== RECONCILED && !isException(status[start])) continue;
    const isSimple = end === start + 1 && !postRuleOf(step[start]);
    const quick = isSimple
      ? quickCents(factors, scale, start, master[start] >= 0, matcher[start] >= 0 && status[start] !== PARTIAL)
      : NaN;
    if (Math.abs(quick) <= MAX_UNITS) {
      cents.set(start, quick);
      continue;
    }
    const gap = exactGap(start, end);
    if (gap !== undefined) cents.set(start, divideRounded(gap * 100n, 10n ** BigInt(scale)));
  }
  return cents.finish();
}
