import { createHash, type Hash } from 'node:crypto';
import type { SourceFile } from '../base/files/source-file.ts';
import { ADVICE, refuse } from '../base/problem.ts';
import type { Change } from '../store/audit.ts';
import { saveSource } from '../store/sources.ts';
import type { Db } from '../store/workspace.ts';
import type { Fragment } from './points.ts';
import type { Publication } from './resolve.ts';
import { seriesKey, type Series } from './series.ts';

export const [IMPORTED, WITHDRAWN] = ['prices.import', 'prices.withdraw'];

export interface StoredTable extends Pick<Publication, 'source' | 'timezone' | 'preliminary'> {
  fragments: Fragment[];
}

/** What an import found in a file. It is kept in the audit entry, and shown in the list of imports. */
export interface FileSummary {
  name: string;
  layouts: string[];
  rows: number;
  invalid: number;
  nodes: number;
  /** The first and last operating days; empty if the file has no prices. */
  from: string;
  to: string;
  series: string[];
  /** One of its series, for the window to open. */
  first?: Series;
}

export interface ImportDetail extends FileSummary {
  import: number;
  sha256: string;
  created: number;
  digest: string;
}

/** Feeds an import's digest with one stored day. */
export function addToDigest(digest: Hash, table: Omit<StoredTable, 'fragments'>, of: Fragment): void {
  const when = `${of.day}|${of.hours}|${of.created}|${of.version}|${table.preliminary}|${table.timezone}`;
  digest
    .update(`${JSON.stringify([table.source, seriesKey(of)])}${when}|`)
    .update(of.points)
    .update('\n');
}

export function digestOf(tables: readonly StoredTable[]): string {
  const digest = createHash('sha256');
  for (const table of tables) for (const fragment of table.fragments) addToDigest(digest, table, fragment);
  return digest.digest('hex');
}

/** The import that holds these bytes, unless it has been withdrawn. */
export const importOf = (db: Db, sha256: string): number | undefined =>
  db
    .prepare<[string], number>(
      'SELECT id FROM price_imports WHERE sha256 = ? AND id NOT IN (SELECT import FROM price_withdrawals)',
    )
    .pluck()
    .get(sha256);

/** The time of an import. It is after every earlier one, even if this machine's clock is behind another's. */
export const importTime = (db: Db, now: number): number =>
  Math.max(now, db.prepare<[], number>('SELECT coalesce(max(created), 0) + 1 FROM price_imports').pluck().get() ?? 0);

function seriesIds(db: Db): (of: Series) => number | bigint {
  const known = new Map<string, number | bigint>();
  const find = db
    .prepare<unknown[], number>(
      'SELECT id FROM price_series WHERE (node, component, market, minutes, iso) = (?, ?, ?, ?, ?)',
    )
    .pluck();
  const insert = db.prepare('INSERT INTO price_series VALUES (NULL, ?, ?, ?, ?, ?)');
  return (of) => {
    const key = seriesKey(of);
    let id = known.get(key);
    if (id !== undefined) return id;
    const values = [of.node, of.component, of.market, of.minutes, of.iso];
    known.set(key, (id = find.get(values) ?? insert.run(values).lastInsertRowid));
    return id;
  };
}

export interface PreparedFile {
  file: SourceFile;
  tables: StoredTable[];
  summary: FileSummary;
  digest: string;
}

export function saveImport(
  { db, log }: Change,
  { file, tables, summary, digest }: PreparedFile,
  created: number,
): number {
  saveSource(db, file);
  const id = db.prepare<[], number>('SELECT coalesce(max(id), 0) + 1 FROM price_imports').pluck().get() ?? 1;
  const detail: ImportDetail = { import: id, ...summary, sha256: file.sha256, created, digest };
  const entry = log(IMPORTED, detail);
  db.prepare('INSERT INTO price_imports VALUES (?, ?, ?, ?, ?, ?)').run(
    id,
    entry,
    file.name,
    file.sha256,
    created,
    digest,
  );
  const insertTable = db.prepare('INSERT INTO price_tables VALUES (NULL, ?, ?, ?, ?)');
  const insertDay = db.prepare('INSERT INTO price_days VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)');
  const idOf = seriesIds(db);
  for (const { source, timezone, preliminary, fragments } of tables) {
    const table = insertTable.run(id, source, timezone, preliminary).lastInsertRowid;
    for (const of of fragments) insertDay.run(table, idOf(of), of.day, of.hours, of.created, of.version, of.points);
  }
  return id;
}

export interface ImportRecord extends ImportDetail {
  at: string;
  actor: string;
  /** Why it was withdrawn; null while it stands. */
  withdrawn: string | null;
}

/** Every import, newest first. */
export function listImports(db: Db): ImportRecord[] {
  const rows = db
    .prepare<[], Pick<ImportRecord, 'at' | 'actor' | 'withdrawn'> & { detail: string }>(
      `SELECT a.at, a.actor, a.detail, undone.reason AS withdrawn
       FROM price_imports i JOIN audit a ON a.id = i.entry
       LEFT JOIN price_withdrawals w ON w.import = i.id LEFT JOIN audit undone ON undone.id = w.entry
       ORDER BY i.id DESC`,
    )
    .all();
  return rows.map(({ detail, ...row }) => ({ ...(JSON.parse(detail) as ImportDetail), ...row }));
}

/** Sets an import aside. Its rows stay in the workspace, but no longer count. */
export function withdrawImport({ db, log }: Change, id: number, reason: string): { import: number; name: string } {
  const found = listImports(db).find((record) => record.import === id);
  if (!found || found.withdrawn !== null) {
    refuse({
      code: 'prices.noImport',
      cause: found ? `Price import ${id} has been withdrawn already.` : `There is no price import ${id}.`,
      remedy: ADVICE.priceImports,
    });
  }
  const detail = { import: id, name: found.name };
  db.prepare('INSERT INTO price_withdrawals VALUES (?, ?)').run(id, log(WITHDRAWN, detail, reason));
  return detail;
}

/** The names that hold some text, those that start with it first. */
export const findNodes = (db: Db, text: string, most: number): string[] =>
  db
    .prepare<[object], string>(
      `SELECT DISTINCT node FROM price_series s
       WHERE instr(node, :text) AND EXISTS (SELECT 1 FROM price_publications WHERE series = s.id)
       ORDER BY instr(node, :text) > 1, node LIMIT :most`,
    )
    .pluck()
    .all({ text, most });

/** Reads what has been published for a series over some days, in the order of days and then of import. */
export function publicationReader(db: Db): (of: Series, from: number, to: number) => Publication[] {
  const select = db.prepare<unknown[], Publication>(
    `SELECT * FROM price_publications
     WHERE (node, component, market, minutes) = (?, ?, ?, ?) AND iso IN (?, '') AND day BETWEEN ? AND ? ORDER BY day, id`,
  );
  return (of, from, to) => select.all(of.node, of.component, of.market, of.minutes, of.iso, from, to);
}

export const pricedDays = (db: Db, { node, component, market, minutes, iso }: Series): number[] =>
  db
    .prepare<unknown[], number>(
      `SELECT DISTINCT day FROM price_publications
       WHERE (node, component, market, minutes) = (?, ?, ?, ?) AND iso IN (?, '') ORDER BY day`,
    )
    .pluck()
    .all(node, component, market, minutes, iso);

/** A node's series. Wide rows are part of an ISO's series where there is one, and so are not listed apart. */
export function seriesOfNode(db: Db, node: string): (Series & { first: number; last: number })[] {
  const all = db
    .prepare<[string], Series & { first: number; last: number }>(
      `SELECT node, component, market, minutes, iso, min(day) AS first, max(day) AS last FROM price_publications
       WHERE node = ? GROUP BY series ORDER BY component <> 'total', component, market, minutes DESC, iso`,
    )
    .all(node);
  const wideTwin = (of: Series): (typeof all)[number] | undefined =>
    all.find((other) => seriesKey(other) === seriesKey({ ...of, iso: '' }));
  return all
    .filter((of) => of.iso !== '' || !all.some((other) => other !== of && wideTwin(other) === of))
    .map((of) => {
      const { first, last } = wideTwin(of) ?? of;
      return { ...of, first: Math.min(of.first, first), last: Math.max(of.last, last) };
    });
}
