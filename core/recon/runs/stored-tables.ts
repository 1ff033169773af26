import { mapAhead } from '../../base/files/compress.ts';
import { oncePer } from '../../base/once.ts';
import { onThread } from '../../base/threads/pool.ts';
import { isWorthSharing, shared } from '../../base/threads/shared.ts';
import type { Column, DecimalColumn } from '../../base/tables/column.ts';
import { rescaled } from '../../base/tables/numbers.ts';
import { sliceRows } from '../../base/tables/reshape.ts';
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

/** A safe integer ends in no more zeros than this. */
const MOST_ZEROS = 15;

function atLeastScale({ scale, units }: DecimalColumn): DecimalColumn {
  let zeros = Math.min(scale, MOST_ZEROS);
  for (let row = 0; row < units.length && zeros > 0; row++) while (units[row] && units[row] % 10 ** zeros) zeros--;
  const factor = 10 ** zeros;
  return { kind: 'decimal', scale: scale - zeros, units: zeros === 0 ? units : units.map((value) => value / factor) };
}

function sliceColumn(column: Column, start: number, end: number): Column {
  const sliced = sliceRows(column, start, end);
  return sliced.kind === 'decimal' ? atLeastScale(sliced) : sliced;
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
      faults: sliceRows(table.faults, bounds[file], end),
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
