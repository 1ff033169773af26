import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { refuseFileError } from '../base/files/file-errors.ts';
import { refuse } from '../base/problem.ts';
import { MIGRATIONS } from './migrations.ts';
import { addStandIns, dropStandIns } from './stand-ins.ts';
import { notAWorkspace } from './store-errors.ts';

export type Db = Database.Database;

/** "TIEO", in SQLite's header, tells a workspace from any other database. */
const APPLICATION_ID = 0x5449454f;
/** Milliseconds that a command waits for another's commit. */
const WAIT_FOR_TURN = 30_000;

function connect(path: string): Db {
  const db = new Database(path, { timeout: WAIT_FOR_TURN });
  try {
    // The default rollback journal stays: a write-ahead log is unsafe on a network share.
    // A commit is the journal's removal, which only EXTRA waits for; and only fullfsync empties a Mac's drive cache.
    db.exec('PRAGMA page_size = 16384; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON');
    db.exec('PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON');
  } catch (error) {
    db.close();
    throw error;
  }
  return db;
}

/** One SQLite file, made on the first write. One of an older format is read as it is, and upgraded by the first write. */
export class Workspace {
  readonly path: string;
  readonly #migrations: readonly string[];
  #file: Db | undefined;
  #isCurrent = false;
  /** The format that the file had when it was last read; 0 until then. */
  #formatRead = 0;
  #empty: Db | undefined;

  constructor(path: string, migrations: readonly string[] = MIGRATIONS) {
    this.path = path;
    this.#migrations = migrations;
  }

  /** The database to read. Until something is written, that is an empty one in memory. */
  get db(): Db {
    if (this.#file && (this.#isCurrent || this.#file.inTransaction)) return this.#file;
    const file = this.#hasContent() ? this.#open() : undefined;
    const format = file ? this.#formatOf(file) : 0;
    if (!file || format === 0) return (this.#empty ??= this.#blank().exec('PRAGMA query_only = ON'));
    this.#isCurrent = format === this.#migrations.length;
    if (format === this.#formatRead) return file;
    dropStandIns(file);
    if (!this.#isCurrent) {
      const model = this.#blank();
      addStandIns(file.exec('PRAGMA temp_store = MEMORY'), model);
      model.close();
    }
    this.#formatRead = format;
    return file;
  }

  /** The database, for work that would mean nothing on the empty stand-in for a file that is not there. */
  stored(purpose: string): Db {
    if (!this.db.memory) return this.db;
    refuse({
      code: 'workspace.missing',
      file: this.path,
      cause: `This workspace is missing or empty, so there is nothing to ${purpose}.`,
      remedy: 'Check its name. If it is on a network drive, connect that.',
    });
  }

  /** Asking is not reading, so it does not count as missing the workspace. */
  get exists(): boolean {
    return this.#hasContent();
  }

  /** Whether something was read, and all answers came from the empty stand-in. */
  get wasMissed(): boolean {
    return this.#empty !== undefined && !this.#isCurrent && this.#formatRead === 0;
  }

  /** Reads several things as of one moment. */
  read<T>(work: (db: Db) => T): T {
    const { db } = this;
    return db.transaction(work).deferred(db);
  }

  /** Runs `work` as the only writer. If it throws, nothing has changed. Commands use `context.change` instead. */
  write<T>(work: (db: Db) => T): T {
    const db = this.#open();
    if (!this.#isCurrent) this.#upgrade(db);
    const result = db
      .transaction(() => {
        this.#migrate(db);
        return work(db);
      })
      .immediate();
    this.#isCurrent = true;
    return result;
  }

  close(): void {
    this.#file?.close();
    this.#empty?.close();
    this.#file = this.#empty = undefined;
    this.#isCurrent = false;
    this.#formatRead = 0;
  }

  #blank(): Db {
    return connect(':memory:').exec(this.#migrations.join('\n'));
  }

  #hasContent(): boolean {
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) refuse(notAWorkspace(this.path));
      return stats !== undefined && stats.size > 0;
    } catch (error) {
      return refuseFileError(error, this.path, 'read');
    }
  }

  #open(): Db {
    if (this.#file) return this.#file;
    try {
      if (!this.#hasContent()) mkdirSync(dirname(this.path), { recursive: true });
    } catch (error) {
      refuseFileError(error, this.path, 'write');
    }
    return (this.#file = connect(this.path));
  }

  /** The file's format version; 0 for a database with nothing in it. */
  #formatOf(db: Db): number {
    const [application, format, pages] = db
      .prepare('SELECT * FROM pragma_application_id, pragma_user_version, (SELECT count(*) FROM sqlite_schema)')
      .raw()
      .get() as number[];
    // SQLite takes a file of one byte for an empty database.
    const isEmpty = application === 0 && pages === 0 && statSync(this.path).size !== 1;
    if (application !== APPLICATION_ID && !isEmpty) refuse(notAWorkspace(this.path));
    if (format > this.#migrations.length) {
      refuse({
        code: 'workspace.newer',
        file: this.path,
        cause: `A newer Tieout wrote this workspace (format ${format}; this one reads up to ${this.#migrations.length}).`,
        remedy: 'Update Tieout. The file has not been touched.',
      });
    }
    return isEmpty ? 0 : format;
  }

  /** Leaves a copy in the older format beside the file. */
  #upgrade(db: Db): void {
    const format = this.#formatOf(db);
    if (format === 0) return;
    dropStandIns(db);
    this.#formatRead = 0;
    if (format === this.#migrations.length) return;
    const backup = `${this.path}.format-${format}.${Date.now()}.${process.pid}.backup`;
    try {
      db.prepare('VACUUM INTO ?').run(backup);
      db.transaction(() => this.#migrate(db)).immediate();
    } catch (error) {
      if (existsSync(backup)) rmSync(backup);
      throw error;
    }
  }

  #migrate(db: Db): void {
    const pending = this.#migrations.slice(this.#formatOf(db));
    if (pending.length === 0) return;
    for (const migration of pending) db.exec(migration);
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${this.#migrations.length}`);
  }
}
