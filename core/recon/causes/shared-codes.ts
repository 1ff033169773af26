import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { entryCount, type TextColumn } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { bySide, firstRows, UNKNOWN_CODES, type Findings } from '../breaks/findings.ts';
import { hashColumn, HashIndex } from '../breaks/hashes.ts';
import { ruledCells, type KeyField, type Shape } from '../breaks/shape.ts';

/** A key field's bit in `sharedCodes`. The sign is kept for `UNKNOWN_CODES`. */
const bitOf = (place: number): number => (place < 31 ? 1 << place : 0);

/** Whether the other side also used a lone row's code, in that row's run. */
export const isSharedCode = ({ sharedCodes }: Findings, finding: number, keyPlace: number): boolean =>
  sharedCodes[finding] !== UNKNOWN_CODES && (sharedCodes[finding] & bitOf(keyPlace)) !== 0;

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

/** Fills in `sharedCodes` for the findings of one run, from all of that run's rows, which the queue does not keep. */
export function markSharedCodes(
  findings: Findings,
  shape: Shape,
  run: number,
  tables: Record<Side, Table | undefined>,
): void {
  const first = bySide((side) => firstRows(findings[side], findings.count));
  findings.run.forEach((own, finding) => own === run && (findings.sharedCodes[finding] = 0));
  for (const side of SIDES) {
    const other = side === 'master' ? 'matcher' : 'master';
    const lone = indexesWhere(findings.count, (finding) => findings.run[finding] === run && first[other][finding] < 0);
    for (const [place, field] of lone.length > 0 ? shape.key.entries() : []) {
      const used = codesUsed(tables[other], other, field);
      if (!used) continue;
      const own = hashColumn(ruledCells(findings[side].table, side, field));
      for (const finding of lone)
        if (used.find(own, first[side][finding]) >= 0) findings.sharedCodes[finding] |= bitOf(place);
    }
  }
}
