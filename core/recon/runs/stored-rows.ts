import { joined } from '../../base/tables/arrays.ts';
import type { Column } from '../../base/tables/column.ts';
import { joinColumns, joinTexts } from '../../base/tables/reshape.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { int32s, named, record } from '../../store/codec.ts';
import { column, textColumn } from '../../store/table-codecs.ts';

/** Rows without the files that they came from, so that they are the same under any file name and in any company. */
export type BareRows = Pick<Table, 'columns' | 'lines' | 'faults'>;

export const bareRows = record<BareRows>({
  columns: ['columns', named(column)],
  lines: ['lines', int32s],
  faults: ['faults', textColumn],
});

export const mapColumns = (
  { columns }: Pick<Table, 'columns'>,
  map: (cells: Column, field: string) => Column,
): Map<string, Column> => new Map(Array.from(columns, ([field, cells]) => [field, map(cells, field)]));

/** `joinColumns` would choose a wide column's kind and scale afresh, and stored rows must come back as they were. */
function joinAlike(parts: readonly Column[]): Column {
  if (!parts.every((part) => part.kind === 'wide')) return joinColumns(parts);
  return { ...parts[0], text: joinTexts(parts.map(({ text }) => text)) };
}

export const joinBareRows = (parts: readonly BareRows[]): BareRows => ({
  columns: mapColumns(parts[0], (_, field) => joinAlike(parts.map((part) => columnOf(part, field)))),
  lines: joined(parts.map(({ lines }) => lines)),
  faults: joinTexts(parts.map(({ faults }) => faults)),
});
