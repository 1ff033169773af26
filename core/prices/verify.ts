import { createHash, type Hash } from 'node:crypto';
import { quoted } from '../problem.ts';
import type { Db } from '../store/workspace.ts';
import type { Fragment } from './points.ts';
import { addToDigest, IMPORTED, WITHDRAWN, type ImportDetail, type StoredTable } from './store.ts';

interface ImportRow extends Pick<ImportDetail, 'name' | 'sha256' | 'created' | 'digest'> {
  id: number;
  entry: number;
}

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

/** Checks every stored price, import and withdrawal against the audit entry that recorded it. */
export async function verifyPrices(db: Db): Promise<string[]> {
  const problems: string[] = [];
  const entries = db.prepare<[string], { id: number; detail: string }>('SELECT id, detail FROM audit WHERE action = ?');
  const logged = (action: string): [number, Partial<ImportDetail>][] =>
    entries.all(action).map(({ id, detail }) => {
      try {
        return [id, { ...JSON.parse(detail) }];
      } catch {
        return [id, {}];
      }
    });

  const imports = new Map(
    db
      .prepare<[], ImportRow>('SELECT * FROM price_imports')
      .all()
      .map((row) => [row.id, row]),
  );
  const digests = storedDigests(db);
  const hasSource = db.prepare<[string]>('SELECT 1 FROM sources WHERE sha256 = ?');
  for (const [entry, detail] of logged(IMPORTED)) {
    const id = detail.import ?? 0;
    const row = imports.get(id);
    const about = `Price import ${id} (${quoted(detail.name ?? '')}, audit entry ${entry})`;
    const digest = (digests.get(id) ?? createHash('sha256')).digest('hex');
    if (!row) problems.push(`${about} is missing.`);
    else if (
      row.entry !== entry ||
      (['name', 'sha256', 'created', 'digest'] as const).some((key) => row[key] !== detail[key])
    ) {
      problems.push(`${about} differs from its audit entry.`);
    } else if (digest !== detail.digest) problems.push(`${about} has prices that were changed, added or removed.`);
    else if (!hasSource.get(row.sha256)) problems.push(`${about} has lost its source file.`);
    imports.delete(id);
    digests.delete(id);
  }
  for (const { id, name } of imports.values())
    problems.push(`Price import ${id} (${quoted(name)}) has no audit entry.`);
  if (digests.keys().some((id) => id === null || !imports.has(id))) problems.push('Some prices belong to no import.');

  const withdrawals = new Map(
    db.prepare<[], [number, number]>('SELECT import, entry FROM price_withdrawals').raw().all(),
  );
  for (const [entry, detail] of logged(WITHDRAWN)) {
    if (withdrawals.get(detail.import ?? 0) === entry) withdrawals.delete(detail.import ?? 0);
    else problems.push(`The withdrawal of price import ${detail.import} (audit entry ${entry}) is missing.`);
  }
  for (const id of withdrawals.keys()) problems.push(`The withdrawal of price import ${id} has no audit entry.`);
  return problems;
}
