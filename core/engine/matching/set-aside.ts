import type { SourcePlan } from '../models/plan-types.ts';
import { gathered, indexesWhere, sequence } from '../../base/tables/arrays.ts';
import { BLANK, entryCount, type Column, type TextColumn } from '../../base/tables/column.ts';
import { compareEntries, rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { combineKeys, type Ranks } from '../../base/tables/sort.ts';
import { columnOf, integersOf, type Table } from '../../base/tables/table.ts';
import { hashBytes, wordsOf } from '../../base/tables/text-builder.ts';
import { DUPLICATE, EXCLUDED, INVALID, SUPERSEDED } from './result.ts';

/** The entries whose hash is near another's. Two small bit sets stay in cache, and clear most ids of repeating. */
function suspectsOf(hashes: Int32Array): Int32Array {
  const mask = 2 ** Math.ceil(Math.log2(hashes.length / 4 + 1)) - 1;
  const [once, twice] = [new Int32Array(mask + 1), new Int32Array(mask + 1)];
  for (let code = 1; code < hashes.length; code++) {
    const word = (hashes[code] >>> 5) & mask;
    twice[word] |= once[word] & (1 << hashes[code]);
    once[word] |= 1 << hashes[code];
  }
  return indexesWhere(
    hashes.length,
    (code) => code > 0 && (twice[(hashes[code] >>> 5) & mask] & (1 << hashes[code])) !== 0,
  );
}

/** For each entry, the first entry with the same text. Ids need no order, and hashing them is cheaper than sorting. */
function firstEqualEntries(column: TextColumn): Int32Array {
  const { offsets } = column;
  const words = wordsOf(column.bytes);
  const first = sequence(entryCount(column));
  const hashes = new Int32Array(first.length);
  for (let code = 1; code < first.length; code++) hashes[code] = hashBytes(words, offsets[code], offsets[code + 1]);
  const suspects = suspectsOf(hashes);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(suspects.length * 2 + 1)));
  const mask = slots.length - 1;
  for (const code of suspects) {
    let slot = hashes[code] & mask;
    let other = slots[slot];
    while (other !== 0 && (hashes[other] !== hashes[code] || compareEntries(column, other, code) !== 0)) {
      other = slots[(slot = (slot + 1) & mask)];
    }
    first[code] = slots[slot] = other || code;
  }
  return first;
}

/** The same small number for rows with the same id; 0 for a blank. */
function identities(column: Column): Ranks {
  if (column.kind === 'text')
    return { ranks: gathered(firstEqualEntries(column), column.codes), count: entryCount(column) };
  const { ranks } = rankRows(column);
  const numbers = new Map([[0, 0]]);
  const numberOf = (rank: number): number => numbers.get(rank) ?? numbers.set(rank, numbers.size).size - 1;
  return { ranks: ranks.map(numberOf), count: numbers.size };
}

function markRepeatedFiles({ origins, originOf, repeats }: Table, statuses: Uint8Array): void {
  const seen = new Set<string>();
  const sameBytes = origins.map(({ sha256, member }) => seen.size === seen.add(`${sha256} ${member}`).size);
  if (!repeats && !sameBytes.includes(true)) return;
  for (let row = 0; row < statuses.length; row++)
    if (sameBytes[originOf[row]] || repeats?.[row]) statuses[row] = DUPLICATE;
}

function markRepeatedIds(table: Table, id: string, version: string | undefined, statuses: Uint8Array): void {
  const { ranks: ids, count } = identities(columnOf(table, id));
  const holders = new Uint8Array(count);
  for (let row = 0; row < ids.length; row++) if (holders[ids[row]] < 2) holders[ids[row]]++;
  const rows = indexesWhere(table.rowCount, (row) => holders[ids[row]] > 1 && ids[row] !== 0);
  if (rows.length === 0) return;
  const ranksOf = (field: string): Ranks => rankRows(pickRows(columnOf(table, field), rows));

  const values = combineKeys([...table.columns.keys()].map(ranksOf), rows.length);
  const seen = new Uint8Array(Math.ceil(values.count / 8));
  rows.forEach((row, index) => {
    if (statuses[row] !== 0) return;
    const value = values.ranks[index];
    if (seen[value >> 3] & (1 << (value & 7))) statuses[row] = DUPLICATE;
    seen[value >> 3] |= 1 << (value & 7);
  });

  if (version === undefined) return;
  const versions = ranksOf(version).ranks;
  const highest = new Int32Array(count);
  rows.forEach((row, index) => (highest[ids[row]] = Math.max(highest[ids[row]], versions[index])));
  rows.forEach((row, index) => {
    if (statuses[row] === 0 && versions[index] < highest[ids[row]]) statuses[row] = SUPERSEDED;
  });
}

/** The status of each row that no matcher will try to match, and 0 for the rest. `day` is the date that was asked for. */
export function setAside(table: Table, source: SourcePlan, day: number | undefined): Uint8Array {
  const statuses = new Uint8Array(table.rowCount);
  const faults = table.faults.codes;
  for (let row = 0; row < statuses.length; row++) if (faults[row] !== 0) statuses[row] = INVALID;
  markRepeatedFiles(table, statuses);
  if (source.id !== undefined) markRepeatedIds(table, source.id, source.version, statuses);
  if (source.day !== undefined && day !== undefined) {
    const days = integersOf(table, source.day);
    for (let row = 0; row < statuses.length; row++)
      if (statuses[row] === 0 && days[row] !== day && days[row] !== BLANK) statuses[row] = EXCLUDED;
  }
  return statuses;
}
