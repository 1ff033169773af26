import { hash } from 'node:crypto';
import { loggedEntries } from '../audit/check.ts';
import { quoted, refuse } from '../problem.ts';
import type { Change } from '../store/audit.ts';
import { readSettings, writeSetting } from '../store/settings.ts';
import type { Db } from '../store/workspace.ts';
import { dayOfIso, isoDate } from '../values/days.ts';
import { canonicalCode } from '../values/text.ts';
import type { Dossier } from './dossier.ts';

export interface Terms {
  reference: string;
  raised: string;
  due: string;
}

export interface DisputeDetail extends Terms, Pick<Dossier, 'party' | 'subject' | 'amount'> {
  count: number;
  /** Of the list of items. */
  sha256: string;
}

export type Dispute = DisputeDetail & { by: string; items: string[] };

const itemsText = (items: readonly string[]): string => JSON.stringify(items.toSorted());

const storedRows = (db: Db): { entry: number; items: string; detail: string; by: string }[] =>
  db
    .prepare<[], ReturnType<typeof storedRows>[number]>(
      'SELECT entry, items, detail, actor AS "by" FROM disputes JOIN audit ON audit.id = entry ORDER BY entry',
    )
    .all();

/** Every dispute as it was last sent, oldest first. */
export function readDisputes(db: Db): Dispute[] {
  const all = storedRows(db).map(({ detail, items, by }) => ({
    ...(JSON.parse(detail) as DisputeDetail),
    by,
    items: JSON.parse(items) as string[],
  }));
  return [...new Map(all.map((dispute) => [dispute.reference, dispute])).values()];
}

export const disputeRowsToCheck = (db: Db): { entry: number; detail: object }[] =>
  storedRows(db).map(({ entry, detail, items }) => ({
    entry,
    detail: { ...(JSON.parse(detail) as object), sha256: hash('sha256', items) },
  }));

export const DEFAULT_DEADLINE = 30;
const DEADLINE = 'deadline ';

/** The days that each market or counterparty has for its reply, where someone has set them. */
export const deadlinesOf = (db: Db): Map<string, number> => readSettings(db, DEADLINE) as Map<string, number>;

export const setDeadline = (change: Change, party: string, days: number | null): void =>
  writeSetting(change, DEADLINE + canonicalCode(party), days);

/** The same items sent again keep their reference and dates. So does a reference that is given again, with new items. */
export function termsFor(
  db: Db,
  dossier: Dossier,
  today: string,
  wanted: Partial<Pick<Terms, 'reference' | 'due'>>,
): Terms {
  const disputes = readDisputes(db);
  const earlier = disputes.findLast(({ reference, subject, items }) =>
    wanted.reference === undefined
      ? subject === dossier.subject && itemsText(items) === itemsText(dossier.items)
      : reference === wanted.reference,
  );
  if (earlier && (earlier.party !== dossier.party || earlier.subject !== dossier.subject)) {
    refuse({
      code: 'dispute.reference',
      cause: `The reference ${quoted(earlier.reference)} is that of another dispute, with ${earlier.party}.`,
      remedy: 'Choose another, or give none.',
    });
  }
  const numbered = (number: number): string => `D-${today.slice(0, 4)}-${String(number).padStart(4, '0')}`;
  let number = disputes.length + 1;
  while (disputes.some(({ reference }) => reference === numbered(number))) number++;
  const days = deadlinesOf(db).get(canonicalCode(dossier.party)) ?? DEFAULT_DEADLINE;
  return {
    reference: wanted.reference ?? earlier?.reference ?? numbered(number),
    raised: earlier?.raised ?? today,
    due: wanted.due ?? earlier?.due ?? isoDate(dayOfIso(today) + days),
  };
}

/** Gives false, and records nothing, if just this was sent before. */
export function recordDispute({ db, log }: Change, terms: Terms, { party, subject, amount, items }: Dossier): boolean {
  const text = itemsText(items);
  const detail: DisputeDetail = { ...terms, party, subject, amount, count: items.length, sha256: hash('sha256', text) };
  const last = loggedEntries<DisputeDetail>(db, 'dispute').findLast(
    (entry) => entry.detail.reference === terms.reference,
  );
  if (JSON.stringify(last?.detail) === JSON.stringify(detail)) return false;
  db.prepare('INSERT INTO disputes VALUES (?, ?)').run(log('dispute', detail), text);
  return true;
}
