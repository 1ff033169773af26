import type { ReadOptions } from '../read/fields/field.ts';
import type { Change } from '../store/audit.ts';
import { savePack, type Pack } from '../store/packs.ts';
import type { Db } from '../store/workspace.ts';
import type { Origin } from '../base/tables/table.ts';
import { RULES } from '../base/version.ts';
import { periodOfText } from './periods.ts';
import type { ControlChange } from './control-types.ts';

export interface ImportCounts {
  posted: number;
  held: number;
  duplicate: number;
  superseded: number;
  conflict: number;
  invalid: number;
}

/** What an import or a decision posted, in dollars. */
export interface Movement {
  postings: number;
  net: string;
  gross: string;
  /** Revisions that posted more than `materiality`, up or down. */
  alerts: number;
  materiality: string;
}

/** The first and last operating day of the lines in an entry's pack, and that pack's hash. */
export interface Sealed {
  days: [from: string, to: string] | null;
  sha256: string;
  /** The edition of the readers and rules that made it. */
  rules?: number;
}

export interface DecisionDetail extends Movement, Sealed {
  lines: number;
  /** The first few. The pack has them all. */
  ids: number[];
}

/** What the audit log says of each kind of ledger entry. */
export interface Details {
  'ledger.import': ImportCounts &
    Movement &
    Sealed & {
      files: { name: string; sha256: string; guide?: string }[];
      options: ReadOptions;
      origins: Origin[];
      /** The lines kept, which take the next ids. */
      kept: number;
    };
  'ledger.approve': DecisionDetail;
  'ledger.reject': DecisionDetail;
  'ledger.reopen': DecisionDetail;
  'ledger.dismiss': { ids: number[] };
  'ledger.close': { period: string; total: string };
  'ledger.journal': { number: number; period: string | null; lines: number; net: string; rows: JournalRow[] };
  'ledger.propose': { proposal: number; change: ControlChange; summary: string; effect: string };
  'ledger.adopt': { proposal: number; change: ControlChange; summary: string };
  'ledger.decline': { proposal: number; summary: string };
}

export type Action = keyof Details;

export type Entry<A extends Action = Action> = {
  [Each in A]: {
    id: number;
    at: string;
    actor: string;
    verified: number;
    action: Each;
    detail: Details[Each];
    reason: string | null;
    hash: string;
    pack: number | null;
  };
}[A];

/** Everything done to the ledger, oldest first. All else is worked out from this and its packs. */
export type History = readonly Entry[];

export const readHistory = (db: Db): History =>
  db
    .prepare<[], Omit<Entry, 'detail'> & { detail: string }>(
      'SELECT audit.*, pack FROM ledger_entries JOIN audit ON audit.id = entry ORDER BY entry',
    )
    .all()
    .map((row) => ({ ...row, detail: JSON.parse(row.detail) }) as Entry);

export const entriesOf = <A extends Action>(history: History, action: A): Entry<A>[] =>
  history.filter((entry) => entry.action === action) as Entry<A>[];

/** Changes whenever the ledger does. */
export const stampOf = (history: History): string => history.at(-1)?.hash ?? '';

export const currentStamp = (db: Db): string =>
  db.prepare<[], string>('SELECT hash FROM audit WHERE id = (SELECT max(entry) FROM ledger_entries)').pluck().get() ??
  '';

export function record<A extends Action>(
  { db, log }: Change,
  action: A,
  detail: Details[A],
  { reason, pack }: { reason?: string; pack?: Pack } = {},
): void {
  db.prepare('INSERT INTO ledger_entries VALUES (?, ?)').run(
    log(action, pack ? { ...detail, rules: RULES } : detail, reason),
    pack ? savePack(db, pack) : null,
  );
}

export const closedThrough = (history: History): string | null =>
  entriesOf(history, 'ledger.close').at(-1)?.detail.period ?? null;

export function firstOpenPeriod(history: History): number {
  const closed = closedThrough(history);
  return closed === null ? 0 : periodOfText(closed) + 1;
}

export interface JournalRow {
  period: string;
  account: string;
  costCentre: string;
  debit: string;
  credit: string;
  lines: number;
}
