import Database from 'better-sqlite3';
import { counted } from '../../base/problem.ts';
import { entryHash, type AuditEntry } from '../../store/audit.ts';
import { MIGRATIONS } from '../../store/migrations.ts';
import { loadPack, packHash, partsOfPack } from '../../store/packs.ts';
import { hashOfSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { compareWithLog, type Check } from '../../store/check.ts';

const guardsOf = (db: Db): string[] =>
  db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck().all();

export const checkFile: Check = ({ db, fail }) => {
  const faults = db.prepare<[], string>('PRAGMA integrity_check(5)').pluck().all();
  for (const fault of faults) if (fault !== 'ok') fail(`SQLite reports damage: ${fault}`);
  const orphans = db.prepare<[], string>('SELECT DISTINCT "table" FROM pragma_foreign_key_check').pluck().all();
  for (const table of orphans) fail(`The table ${table} refers to a row that is gone.`);
  const format = Number(db.pragma('user_version', { simple: true }));
  const fresh = new Database(':memory:').exec(MIGRATIONS.slice(0, format).join('\n'));
  const [expected, present] = [guardsOf(fresh), guardsOf(db)];
  fresh.close();
  for (const guard of expected) if (!present.includes(guard)) fail(`The append-only guard ${guard} has been removed.`);
  return `Its structure, and ${counted(expected.length, 'append-only guard')}`;
};

export const checkChain: Check = ({ db, fail }) => {
  let previous = { id: 0, hash: '' };
  for (const entry of db.prepare<[], AuditEntry>('SELECT * FROM audit ORDER BY id').iterate()) {
    if (entry.id !== previous.id + 1) fail('This entry is missing from the log.', previous.id + 1);
    else if (entry.hash !== entryHash(previous.hash, entry)) fail('This entry does not match its hash.', entry.id);
    previous = entry;
  }
  return `${counted(previous.id, 'entry', 'entries')}, each chained to the one before`;
};

const firstMention = (db: Db, sha256: string): number | undefined =>
  db.prepare<[string], number>('SELECT id FROM audit WHERE instr(detail, ?) ORDER BY id LIMIT 1').pluck().get(sha256);

export const checkSources: Check = async ({ db, fail, progress }) => {
  const hashes = db.prepare<[], string>('SELECT sha256 FROM sources').pluck().all();
  for (const [place, sha256] of hashes.entries()) {
    progress(place / hashes.length);
    // Bytes that no longer decompress have no hash.
    const found = await hashOfSource(db, sha256).catch(() => undefined);
    if (found !== sha256) fail(`The source file ${sha256} no longer has that hash.`, firstMention(db, sha256));
  }
  return `${counted(hashes.length, 'file')} hashed again`;
};

export const checkPacks: Check = ({ db, fail }) => {
  const ids = db.prepare<[], number>('SELECT id FROM packs').pluck().all();
  const stored = new Set(db.prepare<[], string>('SELECT sha256 FROM packs').pluck().all());
  for (const id of ids) {
    const pack = loadPack(db, id);
    const report = (text: string): void =>
      fail(`The stored result ${pack.sha256} ${text}.`, firstMention(db, pack.sha256));
    if (packHash(pack) !== pack.sha256) report('no longer has that hash');
    else if (!partsOfPack(pack).every((part) => stored.has(part))) report('has a part that is gone');
  }
  return `${counted(ids.length, 'result')} hashed again`;
};

export const checkSettings: Check = (scope) => {
  const rows = scope.db
    .prepare<[], { name: string; value: string; entry: number }>('SELECT * FROM settings ORDER BY id')
    .all()
    .map(({ name, value, entry }) => ({ entry, detail: { name, value: JSON.parse(value) as unknown } }));
  compareWithLog(scope, 'setting', ['setting'], rows);
  return `${counted(rows.length, 'change')} held to the log`;
};
