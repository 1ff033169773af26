import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { indexesWhere, sequence } from '../../base/tables/arrays.ts';
import { entryCount, rowCountOf, type Column, type TextColumn } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { bySide, firstRows, UNKNOWN_CODES, type Exceptions } from '../breaks/exceptions.ts';
import { hashColumn, HashIndex, textHashes } from '../breaks/hashes.ts';
import { codedFields, ruledCells, type KeyField, type MatcherOutline } from '../breaks/outline.ts';

/** A coded field's bit in `sharedCodes`. The sign is kept for `UNKNOWN_CODES`. */
const bitOf = (place: number): number => (place < 31 ? 1 << place : 0);

/** Whether the other side also used a lone row's code, in that row's run. For a pair's compared codes: both of them. */
export const isSharedCode = ({ sharedCodes }: Exceptions, exception: number, keyPlace: number): boolean =>
  sharedCodes[exception] !== UNKNOWN_CODES && (sharedCodes[exception] & bitOf(keyPlace)) !== 0;

/** The column with each of its values once. */
function distinct(column: TextColumn): TextColumn {
  const { codes } = column;
  const isUsed = new Uint8Array(entryCount(column));
  for (let row = 0; row < codes.length; row++) isUsed[codes[row]] = 1;
  return { ...column, codes: indexesWhere(isUsed.length, (code) => code > 0 && isUsed[code] === 1) };
}

function codesUsed(table: Table | undefined, side: Side, field: KeyField): HashIndex | undefined {
  const name = field[side] ?? '';
  const column = table?.columns.get(name);
  if (column?.kind !== 'text') return undefined;
  const used = distinct(column);
  const rowCount = used.codes.length;
  const hashes = hashColumn(ruledCells({ rowCount, columns: new Map([[name, used]]) }, side, field));
  const index = new HashIndex(rowCount);
  for (let row = 0; row < rowCount; row++) index.add(hashes, row);
  return index;
}

/** Whether a row's value is among those `used`. Codes repeat, so each entry of a text column is looked up once. */
function usedTest(column: Column, used: HashIndex): (row: number) => boolean {
  const codes = column.kind === 'text' ? column.codes : sequence(rowCountOf(column));
  const hashes = column.kind === 'text' ? textHashes(column) : hashColumn(column);
  const isUsed = hashes.low.map((_, code) => Number(used.find(hashes, code) >= 0));
  return (row) => isUsed[codes[row]] === 1;
}

/** Fills in `sharedCodes` for the exceptions of one run, from all of that run's rows, which the queue does not keep. */
export function markSharedCodes(
  exceptions: Exceptions,
  shape: MatcherOutline,
  run: number,
  tables: Record<Side, Table | undefined>,
): void {
  const first = bySide((side) => firstRows(exceptions[side], exceptions.count));
  const { count, run: runs, sharedCodes } = exceptions;
  for (let exception = 0; exception < count; exception++) if (runs[exception] === run) sharedCodes[exception] = 0;
  for (const side of SIDES) {
    const other = side === 'master' ? 'matcher' : 'master';
    const otherRows = first[other];
    const lone = indexesWhere(count, (exception) => runs[exception] === run && otherRows[exception] < 0);
    for (const [place, field] of lone.length > 0 ? shape.key.entries() : []) {
      const used = codesUsed(tables[other], other, field);
      if (!used) continue;
      const isUsed = usedTest(ruledCells(exceptions[side].table, side, field), used);
      const rows = first[side];
      for (let at = 0; at < lone.length; at++) if (isUsed(rows[lone[at]])) sharedCodes[lone[at]] |= bitOf(place);
    }
  }
  for (const [place, field] of codedFields(shape).entries().drop(shape.key.length)) {
    const [ours, theirs] = SIDES.map((side) => codesUsed(tables[side], side, field));
    if (!ours || !theirs) continue;
    const isShared = bySide((side) =>
      usedTest(ruledCells(exceptions[side].table, side, field), side === 'master' ? theirs : ours),
    );
    for (let exception = 0; exception < count; exception++) {
      const [master, matcher] = [first.master[exception], first.matcher[exception]];
      if (runs[exception] !== run || master < 0 || matcher < 0) continue;
      if (isShared.master(master) && isShared.matcher(matcher)) sharedCodes[exception] |= bitOf(place);
    }
  }
}
