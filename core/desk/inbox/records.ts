import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { logInbox } from './entries.ts';
import { targetOf, type InboxRule } from './rules.ts';

/** What a sweep made of a file. `touched` is a file that was written again with the bytes that were last taken. */
export interface FileRecord {
  rule: string;
  target: string;
  name: string;
  date: string | null;
  /** Blank if it could not be opened. */
  sha256: string;
  /** Its size and times. While they hold, it is not read again. */
  mark: string;
  outcome: 'taken' | 'touched' | 'waiting' | 'refused' | 'dismissed';
  reason: string;
  /** What a refusal depended on besides the bytes. With none, the file is tried at every sweep. */
  basis: string | null;
}

export const RECORD_FIELDS = [
  'rule',
  'target',
  'name',
  'date',
  'sha256',
  'mark',
  'outcome',
  'reason',
  'basis',
] as const;

export function recordFiles(change: Change, records: readonly FileRecord[], dismissal?: { reason?: string }): void {
  const files = records.map((record) => Object.fromEntries(RECORD_FIELDS.map((field) => [field, record[field]])));
  const entry = logInbox(change, dismissal ? 'inbox.dismiss' : 'inbox.files', { files }, dismissal?.reason);
  const insert = change.db.prepare(`INSERT INTO inbox_files VALUES (NULL, :entry, :${RECORD_FIELDS.join(', :')})`);
  for (const file of files) insert.run({ ...file, entry });
}

/** One rule's records, each list oldest first. */
export class RuleRecords {
  readonly all: FileRecord[] = [];
  readonly #byName = new Map<string, FileRecord[]>();

  add(record: FileRecord): void {
    this.all.push(record);
    const own = this.#byName.get(record.name);
    if (own) own.push(record);
    else this.#byName.set(record.name, [record]);
  }

  of(name: string): readonly FileRecord[] {
    return this.#byName.get(name) ?? [];
  }

  /** The newest record, if it is of the file as it is. Two desks may each see other times on the same bytes. */
  current(name: string, mark: string): FileRecord | undefined {
    const own = this.of(name);
    for (let place = own.length - 1; place >= 0 && own[place].sha256 === own[own.length - 1].sha256; place--)
      if (own[place].mark === mark) return own[own.length - 1];
    return undefined;
  }

  lastTaken(name: string): FileRecord | undefined {
    return this.of(name).findLast(({ outcome }) => outcome === 'taken');
  }
}

/** A rule that is pointed at another model or source starts afresh. */
export function readRecords(db: Db, rules: readonly InboxRule[]): Map<string, RuleRecords> {
  const known = new Map(rules.map((rule) => [rule.name, { target: targetOf(rule), records: new RuleRecords() }]));
  const rows = db.prepare<[], FileRecord>(`SELECT ${RECORD_FIELDS.join()} FROM inbox_files ORDER BY id`).all();
  for (const row of rows) {
    const own = known.get(row.rule);
    if (own?.target === row.target) own.records.add(row);
  }
  return new Map(Array.from(known, ([name, { records }]) => [name, records]));
}

export interface TakenFile extends Pick<FileRecord, 'rule' | 'name' | 'date' | 'reason'> {
  at: string;
}

/** Newest first. */
export const lastTaken = (db: Db, most: number): TakenFile[] =>
  db
    .prepare<[number], TakenFile>(
      `SELECT rule, name, date, inbox_files.reason, at FROM inbox_files JOIN audit ON audit.id = entry
       WHERE outcome = 'taken' ORDER BY inbox_files.id DESC LIMIT ?`,
    )
    .all(most);
