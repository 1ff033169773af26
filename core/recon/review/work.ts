import type { Actor } from '../../store/accounts/authorize.ts';
import { refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import { checkMatch, checkState } from './checks.ts';
import { countOf, eachOf, hasFlag, targetsOf, type ChosenBreaks } from './choice.ts';
import { namedBreaks } from './named.ts';
import { recordAnnotation, type Annotation, type AnnotationDetail } from '../breaks/annotations.ts';
import { FLAGS } from '../breaks/exceptions.ts';
import { matchOf, targetsIn } from '../breaks/standing.ts';
import { idOf, type Found } from '../queue/worklist.ts';

export interface Done {
  breaks: number;
  warnings: string[];
  /** Its entry in the audit log, by which it can be undone. */
  entry: number;
}

const annotate = (
  change: Change,
  action: Annotation['action'],
  batches: readonly ChosenBreaks[],
  detail: AnnotationDetail,
  text?: string,
): number => recordAnnotation(change, action, targetsOf(batches), { ...detail, about: namedBreaks(batches) }, text);

export function addNote(change: Change, batches: readonly ChosenBreaks[], text: string): Done {
  const entry = annotate(change, 'break.note', batches, {}, text);
  return { breaks: countOf(batches), warnings: [], entry };
}

export interface Setting extends Pick<AnnotationDetail, 'state' | 'assignee'> {
  reason?: string;
}

export function setBreaks(
  change: Change,
  actor: Actor,
  batches: readonly ChosenBreaks[],
  { reason, ...detail }: Setting,
): Done {
  const { state } = detail;
  const warnings = state ? checkState(change.db, actor, batches, state) : [];
  const reopens = state !== undefined && state !== 'accepted';
  const revives = reopens && eachOf(batches).some((found) => hasFlag(found, FLAGS.retired));
  const entry = annotate(change, 'break.set', batches, { ...detail, ...(revives && { revives }) }, reason);
  return { breaks: countOf(batches), warnings, entry };
}

/** Declares that some unmatched rows are each other's counterparts. The run's results stay as they are. */
export function matchByHand(change: Change, actor: Actor, batches: readonly ChosenBreaks[], reason: string): Done {
  const warnings = checkMatch(change.db, actor, batches);
  const entry = annotate(change, 'break.match', batches, { state: 'accepted' }, reason);
  return { breaks: countOf(batches), warnings, entry };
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
  const entry = annotate(
    change,
    'break.unmatch',
    batches,
    { state: 'open', ...(hasFlag(found, FLAGS.retired) && { revives: true }) },
    reason,
  );
  return { breaks: countOf(batches), warnings: [], entry };
}
