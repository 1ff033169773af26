import type { Change } from '../../store/audit.ts';
import type { Logged } from '../../store/check.ts';
import type { Db } from '../../store/workspace.ts';

export const INBOX_ACTIONS = [
  'inbox.add',
  'inbox.approve',
  'inbox.remove',
  'inbox.route',
  'inbox.unroute',
  'inbox.files',
  'inbox.dismiss',
  'inbox.excuse',
  'inbox.calculated',
  'inbox.swept',
] as const;
export type InboxAction = (typeof INBOX_ACTIONS)[number];

export function logInbox({ db, log }: Change, action: InboxAction, detail: object, reason?: string): number {
  const entry = log(action, detail, reason);
  db.prepare('INSERT INTO inbox_entries VALUES (?)').run(entry);
  return entry;
}

/** Oldest first. */
export const inboxEntries = <Detail>(db: Db, ...actions: InboxAction[]): Logged<Detail>[] =>
  db
    .prepare<[string], Logged<string>>(
      `SELECT audit.* FROM inbox_entries CROSS JOIN audit ON audit.id = entry
       WHERE action IN (SELECT value FROM json_each(?)) ORDER BY entry`,
    )
    .all(JSON.stringify(actions))
    .map((entry) => ({ ...entry, detail: JSON.parse(entry.detail) as Detail }));

/** It moves with every change to the inbox. */
export const inboxHead = (db: Db): number =>
  db.prepare<[], number | null>('SELECT max(entry) FROM inbox_entries').pluck().get() ?? 0;

/** Work that follows from other changes, and is done once for each. `through` is the last entry that it has dealt with. */
export interface Swept {
  chore: 'estimates' | 'routes';
  through: number;
}

export const sweptThrough = (db: Db, chore: Swept['chore']): number =>
  inboxEntries<Swept>(db, 'inbox.swept').findLast(({ detail }) => detail.chore === chore)?.detail.through ?? 0;

/** The calculation that stands for a model's date until its statement comes. */
export interface Estimate {
  model: string;
  date: string;
  calculation: number;
}

export function estimatesOf(db: Db): Estimate[] {
  const all = inboxEntries<Estimate>(db, 'inbox.calculated').map(({ detail }) => detail);
  const newest = new Map(all.map((one) => [`${one.date} ${one.model}`, one]));
  return [...newest.values()].sort((a, b) => a.date.localeCompare(b.date));
}
