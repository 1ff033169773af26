import { hasRole, samePerson, type Actor } from '../../store/accounts/authorize.ts';
import { counted, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { countOf, eachOf, hasFlag, type ChosenBreaks } from './choice.ts';
import { readAnnotations, recordAnnotation, type Annotation } from '../breaks/annotations.ts';
import { FLAGS } from '../breaks/exceptions.ts';
import { CLEARED, annotationAt, targetsIn } from '../breaks/standing.ts';
import type { Done } from './work.ts';
import { allWorklists, type Found, type Worklist } from '../queue/worklist.ts';

/** Why an annotation cannot be undone, and what to do instead. */
function obstacleTo(annotation: Annotation): [cause: string, remedy: string] | undefined {
  if (annotation.undone) return ['is undone already', 'There is nothing to do.'];
  if (annotation.action === 'break.undo') return ['is an undo', 'Make the change again.'];
  if (annotation.action === 'break.note') return ['is a note, and notes are never removed', 'Add another note.'];
  if (annotation.dispute !== undefined)
    return ['records a dispute package, or the end of a dispute', 'Reopen its breaks instead.'];
  return undefined;
}

/** The change of that entry or, without one, the actor's latest that can be undone. */
function annotationToUndo(db: Db, actor: Actor, entry: number | undefined): Annotation {
  const isOwn = ({ by }: Annotation): boolean => samePerson(by, actor.name);
  const annotation =
    readAnnotations(db).findLast((one) =>
      entry === undefined ? isOwn(one) && !obstacleTo(one) : one.entry === entry,
    ) ??
    refuse({
      code: 'break.undo',
      cause: entry === undefined ? `${actor.name} has no change to undo.` : `Entry ${entry} is not a change to breaks.`,
      remedy: 'The audit log lists each change with its entry.',
    });
  const obstacle = obstacleTo(annotation);
  if (obstacle) refuse({ code: 'break.undo', cause: `Entry ${annotation.entry} ${obstacle[0]}.`, remedy: obstacle[1] });
  if (isOwn(annotation) || hasRole(actor, 'approver')) return annotation;
  refuse({
    code: 'account.role',
    cause: `Entry ${annotation.entry} is a change by ${annotation.by}, so undoing it needs an approver.`,
    remedy: `Ask ${annotation.by}, or an approver.`,
  });
}

async function batchesOf(db: Db, annotation: Annotation): Promise<ChosenBreaks[]> {
  const among = (lists: Worklist[]): ChosenBreaks[] =>
    lists.map((list) => ({ list, breaks: targetsIn(list.breaks, annotation).filter((one) => one >= 0) }));
  const open = among(await allWorklists(db));
  return countOf(open) === annotation.targets.tag.length ? open : among(await allWorklists(db, true));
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
  const annotation = annotationToUndo(db, actor, entry);
  const batches = await batchesOf(db, annotation);
  const isLater = (list: Worklist, number: number): boolean =>
    (annotationAt(list, number)?.entry ?? 0) > annotation.entry;
  const isOvertaken = ({ list, one }: Found): boolean =>
    (annotation.state !== undefined && (list.state[one] === CLEARED || isLater(list, list.stateAnnotation[one]))) ||
    (annotation.assignee !== undefined && isLater(list, list.assignAnnotation[one]));
  const overtaken = countOf(batches, isOvertaken);
  const revives = eachOf(batches).some((found) => hasFlag(found, FLAGS.retired));
  return (change) => ({
    breaks: countOf(batches),
    warnings: overtaken > 0 ? [`${counted(overtaken, 'break keeps', 'breaks keep')} a change that came later.`] : [],
    entry: recordAnnotation(
      change,
      'break.undo',
      annotation.targets,
      { undoes: annotation.entry, ...(revives && { revives }) },
      reason,
    ),
  });
}
