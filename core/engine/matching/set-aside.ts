import type { SourcePlan } from '../models/plan-types.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { BLANK, entryCount, type Column } from '../../base/tables/column.ts';
import { firstEqualEntries } from '../../base/tables/distinct-entries.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { combineKeys, type Ranks } from '../../base/tables/sort.ts';
import { columnOf, integersOf, mayHaveFaults, type Table } from '../../base/tables/table.ts';
import { DUPLICATE, EXCLUDED, INVALID, SUPERSEDED } from './result.ts';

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

/** For each id, how many rows have it, counting no further than two. */
function holdersOf(ids: Int32Array, count: number): Uint8Array {
  const holders = new Uint8Array(count);
  for (let row = 0; row < ids.length; row++) if (holders[ids[row]] < 2) holders[ids[row]]++;
  return holders;
}

function markRepeatedIds(table: Table, id: string, version: string | undefined, statuses: Uint8Array): void {
  const { ranks: ids, count } = identities(columnOf(table, id));
  const holders = holdersOf(ids, count);
  if (!holders.includes(2, 1)) return;
  const rows = indexesWhere(table.rowCount, (row) => holders[ids[row]] > 1 && ids[row] !== 0);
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
  if (mayHaveFaults(table))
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
