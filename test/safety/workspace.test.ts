import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { problemOf } from '../../core/base/problem.ts';
import { storeProblem } from '../../core/store/store-errors.ts';
import { Workspace } from '../../core/store/workspace.ts';
import { withWriterNote } from '../../core/store/writer-note.ts';

const FIRST = 'CREATE TABLE notes (text TEXT) STRICT;';
const SECOND = "ALTER TABLE notes ADD COLUMN author TEXT DEFAULT 'analyst1';";

let folder, path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  path = join(folder, 'desk.tieout');
});
afterEach(() => rmSync(folder, { recursive: true }));

/** What `work` gives on the workspace, or the problem that a user would be shown. */
function using(migrations, work, file = path) {
  const workspace = new Workspace(file, migrations);
  try {
    return work(workspace);
  } catch (error) {
    return storeProblem(error, file) ?? problemOf(error);
  } finally {
    workspace.close();
  }
}
const notes = ({ db }) => db.prepare('SELECT * FROM notes').all();
const add = (text) => (workspace) =>
  workspace.write((db) => db.prepare('INSERT INTO notes (text) VALUES (?)').run(text));

test('reading makes no file', () => {
  expect(using([FIRST], notes)).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test('an older workspace is read as it is, and the first write backs it up and upgrades it', () => {
  using([FIRST], add('kept'));
  expect(using([FIRST, SECOND], notes)).toEqual([{ text: 'kept', author: 'analyst1' }]);
  expect(using([FIRST], notes)).toEqual([{ text: 'kept' }]);
  using([FIRST, SECOND], add('later'));
  using([FIRST, SECOND], add('last'));
  const backups = readdirSync(folder).filter((name) => name.endsWith('.backup'));
  expect(backups).toHaveLength(1);
  expect(using([FIRST], notes, join(folder, backups[0]))).toEqual([{ text: 'kept' }]);
});

test.each(['itself', 'another'])('a reader of an older workspace sees what %s writes in upgrading it', (writer) => {
  using([FIRST], add('kept'));
  const formats = [FIRST, `${SECOND} CREATE TABLE tags (name TEXT) STRICT;`];
  const tags = ({ db }) => db.prepare('SELECT name FROM tags').pluck().all();
  const tag = (workspace) => workspace.write((db) => db.exec("INSERT INTO tags VALUES ('urgent')"));
  const seen = using(formats, (reader) => {
    const before = tags(reader);
    if (writer === 'itself') tag(reader);
    else using(formats, tag);
    return [before, tags(reader)];
  });
  expect([...seen, using(formats, tags)]).toEqual([[], ['urgent'], ['urgent']]);
});

test('an upgrade that fails half way leaves the old format whole', () => {
  using([FIRST], add('kept'));
  const before = readFileSync(path);
  expect(using([FIRST, SECOND, 'DROP TABLE absent;'], add('no')).cause).toContain('absent');
  expect(readdirSync(folder)).toEqual(['desk.tieout']);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a newer workspace is refused untouched, for reading and for writing', () => {
  using([FIRST, SECOND], add('kept'));
  const before = readFileSync(path);
  for (const work of [notes, add('no')]) expect(using([FIRST], work).code).toBe('workspace.newer');
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(['desk.tieout']);
});

test('a workspace that a newer Tieout upgrades while this one has it open is not written to', () => {
  const problem = using([FIRST], (workspace) => {
    add('kept')(workspace);
    using([FIRST, SECOND], (newer) => newer.write(() => undefined));
    return add('no')(workspace);
  });
  expect(problem.code).toBe('workspace.newer');
  expect(using([FIRST, SECOND], notes)).toHaveLength(1);
});

test.each([
  ['a text file', () => writeFileSync(path, 'trade_id,price\nT1,30.00\n')],
  ['a file of one byte', () => writeFileSync(path, '\n')],
  ["another program's database", () => new Database(path).exec('CREATE TABLE recipes (name)').close()],
])('%s is refused untouched', (_name, make) => {
  make();
  const before = readFileSync(path);
  for (const work of [notes, add('no')]) expect(using([FIRST], work).code).toBe('workspace.foreign');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a folder is not taken for a workspace', () => {
  mkdirSync(path);
  for (const work of [notes, add('no')]) expect(using([FIRST], work).code).toBe('workspace.foreign');
});

test('a write that fills the disk stores nothing, and says why', () => {
  using([FIRST], add('kept'));
  const problem = using([FIRST], (workspace) => {
    workspace.db.pragma('max_page_count = 4');
    return workspace.write(() => ['small', 'x'.repeat(100_000)].map((text) => add(text)(workspace)));
  });
  expect(problem.cause).toBe('The disk is full. Nothing was stored.');
  expect(using([FIRST], notes)).toEqual([{ text: 'kept' }]);
});

test('a writer that gives up waiting is told who has the file', () => {
  using([FIRST], add('kept'));
  const impatient = () =>
    using([FIRST], (workspace) => {
      workspace.db.pragma('busy_timeout = 0');
      return add('no')(workspace);
    });
  const named = using([FIRST], (holder) => holder.write(() => withWriterNote(path, 'analyst1', impatient)));
  expect(named.cause).toMatch(new RegExp(`held by analyst1 on .+ \\(process ${process.pid}\\)`));
  expect(using([FIRST], (holder) => holder.write(impatient)).cause).toContain('held by another program');
  expect(readdirSync(folder)).toEqual(['desk.tieout']);
});
