import { hash } from 'node:crypto';
import type { Change } from '../../store/audit.ts';
import { readSettings, writeSetting } from '../../store/settings.ts';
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

export interface DisputeDetail extends Omit<Terms, 'revision'>, Pick<Dossier, 'party' | 'subject' | 'amount'> {
  count: number;
  /** Of the list of items. */
  sha256: string;
}

export type Dispute = DisputeDetail & Terms & { by: string; items: string[] };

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
  return Array.from(Map.groupBy(all, ({ reference }) => reference).values(), (sent) => ({
    ...sent[sent.length - 1],
    revision: sent.length,
  }));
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

/** Records nothing if this revision was sent before. */
export function recordDispute({ db, log }: Change, { revision, ...terms }: Terms, dossier: Dossier): void {
  if (readDisputes(db).some((sent) => sent.reference === terms.reference && sent.revision === revision)) return;
  const { party, subject, amount, items } = dossier;
  const text = itemsText(items);
  const detail: DisputeDetail = { ...terms, party, subject, amount, count: items.length, sha256: hash('sha256', text) };
  db.prepare('INSERT INTO disputes VALUES (?, ?)').run(log('dispute', detail), text);
}
