import { RECONCILED } from '../../engine/matching/result.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { bySide, findingsWhere, firstRows, FLAGS, hasStatus, joinFindings, type Findings } from '../breaks/findings.ts';
import { HashIndex } from '../breaks/hashes.ts';
import { ownDateTest, type Shape } from '../breaks/shape.ts';
import { freshFindings, leftBehind, type Fresh, type Today } from './fresh.ts';
import { nameFindings } from './identity.ts';
import { recognise, type Recognised } from './recognise.ts';

const SIDES = ['master', 'matcher'] as const;

/** What a run makes of an earlier finding. A later fate outranks an earlier one. */
const [UNSEEN, EXCLUDED, MOVED, SEEN_AGAIN, CLEARED] = [0, 1, 2, 3, 4];

function indexOfIds(all: Findings[], keeps?: (findings: Findings, finding: number) => boolean): HashIndex {
  const index = new HashIndex(all.reduce((count, findings) => count + findings.count, 0));
  for (const findings of all) {
    for (let finding = 0; finding < findings.count; finding++)
      if (!keeps || keeps(findings, finding)) index.add(findings, finding);
  }
  return index;
}

/** For each old row, the fresh finding that it is now in; -1 if none. */
function successorsOf({ found, statuses }: Recognised, fresh: Fresh, side: Side): Int32Array {
  if (found.length === 0) return found;
  const owners = new Int32Array(statuses.length).fill(-1);
  fresh.rows[side].forEach((row, at) => (owners[row] = fresh.findings[side].owner[at]));
  return found.map((row) => (row < 0 ? -1 : owners[row]));
}

/** A break is as old as the oldest finding that had its id. */
function keepFirstSeen(findings: Findings, old: Findings, ids: HashIndex): void {
  const earliest = new Int32Array(ids.size).fill(2 ** 30);
  for (let finding = 0; finding < old.count; finding++) {
    const known = ids.find(old, finding);
    earliest[known] = Math.min(earliest[known], old.firstSeen[finding]);
  }
  for (let finding = 0; old.count > 0 && finding < findings.count; finding++) {
    const known = ids.find(findings, finding);
    if (known >= 0) findings.firstSeen[finding] = Math.min(findings.firstSeen[finding], earliest[known]);
  }
}

/** A candidate whose `partial` row has left the queue is a break of its own. Findings of one result are neighbours. */
function showOrphanedCandidates(findings: Findings): void {
  const { count, flags, run, line } = findings;
  const isPartial = hasStatus(findings, 'partial');
  for (let finding = 0, master = -1; finding < count; finding++) {
    if (isPartial(finding) && !(flags[finding] & FLAGS.withdrawn)) master = finding;
    else if (master < 0 || run[master] !== run[finding] || line[master] !== line[finding])
      flags[finding] &= ~FLAGS.candidate;
  }
}

export interface Advanced {
  open: Findings;
  closed: Findings;
  staleCount: number;
}

/**
 * One matcher's queue after a date's run. `earlier` is the queue after the date before, and `replaced` is what the
 * date's previous run left, if there was one.
 */
export function advance(
  earlier: Findings,
  replaced: Pick<Advanced, 'open' | 'closed'>,
  today: Today,
  shape: Shape,
): Advanced {
  const ofToday = (findings: Findings): Findings => findingsWhere(findings, (at) => findings.day[at] === today.day);
  const [ownOpen, ownClosed] = [ofToday(replaced.open), ofToday(replaced.closed)];
  const old = joinFindings(earlier, ownOpen);
  const fresh = freshFindings(today, shape);
  const seen = bySide((side) => recognise(old, side, shape, today));
  const successors = bySide((side) => successorsOf(seen[side], fresh, side));

  const fates = new Uint8Array(old.count);
  const eachFound = (visit: (finding: number, successor: number, status: number) => void): void => {
    for (const side of SIDES) {
      const { found, statuses } = seen[side];
      found.forEach((row, at) => row >= 0 && visit(old[side].owner[at], successors[side][at], statuses[row]));
    }
  };
  eachFound((finding, successor, status) => {
    fates[finding] = Math.max(fates[finding], status === RECONCILED ? CLEARED : successor < 0 ? EXCLUDED : MOVED);
  });

  const ids = indexOfIds([old]);
  const isCleared = (finding: number): boolean => fates[finding] === CLEARED;
  // Format 1 gave one id to every month's break under a key. It stays with the earliest, and a later date gets its own.
  const untouched = indexOfIds([earlier], (_, finding) => !shape.repeats && fates[finding] === UNSEEN);
  const isBorrowed = (finding: number): boolean => finding >= earlier.count && untouched.find(old, finding) >= 0;
  const ownIds = indexOfIds([ownOpen, ownClosed], (own, finding) => untouched.find(own, finding) < 0);
  const hasHeir = (finding: number): boolean => !isCleared(finding) && !isBorrowed(finding);
  const heirs = bySide((side) =>
    successors[side].map((heir, row) => (seen[side].keepsKey[row] && hasHeir(old[side].owner[row]) ? heir : -1)),
  );
  nameFindings(fresh, { old, ids, heirs, isCleared, ownIds }, shape);
  keepFirstSeen(fresh.findings, old, ids);
  const nextOf = new Int32Array(old.count).fill(-1);
  eachFound((finding, successor) => {
    if (fates[finding] !== MOVED || successor < 0) return;
    if (isBorrowed(finding) || ids.find(fresh.findings, successor) === ids.find(old, finding))
      [fates[finding], nextOf[finding]] = [SEEN_AGAIN, successor];
  });

  const flags = old.flags.map((bits, finding) => {
    if (isCleared(finding)) return bits | FLAGS.cleared;
    if (fates[finding] === UNSEEN && old.day[finding] !== today.day) return bits;
    return (bits & ~FLAGS.carriable) | FLAGS.withdrawn | (fates[finding] === MOVED ? FLAGS.moved : 0);
  });
  const judged = { ...old, flags };
  const isCandidate = (finding: number): boolean => (flags[finding] & FLAGS.candidate) !== 0;
  const staying = findingsWhere(
    judged,
    (finding) => fates[finding] < SEEN_AGAIN && !(isCandidate(finding) && flags[finding] & FLAGS.withdrawn),
  );

  // A later date's files need not repeat a row, so their silence settles nothing.
  const wasCollision = hasStatus(old, 'key_collision');
  const remains = SIDES.map((side) => {
    const hasSide = firstRows(fresh.findings[side], old.count > 0 ? fresh.findings.count : 0);
    const isOfOwnDate = ownDateTest(old[side].table, side, shape);
    const rows = indexesWhere(old[side].owner.length, (row) => {
      const finding = old[side].owner[row];
      if (seen[side].found[row] >= 0 || fates[finding] < SEEN_AGAIN) return false;
      if (old.day[finding] === today.day || old.flags[finding] & FLAGS.withdrawn) return false;
      if (wasCollision(finding)) return true;
      return nextOf[finding] >= 0 && (hasSide[nextOf[finding]] < 0 || (!shape.repeats && isOfOwnDate(row)));
    });
    return leftBehind(old, side, rows, shape);
  });

  const open = joinFindings(staying, ...remains, fresh.findings);
  showOrphanedCandidates(open);
  const cleared = findingsWhere(judged, (finding) => isCleared(finding) && !isCandidate(finding));
  const ended = joinFindings(cleared, ownClosed);
  const stillOpen = ended.count > 0 ? indexOfIds([open]) : undefined;
  return {
    open,
    closed: findingsWhere(ended, (finding) => stillOpen?.find(ended, finding) === -1),
    staleCount: seen.master.staleCount + seen.matcher.staleCount,
  };
}
