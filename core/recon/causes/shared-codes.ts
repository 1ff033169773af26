import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { indexesWhere, isAllSame, sequence } from '../../base/tables/arrays.ts';
import { entryCount, rowCountOf, type Column, type TextColumn } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { bySide, firstRows, UNKNOWN_CODES, type Exceptions } from '../breaks/exceptions.ts';
import { HashIndex } from '../breaks/hash-index.ts';
import { hashColumn, textHashes } from '../breaks/hashes.ts';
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

/** Which rows' values are among some. Codes repeat, so each entry of a text column is looked up once. */
interface Usage {
  codes: Int32Array;
  isUsed: Int32Array;
}

function usageOf(column: Column, used: HashIndex): Usage {
  const codes = column.kind === 'text' ? column.codes : sequence(rowCountOf(column));
  const hashes = column.kind === 'text' ? textHashes(column) : hashColumn(column);
  return { codes, isUsed: hashes.low.map((_, code) => Number(used.find(hashes, code) >= 0)) };
}

const isUsedAt = ({ codes, isUsed }: Usage, row: number): boolean => isUsed[codes[row]] === 1;

/** Sets a bit for each exception of a run that has no row of the other side, if its own row's code is used there. */
function markLone(
  { run: runs, sharedCodes }: Exceptions,
  run: number,
  rows: Int32Array,
  otherRows: Int32Array,
  usage: Usage,
  bit: number,
): void {
  for (let exception = 0; exception < rows.length; exception++)
    if (rows[exception] >= 0 && otherRows[exception] < 0 && runs[exception] === run && isUsedAt(usage, rows[exception]))
      sharedCodes[exception] |= bit;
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
  if (!isAllSame(sharedCodes) || sharedCodes[0] !== 0)
    for (let exception = 0; exception < count; exception++) if (runs[exception] === run) sharedCodes[exception] = 0;
  for (const side of SIDES) {
    const other = side === 'master' ? 'matcher' : 'master';
    for (const [place, field] of first[other].includes(-1) ? shape.key.entries() : []) {
      const used = codesUsed(tables[other], other, field);
      if (!used) continue;
      const usage = usageOf(ruledCells(exceptions[side].table, side, field), used);
      markLone(exceptions, run, first[side], first[other], usage, bitOf(place));
    }
  }
  for (const [place, field] of codedFields(shape).entries().drop(shape.key.length)) {
    const [ours, theirs] = SIDES.map((side) => codesUsed(tables[side], side, field));
    if (!ours || !theirs) continue;
    const usage = bySide((side) =>
      usageOf(ruledCells(exceptions[side].table, side, field), side === 'master' ? theirs : ours),
    );
    for (let exception = 0; exception < count; exception++) {
      const [master, matcher] = [first.master[exception], first.matcher[exception]];
      if (runs[exception] !== run || master < 0 || matcher < 0) continue;
      if (isUsedAt(usage.master, master) && isUsedAt(usage.matcher, matcher)) sharedCodes[exception] |= bitOf(place);
    }
  }
}
