import { hasRole, type Actor } from '../accounts/authorize.ts';
import { counted, refuse } from '../problem.ts';
import type { Change } from '../store/audit.ts';
import { materiality } from '../store/settings.ts';
import type { Db } from '../store/workspace.ts';
import { cellText } from '../tables/column.ts';
import { Exact } from '../values/decimal.ts';
import { showMoney } from '../values/display.ts';
import { moneyAt, sizesOf } from './board/impact.ts';
import { eachOf, targetsOf, type Batch } from './choice.ts';
import { recordDeed, type DeedDetail } from './deeds.ts';
import { FLAGS, rowSpan } from './findings.ts';
import { CLEARED, isOutstanding, matchOf, STATES, targetsIn, WITHDRAWN } from './standing.ts';
import { idOf, leadOf, type Found } from './worklist.ts';

export interface Done {
  breaks: number;
  warnings: string[];
}

const countOf = (batches: readonly Batch[], test: (found: Found) => boolean = () => true): number =>
  eachOf(batches).reduce((count, found) => count + Number(test(found)), 0);

const hasFlag = ({ list, one }: Found, flag: number): boolean => (list.breaks.flags[one] & flag) !== 0;

function requireApproverIfMaterial(db: Db, actor: Actor, batches: readonly Batch[]): void {
  if (hasRole(actor, 'approver')) return;
  const limit = materiality(db);
  const sizeOf = ({ list, one }: Found): string => moneyAt(sizesOf(list.breaks), one) ?? '0';
  const large = eachOf(batches).find((found) => new Exact(sizeOf(found)).gt(limit));
  if (!large) return;
  refuse({
    code: 'account.role',
    cause: `Break ${idOf(large)} is for ${showMoney(sizeOf(large))}, above the materiality setting of ${showMoney(limit)}, so it needs an approver.`,
    remedy: 'Ask an approver, or leave that break out.',
  });
}

export function addNote(change: Change, batches: readonly Batch[], text: string): Done {
  recordDeed(change, 'break.note', targetsOf(batches), {}, text);
  return { breaks: countOf(batches), warnings: [] };
}

export interface Setting extends Pick<DeedDetail, 'state' | 'assignee'> {
  reason?: string;
}

export function setBreaks(
  change: Change,
  actor: Actor,
  batches: readonly Batch[],
  { reason, ...detail }: Setting,
): Done {
  const { state } = detail;
  const cleared = state && eachOf(batches).find(({ list, one }) => list.state[one] === CLEARED);
  if (cleared) {
    refuse({
      code: 'break.cleared',
      cause: `Break ${idOf(cleared)} is cleared, and only a run can bring it back.`,
      remedy: 'Leave it out. It can still take a note.',
    });
  }
  if (state === 'accepted') requireApproverIfMaterial(change.db, actor, batches);
  const reopens = state !== undefined && state !== 'accepted';
  const revives = reopens && eachOf(batches).some((found) => hasFlag(found, FLAGS.retired));
  recordDeed(change, 'break.set', targetsOf(batches), { ...detail, ...(revives && { revives }) }, reason);
  const gone = reopens ? countOf(batches, (found) => hasFlag(found, FLAGS.withdrawn)) : 0;
  const warning = `${counted(gone, 'break stays', 'breaks stay')} withdrawn until accepted, because the rows are no longer in the files.`;
  return { breaks: countOf(batches), warnings: gone > 0 ? [warning] : [] };
}

function refuseMatch(cause: string): never {
  refuse({
    code: 'break.match',
    cause,
    remedy: 'Choose unmatched rows of one matcher, with at least one on each side.',
  });
}

/** Declares that some unmatched rows are each other's counterparts. The run's results stay as they are. */
export function matchByHand(change: Change, actor: Actor, batches: readonly Batch[], reason: string): Done {
  const sections = new Set(eachOf(batches).map((found) => leadOf(found).section));
  if (sections.size > 1) refuseMatch('These breaks belong to different matchers.');
  const sides = new Set<boolean>();
  for (const found of eachOf(batches)) {
    const { findings, finding } = leadOf(found);
    const [state, status] = [found.list.state[found.one], cellText(findings.status, finding)];
    if (!isOutstanding(state) || state === WITHDRAWN) refuseMatch(`Break ${idOf(found)} is ${STATES[state]}.`);
    const [hasOurs, hasTheirs] = [findings.master, findings.matcher]
      .map((own) => rowSpan(own, finding))
      .map(([start, end]) => start < end);
    if (hasOurs && hasTheirs) refuseMatch(`Break ${idOf(found)} is a ${status}, which has both sides already.`);
    sides.add(hasOurs);
  }
  if (sides.size < 2) refuseMatch('These rows are all on one side.');
  requireApproverIfMaterial(change.db, actor, batches);
  recordDeed(change, 'break.match', targetsOf(batches), { state: 'accepted' }, reason);
  return { breaks: countOf(batches), warnings: [] };
}

/** Opens every break of the match that one break is in. */
export function undoMatch(change: Change, found: Found, reason?: string): Done {
  const { list, one } = found;
  const match =
    matchOf(list, one) ??
    refuse({
      code: 'break.match',
      cause: `Break ${idOf(found)} is not matched by hand.`,
      remedy: 'There is nothing to undo.',
    });
  const batches = [{ list, breaks: targetsIn(list.breaks, match) }];
  recordDeed(
    change,
    'break.unmatch',
    targetsOf(batches),
    { state: 'open', ...(hasFlag(found, FLAGS.retired) && { revives: true }) },
    reason,
  );
  return { breaks: countOf(batches), warnings: [] };
}
