import { mapAhead } from '../../base/files/compress.ts';
import { oncePer } from '../../base/once.ts';
import { onThread } from '../../base/threads/pool.ts';
import { isWorthSharing, shared } from '../../base/threads/shared.ts';
import { sequence } from '../../base/tables/arrays.ts';
import { blankTexts, type Column, type DecimalColumn, type TextColumn } from '../../base/tables/column.ts';
import { rescaled } from '../../base/tables/numbers.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import type { Table } from '../../base/tables/table.ts';
import { list, named, number, optional, record, text, uint16s, uint8s } from '../../store/codec.ts';
import { packKind } from '../../store/pack-kind.ts';
import type { Pack } from '../../store/packs.ts';
import { origin } from '../../store/table-codecs.ts';
import type { Db } from '../../store/workspace.ts';
import { bareRows, joinBareRows, mapColumns, type BareRows } from './stored-rows.ts';

/** One file's typed rows. Nothing in it depends on the run or on other files, so equal rows are stored once. */
const FILE_ROWS_PACK = packKind({ kind: 'file rows', version: 1, codec: bareRows });

/** A table whose rows are in packs of their own. */
export interface TableByFiles extends Omit<Table, keyof BareRows> {
  /** The hash of each file's pack, in order. */
  files: string[];
  /** Of each decimal field. A file's pack has the least scale that its own values need. */
  scales: Map<string, number>;
}

export const tableByFiles = record<TableByFiles>({
  rowCount: ['rowCount', number],
  origins: ['origins', list(origin)],
  originOf: ['originOf', uint16s],
  repeats: ['repeats', optional(uint8s)],
  files: ['files', list(text)],
  scales: ['scales', named(number)],
});

/** Some rows, with only their own stretch of the dictionary. */
function sliceTexts(column: TextColumn, start: number, end: number): TextColumn {
  if (end - start === column.codes.length) return column;
  const { bytes, offsets } = column;
  const codes = column.codes.subarray(start, end);
  let [first, last] = [offsets.length, 0];
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] > last) last = codes[row];
    if (codes[row] < first && codes[row] > 0) first = codes[row];
  }
  if (last === 0) return blankTexts(codes.length);
  const ends = offsets.subarray(first - 1, last + 2);
  const sliced: TextColumn = {
    kind: 'text',
    codes: first === 1 ? codes : codes.map((code) => code && code - first + 1),
    bytes: bytes.subarray(offsets[first], offsets[last + 1]),
    offsets: first === 1 ? ends : ends.map((offset, entry) => (entry === 0 ? 0 : offset - offsets[first])),
  };
  return last - first < codes.length ? sliced : pickRows(sliced, sequence(codes.length));
}

/** A safe integer ends in no more zeros than this. */
const MOST_ZEROS = 15;

function atLeastScale({ scale, units }: DecimalColumn): DecimalColumn {
  let zeros = Math.min(scale, MOST_ZEROS);
  for (let row = 0; row < units.length && zeros > 0; row++) while (units[row] && units[row] % 10 ** zeros) zeros--;
  const factor = 10 ** zeros;
  return { kind: 'decimal', scale: scale - zeros, units: zeros === 0 ? units : units.map((value) => value / factor) };
}

function sliceColumn(column: Column, start: number, end: number): Column {
  if (column.kind === 'text') return sliceTexts(column, start, end);
  if (column.kind === 'wide') return { ...column, text: sliceTexts(column.text, start, end) };
  if (column.kind === 'decimal') return atLeastScale({ ...column, units: column.units.subarray(start, end) });
  return { ...column, values: column.values.subarray(start, end) };
}

/** The rows at which another file starts, and then the end. Rows that are not in the order of their files stay whole. */
function fileBounds({ originOf, rowCount }: Table): number[] {
  const bounds = [0];
  for (let row = 1; row < rowCount; row++) {
    if (originOf[row] < originOf[row - 1]) return [0, rowCount];
    if (originOf[row] > originOf[row - 1]) bounds.push(row);
  }
  return [...bounds, rowCount];
}

interface PackedTable {
  stored: TableByFiles;
  packs: Pack[];
}

export async function packByFiles(table: Table): Promise<PackedTable> {
  const bounds = fileBounds(table);
  const packs = await mapAhead(bounds.slice(1).entries(), ([file, end]) =>
    FILE_ROWS_PACK.pack({
      columns: mapColumns(table, (column) => sliceColumn(column, bounds[file], end)),
      lines: table.lines.subarray(bounds[file], end),
      faults: sliceTexts(table.faults, bounds[file], end),
    }),
  );
  const scales = new Map<string, number>();
  for (const [field, column] of table.columns) if (column.kind === 'decimal') scales.set(field, column.scale);
  return { stored: { ...table, files: packs.map(({ sha256 }) => sha256), scales }, packs };
}

/** It may be asked for ahead, so that another thread packs a table while this one matches it. */
export const packedTable = oncePer((table: Table): Promise<PackedTable> => {
  const packing = isWorthSharing(table.rowCount) ? onThread<PackedTable>('pack', shared(table)) : packByFiles(table);
  // The failure is thrown to whoever waits for it; until then it must not count as unhandled.
  packing.catch(() => undefined);
  return packing;
});

export async function openByFiles(db: Db, { files, scales, ...rest }: TableByFiles): Promise<Table> {
  const rows = joinBareRows(await mapAhead(files, (sha256) => FILE_ROWS_PACK.open(db, sha256)));
  const columns = mapColumns(rows, (column, field) =>
    column.kind === 'decimal' ? (rescaled(column, scales.get(field) ?? column.scale) ?? column) : column,
  );
  return { ...rest, ...rows, columns };
}
