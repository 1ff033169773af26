import type { Change } from './audit.ts';
import type { Db } from './workspace.ts';

/** The settings whose names start with a prefix, by the rest of the name. */
export function readSettings(db: Db, prefix: string): Map<string, unknown> {
  const rows = db
    .prepare<[string], { name: string; value: string }>(
      'SELECT name, value, max(id) FROM settings WHERE instr(name, ?) = 1 GROUP BY name',
    )
    .all(prefix);
  return new Map(
    rows.filter((row) => row.value !== 'null').map((row) => [row.name.slice(prefix.length), JSON.parse(row.value)]),
  );
}

export function writeSetting({ db, log }: Change, name: string, value: unknown, reason?: string): void {
  const entry = log('setting', { name, value }, reason);
  db.prepare('INSERT INTO settings (name, value, entry) VALUES (?, ?, ?)').run(name, JSON.stringify(value), entry);
}
