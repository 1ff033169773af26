import { counted, quoted, refuse } from '../../base/problem.ts';
import type { Db } from '../../store/workspace.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Dossier } from './dossier.ts';
import { isSameName } from './parties.ts';
import { deadlinesOf, DEFAULT_DEADLINE, readDisputes, type Dispute, type Terms } from './register.ts';

export type Wanted = Partial<Pick<Terms, 'reference' | 'due'>>;

const isWith = ({ party, subject }: Dispute, dossier: Dossier): boolean =>
  subject === dossier.subject && isSameName(party, dossier.party);

const droppedFrom = ({ items }: Dispute, dossier: Dossier): number =>
  new Set(items).difference(new Set(dossier.items)).size;

const hasSameItems = (dispute: Dispute, dossier: Dossier): boolean =>
  dispute.items.length === dossier.items.length && droppedFrom(dispute, dossier) === 0;

function requireRevisionOf(earlier: Dispute, dossier: Dossier): void {
  const name = `The reference ${quoted(earlier.reference)}`;
  if (!isWith(earlier, dossier)) {
    refuse({
      code: 'dispute.reference',
      cause: `${name} is that of another dispute, with ${earlier.party}.`,
      remedy: 'Choose another, or give none.',
    });
  }
  const dropped = droppedFrom(earlier, dossier);
  if (dropped === 0) return;
  refuse({
    code: 'dispute.reference',
    cause: `${name} is in use, and this package leaves out ${counted(dropped, 'item')} that it claimed.`,
    remedy: 'Choose another reference, or keep all of its items to make a new revision of it.',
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
export function termsFor(db: Db, dossier: Dossier, today: string, wanted: Wanted): Terms {
  if (wanted.due !== undefined && wanted.due < today) {
    refuse({
      code: 'dispute.due',
      cause: `The reply cannot be due on ${wanted.due}, which is in the past.`,
      remedy: `Give ${today} or a later date.`,
    });
  }
  const disputes = readDisputes(db);
  const earlier = disputes.findLast((one) =>
    wanted.reference === undefined
      ? isWith(one, dossier) && hasSameItems(one, dossier)
      : isSameName(one.reference, wanted.reference),
  );
  const days = deadlinesOf(db).get(canonicalCode(dossier.party)) ?? DEFAULT_DEADLINE;
  const due = wanted.due ?? isoDate(dayOfIso(today) + days);
  if (!earlier)
    return { reference: wanted.reference ?? nextReference(disputes, today), revision: 1, raised: today, due };

  requireRevisionOf(earlier, dossier);
  const { reference, revision, raised } = earlier;
  const isCopy =
    hasSameItems(earlier, dossier) && earlier.amount === dossier.amount && (wanted.due ?? earlier.due) === earlier.due;
  if (isCopy) return { reference, revision, raised, due: earlier.due };
  return { reference, revision: revision + 1, raised, due: wanted.due ?? (earlier.due < today ? due : earlier.due) };
}

/** Says where some of a package's items have been claimed under other references. */
export function repeatWarnings(db: Db, dossier: Dossier, { reference }: Terms): string[] {
  return readDisputes(db).flatMap((one) => {
    const isOther = one.subject === dossier.subject && one.reference !== reference;
    const repeats = isOther ? one.items.length - droppedFrom(one, dossier) : 0;
    return repeats > 0 ? `${counted(repeats, 'item was', 'items were')} claimed before, under ${one.reference}.` : [];
  });
}
