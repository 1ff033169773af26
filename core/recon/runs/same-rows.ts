import { hash } from 'node:crypto';
import { joined } from '../../base/tables/arrays.ts';
import { blankTexts, entryCount, type Column, type TextColumn } from '../../base/tables/column.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { joinTexts, pickRows } from '../../base/tables/reshape.ts';
import { combineKeys, type Ranks } from '../../base/tables/sort.ts';
import type { Table } from '../../base/tables/table.ts';
import { hashBytes, wordsOf } from '../../base/tables/text-builder.ts';
import { readDate } from '../../base/values/date-text.ts';
import { canonicalText } from '../../base/values/text.ts';
import type { Sending } from './sendings.ts';

/** Finding the batches of a source's table that hold the same rows, in any order. */

/** The groups of two or more. */
export function sharing<T>(items: readonly T[], keyOf: (item: T, index: number) => unknown): T[][] {
  return [...Map.groupBy(items, keyOf).values()].filter((group) => group.length > 1);
}

function cellHasher(column: Column): (row: number) => number {
  if (column.kind === 'wide') return cellHasher(column.text);
  if (column.kind === 'decimal') return (row) => column.units[row] | 0;
  if (column.kind !== 'text') return (row) => column.values[row];
  const [{ offsets, codes }, words] = [column, wordsOf(column.bytes)];
  const hashes = new Int32Array(entryCount(column)).map((_, code) =>
    hashBytes(words, offsets[code], offsets[code + 1]),
  );
  return (row) => hashes[codes[row]];
}

/** Sums that equal batches share. They clear nearly all others without a sort. */
function checksummer(table: Table): (batch: Sending) => string {
  const hashers = [...table.columns.values()].map(cellHasher);
  return ({ part: { start }, rows }) =>
    hashers.map((hashOf) => rows.reduce((sum, row) => (sum + hashOf(start + row)) | 0, 0)).join();
}

/** For each batch, a text that only those with the same rows share. `keys` rank all their rows, laid end to end. */
function digests(batches: readonly Sending[], keys: readonly Ranks[]): string[] {
  const { ranks } = combineKeys(
    keys,
    batches.reduce((count, { rows }) => count + rows.length, 0),
  );
  let end = 0;
  return batches.map(({ rows }) => hash('sha256', ranks.slice(end, (end += rows.length)).sort()));
}

/** A cell of no known type, spelled one way where no meaning can be lost: `7.50` is `7.5`, but `007` is not `7`. */
function plainSpelling(cell: string): string {
  const text = canonicalText(cell);
  if (/^-?\d+\.\d+$/.test(text)) return text.replace(/\.?0*$/, '');
  const date = /^\d+$/.test(text) ? undefined : readDate(text);
  return date && !date.serial && date.mdy === date.dmy ? `\0${date.mdy} ${date.time} ${date.offset}` : text;
}

function fieldKeys(table: Table, batches: readonly Sending[]): Ranks[] {
  const rows = joined(batches.map(({ part, rows: own }) => own.map((row) => part.start + row)));
  // A cell that did not parse is blank, and its row's faults quote it.
  return [...table.columns.values(), table.faults].map((column) => rankRows(pickRows(column, rows)));
}

async function leftOutKeys(batches: readonly Sending[]): Promise<Ranks[]> {
  const leftOut = await Promise.all(batches.map(({ part }) => part.leftOut()));
  const headers = new Set(leftOut.flatMap((columns) => [...(columns?.keys() ?? [])]));
  const starts = new Map<Sending['part'], number>();
  let end = 0;
  const firsts = batches.flatMap(({ part }, index) => {
    if (starts.has(part)) return [];
    const { rowCount } = part.typed.table;
    starts.set(part, (end += rowCount) - rowCount);
    return [{ rowCount, columns: leftOut[index] }];
  });
  const rows = joined(batches.map(({ part, rows: own }) => own.map((row) => row + (starts.get(part) ?? 0))));
  const cellsUnder = (header: string): TextColumn =>
    joinTexts(firsts.map(({ rowCount, columns }) => columns?.get(header) ?? blankTexts(rowCount)));
  // Columns that could not be read may differ, so such a batch equals no other.
  const unread = joined(batches.map(({ rows: own }, index) => own.map(() => (leftOut[index] ? 0 : index + 1))));
  return [
    ...Array.from(headers, (header) => rankRows(pickRows(mapEntries(cellsUnder(header), plainSpelling), rows))),
    { ranks: unread, count: batches.length + 1 },
  ];
}

export interface Likeness {
  /** Groups of batches that are the same in every field, each in the order given. */
  inFields: Sending[][];
  /** Those that are also the same in the columns that no field reads. */
  inAll: Sending[][];
}

export async function likenessOf(table: Table, batches: readonly Sending[]): Promise<Likeness> {
  const sized = sharing(batches, ({ statement, rows }) => `${rows.length} ${statement}`);
  const checksum = sized.length > 0 ? checksummer(table) : undefined;
  const suspects = checksum ? sized.flatMap((group) => sharing(group, checksum)).flat() : [];
  if (suspects.length === 0) return { inFields: [], inAll: [] };
  const groupsBy = (keys: readonly Ranks[]): Sending[][] => {
    const all = digests(suspects, keys);
    return sharing(suspects, ({ statement }, index) => all[index] + statement);
  };
  const keys = fieldKeys(table, suspects);
  return { inFields: groupsBy(keys), inAll: groupsBy([...keys, ...(await leftOutKeys(suspects))]) };
}
