import { RECONCILED } from '../../engine/matching/result.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import {
  bySide,
  exceptionsWhere,
  firstRows,
  FLAGS,
  hasStatus,
  joinExceptions,
  type Exceptions,
} from '../breaks/exceptions.ts';
import { HashIndex } from '../breaks/hash-index.ts';
import { ownDateTest, type MatcherOutline } from '../breaks/outline.ts';
import { freshExceptions, leftBehind, type Fresh, type Today } from './fresh.ts';
import { nameExceptions } from './identity.ts';
import { recognise, type Recognised } from './recognise.ts';

const SIDES = ['master', 'matcher'] as const;

/** What a run makes of an earlier exception. A later fate outranks an earlier one. */
const [UNSEEN, EXCLUDED, MOVED, SEEN_AGAIN, CLEARED] = [0, 1, 2, 3, 4];

function indexOfIds(all: Exceptions[], keeps?: (exceptions: Exceptions, exception: number) => boolean): HashIndex {
  const index = new HashIndex(all.reduce((count, exceptions) => count + exceptions.count, 0));
  for (const exceptions of all) {
    for (let exception = 0; exception < exceptions.count; exception++)
      if (!keeps || keeps(exceptions, exception)) index.add(exceptions, exception);
  }
  return index;
}

/** For each old row, the fresh exception that it is now in; -1 if none. */
function successorsOf({ found, statuses }: Recognised, fresh: Fresh, side: Side): Int32Array {
  if (found.length === 0) return found;
  const owners = new Int32Array(statuses.length).fill(-1);
  fresh.rows[side].forEach((row, at) => (owners[row] = fresh.exceptions[side].owner[at]));
  return found.map((row) => (row < 0 ? -1 : owners[row]));
}

/** A break is as old as the oldest exception that had its id. */
function keepFirstSeen(exceptions: Exceptions, old: Exceptions, ids: HashIndex): void {
  const earliest = new Int32Array(ids.size).fill(2 ** 30);
  for (let exception = 0; exception < old.count; exception++) {
    const known = ids.find(old, exception);
    earliest[known] = Math.min(earliest[known], old.firstSeen[exception]);
  }
  for (let exception = 0; old.count > 0 && exception < exceptions.count; exception++) {
    const known = ids.find(exceptions, exception);
    if (known >= 0) exceptions.firstSeen[exception] = Math.min(exceptions.firstSeen[exception], earliest[known]);
  }
}

/** A candidate whose `partial` row has left the queue is a break of its own. Exceptions of one result are neighbours. */
function showOrphanedCandidates(exceptions: Exceptions): void {
  const { count, flags, run, line } = exceptions;
  const isPartial = hasStatus(exceptions, 'partial');
  for (let exception = 0, master = -1; exception < count; exception++) {
    if (isPartial(exception) && !(flags[exception] & FLAGS.withdrawn)) master = exception;
    else if (master < 0 || run[master] !== run[exception] || line[master] !== line[exception])
      flags[exception] &= ~FLAGS.candidate;
  }
}

export interface Advanced {
  open: Exceptions;
  closed: Exceptions;
  staleCount: number;
}

/**
 * One matcher's queue after a date's run. `earlier` is the queue after the date before, and `replaced` is what the
 * date's previous run left, if there was one.
 */
export function advance(
  earlier: Exceptions,
  replaced: Pick<Advanced, 'open' | 'closed'>,
  today: Today,
  shape: MatcherOutline,
): Advanced {
  const ofToday = (exceptions: Exceptions): Exceptions =>
    exceptionsWhere(exceptions, (at) => exceptions.day[at] === today.day);
  const [ownOpen, ownClosed] = [ofToday(replaced.open), ofToday(replaced.closed)];
  const old = joinExceptions(earlier, ownOpen);
  const fresh = freshExceptions(today, shape);
  const seen = bySide((side) => recognise(old, side, shape, today));
  const successors = bySide((side) => successorsOf(seen[side], fresh, side));

  const fates = new Uint8Array(old.count);
  const eachFound = (visit: (exception: number, successor: number, status: number) => void): void => {
    for (const side of SIDES) {
      const { found, statuses } = seen[side];
      found.forEach((row, at) => row >= 0 && visit(old[side].owner[at], successors[side][at], statuses[row]));
    }
  };
  eachFound((exception, successor, status) => {
    fates[exception] = Math.max(fates[exception], status === RECONCILED ? CLEARED : successor < 0 ? EXCLUDED : MOVED);
  });

  const ids = indexOfIds([old]);
  const isCleared = (exception: number): boolean => fates[exception] === CLEARED;
  // Format 1 gave one id to every month's break under a key. It stays with the earliest, and a later date gets its own.
  const untouched = indexOfIds([earlier], (_, exception) => !shape.repeats && fates[exception] === UNSEEN);
  const isBorrowed = (exception: number): boolean => exception >= earlier.count && untouched.find(old, exception) >= 0;
  const ownIds = indexOfIds([ownOpen, ownClosed], (own, exception) => untouched.find(own, exception) < 0);
  const hasHeir = (exception: number): boolean => !isCleared(exception) && !isBorrowed(exception);
  const heirs = bySide((side) =>
    successors[side].map((heir, row) => (seen[side].keepsKey[row] && hasHeir(old[side].owner[row]) ? heir : -1)),
  );
  nameExceptions(fresh, { old, ids, heirs, isCleared, ownIds }, shape);
  keepFirstSeen(fresh.exceptions, old, ids);
  const nextOf = new Int32Array(old.count).fill(-1);
  eachFound((exception, successor) => {
    if (fates[exception] !== MOVED || successor < 0) return;
    if (isBorrowed(exception) || ids.find(fresh.exceptions, successor) === ids.find(old, exception))
      [fates[exception], nextOf[exception]] = [SEEN_AGAIN, successor];
  });

  const flags = old.flags.map((bits, exception) => {
    if (isCleared(exception)) return bits | FLAGS.cleared;
    if (fates[exception] === UNSEEN && old.day[exception] !== today.day) return bits;
    return (bits & ~FLAGS.carriable) | FLAGS.withdrawn | (fates[exception] === MOVED ? FLAGS.moved : 0);
  });
  const judged = { ...old, flags };
  const isCandidate = (exception: number): boolean => (flags[exception] & FLAGS.candidate) !== 0;
  const staying = exceptionsWhere(
    judged,
    (exception) => fates[exception] < SEEN_AGAIN && !(isCandidate(exception) && flags[exception] & FLAGS.withdrawn),
  );

  // A later date's files need not repeat a row, so their silence settles nothing.
  const wasCollision = hasStatus(old, 'key_collision');
  const remains = SIDES.map((side) => {
    const hasSide = firstRows(fresh.exceptions[side], old.count > 0 ? fresh.exceptions.count : 0);
    const isOfOwnDate = ownDateTest(old[side].table, side, shape);
    const rows = indexesWhere(old[side].owner.length, (row) => {
      const exception = old[side].owner[row];
      if (seen[side].found[row] >= 0 || fates[exception] < SEEN_AGAIN) return false;
      if (old.day[exception] === today.day || old.flags[exception] & FLAGS.withdrawn) return false;
      if (wasCollision(exception)) return true;
      return nextOf[exception] >= 0 && (hasSide[nextOf[exception]] < 0 || (!shape.repeats && isOfOwnDate(row)));
    });
    return leftBehind(old, side, rows, shape);
  });

  const open = joinExceptions(staying, ...remains, fresh.exceptions);
  showOrphanedCandidates(open);
  const cleared = exceptionsWhere(judged, (exception) => isCleared(exception) && !isCandidate(exception));
  const ended = joinExceptions(cleared, ownClosed);
  const stillOpen = ended.count > 0 ? indexOfIds([open]) : undefined;
  return {
    open,
    closed: exceptionsWhere(ended, (exception) => stillOpen?.find(ended, exception) === -1),
    staleCount: seen.master.staleCount + seen.matcher.staleCount,
  };
}
