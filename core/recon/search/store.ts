import { asBuffer } from '../../base/tables/column.ts';
import { list, record, text, uint16s, uint8s, via } from '../../store/codec.ts';
import { packKind } from '../../store/pack-kind.ts';
import { savePack, type Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import type { Sieve } from './sieve.ts';
import type { GridTerms, TermNumbers } from './terms.ts';

/** Raise it with any change to what a search reads, or to how that is indexed. Indexes of other editions are ignored. */
const EDITION = 1;

/** The part of a matcher's index that every search reads. */
export interface IndexedTerms extends GridTerms {
  matcher: string;
  statuses: string[];
}

/** The part that is read only to count the lines that have a listed term. */
export interface IndexedLines {
  status: Uint8Array;
  numbers: TermNumbers;
}

/** As bytes, which a pack compresses. No term has a tab. */
const termLists = via<string[], Uint8Array>(
  uint8s,
  (lists) => new TextEncoder().encode(lists.join('\t')),
  (bytes) => (bytes.length === 0 ? [] : asBuffer(bytes).toString().split('\t')),
);

const sieve = record<Sieve>({
  amounts: ['amounts', uint8s],
  shortPieces: ['shortPieces', uint8s],
  longPieces: ['longPieces', uint8s],
});

export const TERMS_PACK = packKind({
  kind: 'search terms',
  version: 1,
  codec: list(
    record<IndexedTerms>({
      matcher: ['matcher', text],
      statuses: ['statuses', list(text)],
      listed: ['listed', termLists],
      sieve: ['sieve', sieve],
    }),
  ),
});

export const LINES_PACK = packKind({
  kind: 'search lines',
  version: 1,
  codec: list(record<IndexedLines>({ status: ['status', uint8s], numbers: ['numbers', list(uint16s)] })),
});

/** A run's two packs, or their ids. Each has an item for each matcher. */
export interface RunIndex<P> {
  run: number;
  terms: P;
  lines: P;
}

export const storedIndexes = (db: Db): RunIndex<number>[] =>
  db
    .prepare<[number], RunIndex<number>>('SELECT run, terms, lines FROM search_indexes WHERE edition = ? ORDER BY run')
    .all(EDITION);

/** Newest first, each with the rows of its files. */
export const unindexedRuns = (db: Db, mostRows: number): { run: number; rowCount: number }[] =>
  db
    .prepare<[number, number], { run: number; rowCount: number }>(
      `SELECT id AS run, (SELECT total(value ->> 'rows') FROM json_each(outcome, '$.files')) AS rowCount FROM runs
       WHERE id IN (SELECT id FROM runs EXCEPT SELECT run FROM search_indexes WHERE edition = ?) AND rowCount <= ?
       ORDER BY id DESC`,
    )
    .all(EDITION, mostRows);

/** Another writer may have stored the same ones meanwhile. */
export function saveIndexes(db: Db, indexes: readonly RunIndex<Pack>[]): void {
  const insert = db.prepare('INSERT OR IGNORE INTO search_indexes VALUES (?, ?, ?, ?)');
  for (const { run, terms, lines } of indexes) insert.run(run, EDITION, savePack(db, terms), savePack(db, lines));
}
