import type { PreRule } from '../models/plan-types.ts';
import { keyedPass, pairPass, partialPass, reviewPass, rowsInDoubt, type StoredPartner } from './passes.ts';
import { postPass } from './post.ts';
import { fits, settleAlone, stillFree, type Pool, type Row } from './rows.ts';
import { scriptUse, valuesOf, type Setting } from './rules.ts';
import { subsetPass, type StoredSets } from './subset.ts';

/** The choices of the stored result that the twin checks, and does not make again. */
export interface StoredChoices extends StoredSets {
  partnerOf: StoredPartner;
}

function exclude(rule: PreRule, { masters, matchers }: Pool, setting: Setting): void {
  for (const [side, rows] of [
    ['master', masters],
    ['matcher', matchers],
  ] as const) {
    if (rule.kind === 'filter' ? rule.side !== side : rule[side].length === 0) continue;
    const keeps =
      rule.kind === 'filter'
        ? rows.map((row) => fits(row, rule.filter))
        : setting.scripts.pre(
            scriptUse(rule, setting),
            side,
            rows.map((row) => valuesOf(row, rule)),
          );
    rows.forEach((row, index) => keeps[index] || settleAlone(row, 'excluded'));
  }
}

/** In a round with carried rows, a subset pass looks at all the rows that are `waiting`. */
function runSteps(pool: Pool, stored: StoredChoices, setting: Setting, waiting?: Pool): void {
  const isLate = waiting !== undefined;
  for (const pass of setting.matcher.passes) {
    if (pass.subset) subsetPass(pass, pass.subset, stillFree(waiting ?? pool), stored, setting, isLate);
    else if (pass.whenSeveral === 'review') reviewPass(pass, stillFree(pool), setting);
    else if (pass.whenSeveral === 'pair') pairPass(pass, stillFree(pool), stored.partnerOf, setting);
    else keyedPass(pass, stillFree(pool), isLate);
  }
  for (const rule of setting.matcher.post) postPass(rule, stillFree(pool), setting);
}

/** Gives each of today's free rows its result. Returns the rows that do not count as unmatched even if `partial`. */
export function replay(today: Pool, carried: Pool, stored: StoredChoices, setting: Setting): Set<Row> {
  const { pre, passes } = setting.matcher;
  for (const rule of pre) exclude(rule, stillFree(today), setting);
  runSteps(today, stored, setting);

  const review = passes.findLast(({ whenSeveral }) => whenSeveral === 'review');
  const inDoubt = review ? rowsInDoubt(review, stillFree(today), setting) : new Set<Row>();
  const unmatched = (rows: Row[]): Row[] => rows.filter((row) => !inDoubt.has(row));
  const waiting = (): Pool => ({
    masters: unmatched(today.masters).concat(carried.masters),
    matchers: unmatched(today.matchers).concat(carried.matchers),
  });
  if (carried.masters.length > 0)
    runSteps({ masters: carried.masters, matchers: unmatched(today.matchers) }, stored, setting, waiting());
  if (carried.matchers.length > 0)
    runSteps({ masters: unmatched(today.masters), matchers: carried.matchers }, stored, setting, waiting());

  if (review) partialPass(review, stillFree(today), setting);
  const { masters, matchers } = stillFree(today);
  for (const row of masters) settleAlone(row, 'unmatched_internal');
  for (const row of matchers) settleAlone(row, 'unmatched_external');
  return inDoubt;
}
