import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { entryCount, type TextColumn } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { bySide, firstRows, UNKNOWN_CODES, type Exceptions } from '../breaks/exceptions.ts';
import { hashColumn, HashIndex } from '../breaks/hashes.ts';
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

/** Fills in `sharedCodes` for the exceptions of one run, from all of that run's rows, which the queue does not keep. */
export function markSharedCodes(
  exceptions: Exceptions,
  shape: MatcherOutline,
  run: number,
  tables: Record<Side, Table | undefined>,
): void {
  const first = bySide((side) => firstRows(exceptions[side], exceptions.count));
  exceptions.run.forEach((own, exception) => own === run && (exceptions.sharedCodes[exception] = 0));
  for (const side of SIDES) {
    const other = side === 'master' ? 'matcher' : 'master';
    const lone = indexesWhere(
      exceptions.count,
      (exception) => exceptions.run[exception] === run && first[other][exception] < 0,
    );
    for (const [place, field] of lone.length > 0 ? shape.key.entries() : []) {
      const used = codesUsed(tables[other], other, field);
      if (!used) continue;
      const own = hashColumn(ruledCells(exceptions[side].table, side, field));
      for (const exception of lone)
        if (used.find(own, first[side][exception]) >= 0) exceptions.sharedCodes[exception] |= bitOf(place);
    }
  }
  for (const [place, field] of codedFields(shape).entries().drop(shape.key.length)) {
    const [ours, theirs] = SIDES.map((side) => codesUsed(tables[side], side, field));
    if (!ours || !theirs) continue;
    const own = bySide((side) => hashColumn(ruledCells(exceptions[side].table, side, field)));
    for (let exception = 0; exception < exceptions.count; exception++) {
      const [master, matcher] = [first.master[exception], first.matcher[exception]];
      if (exceptions.run[exception] !== run || master < 0 || matcher < 0) continue;
      if (theirs.find(own.master, master) >= 0 && ours.find(own.matcher, matcher) >= 0)
        exceptions.sharedCodes[exception] |= bitOf(place);
    }
  }
}
