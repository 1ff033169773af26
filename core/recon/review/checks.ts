import { hasRole, type Actor } from '../../store/accounts/authorize.ts';
import { counted, quoted, refuse } from '../../base/problem.ts';
import { materiality } from '../../store/materiality.ts';
import type { Db } from '../../store/workspace.ts';
import { cellText } from '../../base/tables/column.ts';
import { Exact } from '../../base/values/decimal.ts';
import { showMoney } from '../../base/values/display.ts';
import { hasUnknownDollars, moneyAt, sizesOf } from './grid/impact.ts';
import { countOf, eachOf, hasFlag, type ChosenBreaks } from './choice.ts';
import type { WorkingState } from '../breaks/annotations.ts';
import { FLAGS, rowSpan } from '../breaks/exceptions.ts';
import { CLEARED, DISPUTED, isOutstanding, matchOf, STATES, WITHDRAWN } from '../breaks/standing.ts';
import { idOf, leadOf, type Found } from '../queue/worklist.ts';

const MOST_PARTIES_NAMED = 4;

/** Unknown dollars could be any amount, so they count as material. */
function requireApproverIfMaterial(db: Db, actor: Actor, batches: readonly ChosenBreaks[]): void {
  if (hasRole(actor, 'approver')) return;
  const limit = materiality(db);
  for (const found of eachOf(batches)) {
    const size = moneyAt(sizesOf(found.list.breaks), found.one);
    if (size === null ? !hasUnknownDollars(found) : new Exact(size).lte(limit)) continue;
    const why =
      size === null
        ? 'is for an unknown amount'
        : `is for ${showMoney(size)}, above the materiality setting of ${showMoney(limit)}`;
    refuse({
      code: 'account.role',
      cause: `Break ${idOf(found)} ${why}, so it needs an approver.`,
      remedy: 'Ask an approver, or leave that break out.',
    });
  }
}

const warningOf = (count: number, one: string, many: string, rest: string): string[] =>
  count > 0 ? [`${counted(count, one, many)} ${rest}`] : [];

/** Refuses a change of state that may not be made, and gives the warnings of one that may. */
export function checkState(db: Db, actor: Actor, batches: readonly ChosenBreaks[], state: WorkingState): string[] {
  const cleared = eachOf(batches).find(({ list, one }) => list.state[one] === CLEARED);
  if (cleared) {
    refuse({
      code: 'break.cleared',
      cause: `Break ${idOf(cleared)} is cleared, and only a run can bring it back.`,
      remedy: 'Leave it out. It can still take a note.',
    });
  }
  if (state === 'accepted') requireApproverIfMaterial(db, actor, batches);
  const gone = state === 'accepted' ? 0 : countOf(batches, (found) => hasFlag(found, FLAGS.withdrawn));
  const matched = countOf(batches, ({ list, one }) => matchOf(list, one) !== undefined);
  return [
    ...warningOf(
      gone,
      'break stays',
      'breaks stay',
      'withdrawn until accepted, because the rows are no longer in the files.',
    ),
    ...warningOf(
      matched,
      'break leaves',
      'breaks leave',
      'a match by hand, and any other break of that match reopens.',
    ),
  ];
}

function refuseMatch(cause: string): never {
  refuse({
    code: 'break.match',
    cause,
    remedy: 'Choose unmatched rows of one matcher, with at least one on each side.',
  });
}

/** The one side that an unmatched break has rows on, and the counterparties that those rows name. */
function loneSideOf(found: Found): { side: string; parties: string[] } {
  const { shape, exceptions, exception } = leadOf(found);
  const state = found.list.state[found.one];
  if (!isOutstanding(state) || state === WITHDRAWN) refuseMatch(`Break ${idOf(found)} is ${STATES[state]}.`);
  const sides = (['master', 'matcher'] as const)
    .map((side) => ({ side, span: rowSpan(exceptions[side], exception) }))
    .filter(({ span: [start, end] }) => start < end);
  if (sides.length > 1)
    refuseMatch(`Break ${idOf(found)} is a ${cellText(exceptions.status, exception)}, which has both sides already.`);
  const [
    {
      side,
      span: [start, end],
    },
  ] = sides;
  const column = exceptions[side].table.columns.get(shape.counterparty ?? '');
  return {
    side,
    parties: column ? Array.from({ length: end - start }, (_, row) => cellText(column, start + row)) : [],
  };
}

/** Refuses a match by hand that may not be made, and gives the warnings of one that may. */
export function checkMatch(db: Db, actor: Actor, batches: readonly ChosenBreaks[]): string[] {
  if (new Set(eachOf(batches).map((found) => leadOf(found).section)).size > 1)
    refuseMatch('These breaks belong to different matchers.');
  const lone = Array.from(eachOf(batches), loneSideOf);
  if (new Set(lone.map(({ side }) => side)).size < 2) refuseMatch('These rows are all on one side.');
  requireApproverIfMaterial(db, actor, batches);
  const parties = [...new Set(lone.flatMap((one) => one.parties))].filter(Boolean).sort();
  const named = parties.slice(0, MOST_PARTIES_NAMED).map(quoted);
  if (parties.length > named.length) named.push(`${parties.length - named.length} more`);
  const disputed = countOf(batches, ({ list, one }) => list.state[one] === DISPUTED);
  return [
    ...(parties.length > 1 ? [`The counterparties differ: ${named.join(', ')}.`] : []),
    ...warningOf(disputed, 'break is', 'breaks are', 'disputed, and a match leaves the claim outstanding.'),
  ];
}
