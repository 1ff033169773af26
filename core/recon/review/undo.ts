import { hasRole, samePerson, type Actor } from '../../store/accounts/authorize.ts';
import { counted, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { countOf, eachOf, hasFlag, type Batch } from './choice.ts';
import { readDeeds, recordDeed, type Deed } from '../breaks/deeds.ts';
import { FLAGS } from '../breaks/findings.ts';
import { CLEARED, deedAt, targetsIn } from '../breaks/standing.ts';
import type { Done } from './work.ts';
import { allWorklists, type Found, type Worklist } from '../queue/worklist.ts';

/** Why a deed cannot be undone, and what to do instead. */
function obstacleTo(deed: Deed): [cause: string, remedy: string] | undefined {
  if (deed.undone) return ['is undone already', 'There is nothing to do.'];
  if (deed.action === 'break.undo') return ['is an undo', 'Make the change again.'];
  if (deed.action === 'break.note') return ['is a note, and notes are never removed', 'Add another note.'];
  if (deed.dispute !== undefined) return ['records a dispute package', 'Reopen its breaks instead.'];
  return undefined;
}

/** The change of that entry or, without one, the actor's latest that can be undone. */
function deedToUndo(db: Db, actor: Actor, entry: number | undefined): Deed {
  const isOwn = ({ by }: Deed): boolean => samePerson(by, actor.name);
  const deed =
    readDeeds(db).findLast((one) => (entry === undefined ? isOwn(one) && !obstacleTo(one) : one.entry === entry)) ??
    refuse({
      code: 'break.undo',
      cause: entry === undefined ? `${actor.name} has no change to undo.` : `Entry ${entry} is not a change to breaks.`,
      remedy: 'The audit log lists each change with its entry.',
    });
  const obstacle = obstacleTo(deed);
  if (obstacle) refuse({ code: 'break.undo', cause: `Entry ${deed.entry} ${obstacle[0]}.`, remedy: obstacle[1] });
  if (isOwn(deed) || hasRole(actor, 'approver')) return deed;
  refuse({
    code: 'account.role',
    cause: `Entry ${deed.entry} is a change by ${deed.by}, so undoing it needs an approver.`,
    remedy: `Ask ${deed.by}, or an approver.`,
  });
}

async function batchesOf(db: Db, deed: Deed): Promise<Batch[]> {
  const among = (lists: Worklist[]): Batch[] =>
    lists.map((list) => ({ list, breaks: targetsIn(list.breaks, deed).filter((one) => one >= 0) }));
  const open = among(await allWorklists(db));
  return countOf(open) === deed.targets.tag.length ? open : among(await allWorklists(db, true));
}

/**
 * Takes a change back with a new entry in the log. Each break then stands as if the change had never been made, so it
 * has its own earlier state and owner, and whatever was done to it later still holds.
 */
export async function prepareUndo(
  db: Db,
  actor: Actor,
  entry: number | undefined,
  reason?: string,
): Promise<(change: Change) => Done> {
  const deed = deedToUndo(db, actor, entry);
  const batches = await batchesOf(db, deed);
  const isLater = (list: Worklist, number: number): boolean => (deedAt(list, number)?.entry ?? 0) > deed.entry;
  const isOvertaken = ({ list, one }: Found): boolean =>
    (deed.state !== undefined && (list.state[one] === CLEARED || isLater(list, list.stateDeed[one]))) ||
    (deed.assignee !== undefined && isLater(list, list.assignDeed[one]));
  const overtaken = countOf(batches, isOvertaken);
  const revives = eachOf(batches).some((found) => hasFlag(found, FLAGS.retired));
  return (change) => ({
    breaks: countOf(batches),
    warnings: overtaken > 0 ? [`${counted(overtaken, 'break keeps', 'breaks keep')} a change that came later.`] : [],
    entry: recordDeed(change, 'break.undo', deed.targets, { undoes: deed.entry, ...(revives && { revives }) }, reason),
  });
}
