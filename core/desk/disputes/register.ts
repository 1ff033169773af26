import { hash } from 'node:crypto';
import type { Change } from '../../store/audit.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { Db } from '../../store/workspace.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Dossier } from './dossier.ts';

export interface Terms {
  reference: string;
  /** Which of the packages under its reference it is, from 1. */
  revision: number;
  raised: string;
  due: string;
}

export type DisputeClaim = Pick<Dossier, 'party' | 'subject' | 'amount' | 'items'>;

export interface DisputeDetail extends Omit<Terms, 'revision'>, Pick<Dossier, 'party' | 'subject' | 'amount'> {
  count: number;
  /** Of the list of items. */
  sha256: string;
}

export type Dispute = DisputeDetail & Terms & { entry: number; at: string; by: string; items: string[] };

const itemsText = (items: readonly string[]): string => JSON.stringify(items.toSorted());

const storedRows = (db: Db): { entry: number; items: string; detail: string; at: string; by: string }[] =>
  db
    .prepare<[], ReturnType<typeof storedRows>[number]>(
      'SELECT entry, items, detail, at, actor AS "by" FROM disputes JOIN audit ON audit.id = entry ORDER BY entry',
    )
    .all();

/** Each dispute's revisions by its reference, oldest first. */
export function readRevisions(db: Db): Map<string, Dispute[]> {
  const revisions = new Map<string, Dispute[]>();
  for (const { detail, items, ...row } of storedRows(db)) {
    const sent = { ...(JSON.parse(detail) as DisputeDetail), ...row, items: JSON.parse(items) as string[] };
    const earlier = revisions.get(sent.reference) ?? [];
    revisions.set(sent.reference, [...earlier, { ...sent, revision: earlier.length + 1 }]);
  }
  return revisions;
}

/** Every dispute as it was last sent, oldest first. */
export const readDisputes = (db: Db): Dispute[] =>
  Array.from(readRevisions(db).values(), (sent) => sent[sent.length - 1]);

export function findDispute(db: Db, reference: string): Dispute {
  const disputes = readDisputes(db);
  return (
    disputes.find((one) => one.reference === reference) ??
    disputes.find((one) => canonicalCode(one.reference) === canonicalCode(reference)) ??
    refuse({
      code: 'dispute.unknown',
      cause: `No dispute has the reference ${quoted(reference)}.`,
      remedy: 'Take it from the list of disputes.',
    })
  );
}

export const disputeRowsToCheck = (db: Db): { entry: number; detail: object }[] =>
  storedRows(db).map(({ entry, detail, items }) => ({
    entry,
    detail: { ...(JSON.parse(detail) as object), sha256: hash('sha256', items) },
  }));

/** Records nothing if this revision was sent before. */
export function recordDispute({ db, log }: Change, { revision, ...terms }: Terms, claim: DisputeClaim): void {
  if (readDisputes(db).some((sent) => sent.reference === terms.reference && sent.revision === revision)) return;
  const { party, subject, amount, items } = claim;
  const text = itemsText(items);
  const detail: DisputeDetail = { ...terms, party, subject, amount, count: items.length, sha256: hash('sha256', text) };
  db.prepare('INSERT INTO disputes VALUES (?, ?)').run(log('dispute', detail), text);
}

/** The ids of the ledger's lines that any dispute has claimed. */
export const claimedLines = (db: Db): Set<number> =>
  new Set(readDisputes(db).flatMap(({ subject, items }) => (subject === 'ledger' ? items.map(Number) : [])));
