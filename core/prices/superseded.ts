import { cellReader } from '../present/output/cell-reader.ts';
import { counted } from '../base/problem.ts';
import type { TextColumn } from '../base/tables/column.ts';
import { entriesWhere } from '../base/tables/entries.ts';
import type { IsoTable } from './iso-table.ts';

function markedEntries({ roles }: IsoTable): Uint8Array | undefined {
  const marks = roles.get('current') as TextColumn | undefined;
  return marks && entriesWhere(marks, (mark) => /^(?:F|FALSE|N|NO|0)$/.test(mark));
}

/** Whether a row is marked as not current; undefined if the file has no such marks. */
export function supersededTest(source: IsoTable): ((row: number) => boolean) | undefined {
  const [marks, isMark] = [source.roles.get('current') as TextColumn | undefined, markedEntries(source)];
  return marks && isMark && ((row) => isMark[marks.codes[row]] === 1);
}

/**
 * Leaves out, with a warning, each row that is not current and whose replacement is not in the file. Stored, it would
 * stand as the price. `starts` has the start of each row's interval.
 */
export function withoutLoneSuperseded(source: IsoTable, rows: Int32Array, starts: Float64Array): Int32Array {
  const isSuperseded = supersededTest(source);
  if (!isSuperseded || !markedEntries(source)?.includes(1)) return rows;
  const readers = (['node', 'id'] as const).flatMap((role) => source.roles.get(role) ?? []).map(cellReader);
  const keyOf = (row: number): string => JSON.stringify([starts[row], ...readers.map((read) => read(row))]);
  const lone = new Set(Array.from(rows.filter(isSuperseded), keyOf));
  for (const row of rows) if (!isSuperseded(row)) lone.delete(keyOf(row));
  const leftOut = new Set(rows.filter((row) => isSuperseded(row) && lone.has(keyOf(row))));
  if (leftOut.size === 0) return rows;
  const [first] = leftOut;
  source.warnings.push(
    `${source.name}:${source.table.lines[first]}: Left out ${counted(leftOut.size, 'superseded row')} (marked as not current) with no current row in the file. Download the current rows.`,
  );
  return rows.filter((row) => !leftOut.has(row));
}
