import { hash } from 'node:crypto';
import type { Db } from './workspace.ts';

export interface AuditEntry {
  id: number;
  at: string;
  actor: string;
  /** 1 if the actor gave a passphrase; 0 in a workspace without accounts. */
  verified: number;
  action: string;
  /** JSON: what changed, in enough detail for `verify` to check the other tables against it. */
  detail: string;
  reason: string | null;
  hash: string;
}

/** An entry's hash covers all of it and the hash before it, which is empty for the first. */
export const entryHash = (previous: string, entry: Omit<AuditEntry, 'hash'>): string =>
  hash(
    'sha256',
    JSON.stringify([
      previous,
      entry.id,
      entry.at,
      entry.actor,
      entry.verified,
      entry.action,
      entry.detail,
      entry.reason,
    ]),
  );

/** The newest entry. Its id changes with every change to the workspace, so it also serves to key caches. */
export const auditHead = (db: Db): Pick<AuditEntry, 'id' | 'hash'> =>
  db.prepare<[], AuditEntry>('SELECT id, hash FROM audit ORDER BY id DESC LIMIT 1').get() ?? { id: 0, hash: '' };

export function appendEntry(db: Db, content: Omit<AuditEntry, 'id' | 'hash'>): number {
  const head = auditHead(db);
  const entry = { ...content, id: head.id + 1 };
  db.prepare('INSERT INTO audit VALUES (:id, :at, :actor, :verified, :action, :detail, :reason, :hash)').run({
    ...entry,
    hash: entryHash(head.hash, entry),
  });
  return entry.id;
}

/** A write in progress: the database, and the way to record what is being done. */
export interface Change {
  db: Db;
  /** The time of the change, in ISO form. */
  at: string;
  /** Appends an audit entry and gives its id. */
  log(action: string, detail: object, reason?: string): number;
}
