import type { AuditEntry } from './audit.ts';
import type { Db } from './workspace.ts';
import { RULES } from '../base/version.ts';

export interface Scope {
  db: Db;
  /** Set when only this run is asked about. */
  run?: number;
  /** Reports a difference, with the audit entry that it concerns. */
  fail(text: string, entry?: number): void;
  /** Reports what is worth knowing and is no failure. */
  note(text: string, entry?: number): void;
  /** False when only hashes and records are checked, and no work is done again. */
  replays: boolean;
  /** From 0 to 1, of this check. */
  progress(share: number): void;
}

/** One of `verify`'s checks. It gives a short phrase for what it checked. Whatever it throws is a failure too. */
export type Check = (scope: Scope) => Promise<string> | string;

/**
 * Reports that work done again gave another answer. Under today's rules that is a failure. Work of an earlier edition
 * stands as it was stored, since a reader or rule may have been corrected.
 */
export function reportReplay({ fail, note }: Scope, rules: number | undefined, text: string, entry: number): void {
  if (rules !== undefined && rules >= RULES) fail(text, entry);
  else note(`An earlier release stored this, and today's Tieout would answer differently. ${text}`, entry);
}

export type Logged<Detail> = Omit<AuditEntry, 'detail'> & { detail: Detail };

/** The log's entries of some actions, oldest first. */
export const loggedEntries = <Detail>(db: Db, ...actions: string[]): Logged<Detail>[] =>
  db
    .prepare<[string], AuditEntry>('SELECT * FROM audit WHERE action IN (SELECT value FROM json_each(?)) ORDER BY id')
    .all(JSON.stringify(actions))
    .map((entry) => ({ ...entry, detail: JSON.parse(entry.detail) as Detail }));

/** Holds a table to the log: in order, it has one row for each entry of these actions, and that row says the same. */
export function compareWithLog(
  { db, fail }: Scope,
  what: string,
  actions: readonly string[],
  rows: readonly { entry: number; detail: object }[],
): void {
  const logged = new Map(loggedEntries(db, ...actions).map(({ id, detail }) => [id, JSON.stringify(detail)]));
  rows.forEach(({ entry, detail }, place) => {
    if (logged.get(entry) !== JSON.stringify(detail)) fail(`A stored ${what} is not what the log says.`, entry);
    else if (entry < rows[place - 1]?.entry) fail(`A stored ${what} is out of the log's order.`, entry);
    logged.delete(entry);
  });
  for (const entry of logged.keys()) fail(`The log has a ${what} that is not stored.`, entry);
}
