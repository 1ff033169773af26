import { counted, quoted, refuse } from '../../base/problem.ts';
import type { Db } from '../../store/workspace.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { showMoney } from '../../base/values/display.ts';
import { deadlineFor } from './deadlines.ts';
import { accountOf, fitsWithin, readSteps, type DisputeAccount } from './steps.ts';
import { isSameName } from './parties.ts';
import { readDisputes, type Dispute, type DisputeClaim, type Terms } from './register.ts';

export type Wanted = Partial<Pick<Terms, 'reference' | 'due'>>;

const isWith = ({ party, subject }: Dispute, claim: DisputeClaim): boolean =>
  subject === claim.subject && isSameName(party, claim.party);

const droppedFrom = ({ items }: Dispute, claim: DisputeClaim): number =>
  new Set(items).difference(new Set(claim.items)).size;

export const hasSameItems = (dispute: Dispute, claim: DisputeClaim): boolean =>
  dispute.items.length === claim.items.length && droppedFrom(dispute, claim) === 0;

function requireRevisionOf(earlier: Dispute, claim: DisputeClaim): void {
  const name = `The reference ${quoted(earlier.reference)}`;
  if (!isWith(earlier, claim)) {
    refuse({
      code: 'dispute.reference',
      cause: `${name} is that of another dispute, with ${earlier.party}.`,
      remedy: 'Choose another, or give none.',
    });
  }
  const dropped = droppedFrom(earlier, claim);
  if (dropped === 0) return;
  refuse({
    code: 'dispute.reference',
    cause: `${name} is in use, and this package leaves out ${counted(dropped, 'item')} that it claimed.`,
    remedy: 'Choose another reference, or keep all of its items to make a new revision of it.',
  });
}

const settledOf = ({ recovered, writtenOff }: DisputeAccount): Exact => new Exact(recovered).plus(writtenOff);

/** Money that was recorded counts against every later revision, so none may claim less, or take it off a second time. */
function requireRoomForSettled(earlier: Dispute, settled: Exact, claim: DisputeClaim): void {
  const least = hasSameItems(earlier, claim) ? earlier.amount : settled;
  if (settled.isZero() || fitsWithin(least, claim.amount)) return;
  refuse({
    code: 'dispute.revision',
    cause: `${showMoney(money(settled))} of ${earlier.reference} has been recovered or written off, so its claim cannot go from ${showMoney(earlier.amount)} to ${showMoney(claim.amount)}.`,
    remedy: 'Record the difference as a recovery, or end this dispute and claim the rest under another reference.',
  });
}

function nextReference(disputes: readonly Dispute[], today: string): string {
  const numbered = (number: number): string => `D-${today.slice(0, 4)}-${String(number).padStart(4, '0')}`;
  let number = disputes.length + 1;
  while (disputes.some(({ reference }) => isSameName(reference, numbered(number)))) number++;
  return numbered(number);
}

/**
 * The same items sent again keep their reference and dates. A claim never changes: more items under its reference, or
 * another amount or due date, make its next revision.
 */
export function termsFor(db: Db, claim: DisputeClaim, today: string, wanted: Wanted): Terms {
  if (wanted.due !== undefined && wanted.due < today) {
    refuse({
      code: 'dispute.due',
      cause: `The reply cannot be due on ${wanted.due}, which is in the past.`,
      remedy: `Give ${today} or a later date.`,
    });
  }
  const disputes = readDisputes(db);
  const steps = readSteps(db);
  const continues = (one: Dispute): boolean => one.amount === claim.amount || !accountOf(one, steps).isEnded;
  const earlier = disputes.findLast((one) =>
    wanted.reference === undefined
      ? isWith(one, claim) && hasSameItems(one, claim) && continues(one)
      : isSameName(one.reference, wanted.reference),
  );
  const days = deadlineFor(db, 'reply')(claim.party);
  const due = wanted.due ?? isoDate(dayOfIso(today) + days);
  if (!earlier)
    return { reference: wanted.reference ?? nextReference(disputes, today), revision: 1, raised: today, due };

  requireRevisionOf(earlier, claim);
  const { reference, revision, raised } = earlier;
  const isCopy =
    hasSameItems(earlier, claim) && earlier.amount === claim.amount && (wanted.due ?? earlier.due) === earlier.due;
  if (isCopy) return { reference, revision, raised, due: earlier.due };
  requireRoomForSettled(earlier, settledOf(accountOf(earlier, steps)), claim);
  return { reference, revision: revision + 1, raised, due: wanted.due ?? (earlier.due < today ? due : earlier.due) };
}

/** Says where some of a package's items have been claimed under other references. */
export function repeatWarnings(db: Db, claim: DisputeClaim, { reference }: Terms): string[] {
  return readDisputes(db).flatMap((one) => {
    const isOther = one.subject === claim.subject && one.reference !== reference;
    const repeats = isOther ? one.items.length - droppedFrom(one, claim) : 0;
    return repeats > 0 ? `${counted(repeats, 'item was', 'items were')} claimed before, under ${one.reference}.` : [];
  });
}

/** Says what a new revision leaves outstanding, where money has been recorded under its reference. */
export function settledWarnings(db: Db, claim: DisputeClaim, { reference, revision }: Terms): string[] {
  const earlier = readDisputes(db).find((one) => one.reference === reference && one.revision < revision);
  const settled = earlier && settledOf(accountOf(earlier, readSteps(db)));
  if (!settled || settled.isZero()) return [];
  return [
    `The ${showMoney(money(settled))} that was recovered or written off counts against this revision, which leaves ${showMoney(money(new Exact(claim.amount).minus(settled)))} outstanding. If these figures already allow for it, use another reference.`,
  ];
}
