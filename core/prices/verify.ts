import { createHash, type Hash } from 'node:crypto';
import { compareWithLog, loggedEntries, type Check, type Scope } from '../store/check.ts';
import { counted, quoted } from '../base/problem.ts';
import type { Db } from '../store/workspace.ts';
import type { Fragment } from './points.ts';
import { addToDigest, IMPORTED, WITHDRAWN, type ImportDetail, type StoredTable } from './store.ts';

const RECORDED = ['name', 'sha256', 'created', 'digest'] as const;

type ImportRow = Pick<ImportDetail, (typeof RECORDED)[number]> & { id: number; entry: number };

function storedDigests(db: Db): Map<number | null, Hash> {
  const digests = new Map<number | null, Hash>();
  const days = db.prepare<[], Fragment & StoredTable & { import: number | null }>(
    `SELECT import, source, timezone, preliminary, node, component, market, minutes, iso, day, hours, created, version, points
     FROM price_days d LEFT JOIN price_tables t ON t.id = d.price_table LEFT JOIN price_series s ON s.id = d.series
     ORDER BY d.id`,
  );
  for (const day of days.iterate()) {
    const digest = digests.get(day.import) ?? createHash('sha256');
    digests.set(day.import, digest);
    addToDigest(digest, day, day);
  }
  return digests;
}

function checkWithdrawals(scope: Scope): void {
  const rows = scope.db
    .prepare<[], { entry: number; import: number; name: string }>(
      `SELECT w.entry, import, name FROM price_withdrawals w LEFT JOIN price_imports i ON i.id = w.import ORDER BY w.entry`,
    )
    .all();
  const stored = rows.map(({ entry, ...detail }) => ({ entry, detail }));
  compareWithLog(scope, 'withdrawal of prices', [WITHDRAWN], stored);
}

/** Holds every stored price, import and withdrawal to the audit entry that recorded it. */
export const checkPrices: Check = (scope) => {
  const { db, fail } = scope;
  const rows = db.prepare<[], ImportRow>('SELECT * FROM price_imports').all();
  const imports = new Map(rows.map((row) => [row.id, row]));
  const digests = storedDigests(db);
  const hasSource = db.prepare<[string]>('SELECT 1 FROM sources WHERE sha256 = ?');
  const faultOf = (entry: number, detail: ImportDetail): string | undefined => {
    const row = imports.get(detail.import);
    if (!row) return 'is missing';
    if (row.entry !== entry || RECORDED.some((key) => row[key] !== detail[key])) return 'is not what the log says';
    const digest = (digests.get(row.id) ?? createHash('sha256')).digest('hex');
    if (digest !== detail.digest) return 'has prices that were changed, added or removed';
    return hasSource.get(row.sha256) ? undefined : 'has lost its source file';
  };
  for (const { id: entry, detail } of loggedEntries<ImportDetail>(db, IMPORTED)) {
    const fault = faultOf(entry, detail);
    if (fault) fail(`Price import ${detail.import} (${quoted(detail.name)}) ${fault}.`, entry);
    imports.delete(detail.import);
    digests.delete(detail.import);
  }
  for (const { id, name } of imports.values()) fail(`Price import ${id} (${quoted(name)}) is not in the log.`);
  if (digests.keys().some((id) => id === null || !imports.has(id))) fail('Some prices belong to no import.');
  checkWithdrawals(scope);
  return `${counted(rows.length, 'price import')} held to the log`;
};
