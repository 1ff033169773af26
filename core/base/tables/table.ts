import { indexesWhere, joined, sequence } from './arrays.ts';
import { entryCount, type Column, type IntegerColumn, type NumberColumn, type TextColumn } from './column.ts';
import { joinColumns, joinTexts, pickRows } from './reshape.ts';
import { fetched, routeTo } from './route.ts';

/** A file that rows came from, and how it was read. A row is cited as (`sha256`, `member`, line). */
export interface Origin {
  name: string;
  sha256: string;
  /** The file inside an archive, or the sheet; empty for a plain file. */
  member: string;
  format: string;
  /** The name of the source's layout that fitted; empty for its own fields. */
  layout: string;
  /** The header that each field was read from. */
  headers: [field: string, header: string][];
  decimalMark: '.' | ',';
  /** Set where they were chosen, so that a line can be found in the file again. */
  encoding?: string;
  records?: string;
  guide?: string;
  /** Set where a column of dates such as 6/1/2026 needed an order. */
  dateOrder?: 'mdy' | 'dmy';
}

/** Typed rows, as columns. */
export interface Table {
  rowCount: number;
  columns: Map<string, Column>;
  origins: Origin[];
  /** For each row, its index in `origins`. */
  originOf: Uint16Array;
  /** For each row, the line on which it starts, from 1. */
  lines: Int32Array;
  /** Everything that is wrong with each row; blank for a valid one. A cell that did not parse is blank. */
  faults: TextColumn;
  /** 1 for each row of a file or statement that an earlier file of a run's source has too. Absent if there is none. */
  repeats?: Uint8Array;
}

export const originName = ({ name, member }: Pick<Origin, 'name' | 'member'>): string =>
  member === '' ? name : `${name}/${member}`;

export function columnOf(table: Pick<Table, 'columns'>, field: string): Column {
  const column = table.columns.get(field);
  if (!column) throw new Error(`The table has no field "${field}".`);
  return column;
}

function columnOfKind(table: Pick<Table, 'columns'>, field: string, kinds: readonly Column['kind'][]): Column {
  const column = columnOf(table, field);
  if (!kinds.includes(column.kind)) throw new Error(`The field "${field}" holds ${column.kind}, not ${kinds[0]}.`);
  return column;
}

export const textsOf = (table: Pick<Table, 'columns'>, field: string): TextColumn =>
  columnOfKind(table, field, ['text']) as TextColumn;

export const numbersOf = (table: Pick<Table, 'columns'>, field: string): NumberColumn =>
  columnOfKind(table, field, ['decimal', 'wide']) as NumberColumn;

export const integersOf = (table: Pick<Table, 'columns'>, field: string): Int32Array =>
  (columnOfKind(table, field, ['date', 'hour', 'contract']) as IntegerColumn).values;

/** One table after another. They have the same fields. */
export function joinTables(parts: readonly Table[]): Table {
  if (parts.length === 1) return parts[0];
  const origins: Origin[] = [];
  const originOf = parts.map((part) => {
    const first = origins.length;
    origins.push(...part.origins);
    return part.originOf.map((index) => index + first);
  });
  const fields = [...parts[0].columns.keys()];
  return {
    rowCount: parts.reduce((count, part) => count + part.rowCount, 0),
    columns: new Map(fields.map((field) => [field, joinColumns(parts.map((part) => columnOf(part, field)))])),
    origins,
    originOf: joined(originOf),
    lines: joined(parts.map((part) => part.lines)),
    faults: joinTexts(parts.map((part) => part.faults)),
  };
}

/** False for most tables, which then need no look at each row. */
export const mayHaveFaults = ({ faults }: Table): boolean => entryCount(faults) > 1;

export const validRows = (table: Table): Int32Array =>
  mayHaveFaults(table)
    ? indexesWhere(table.rowCount, (row) => table.faults.codes[row] === 0)
    : sequence(table.rowCount);

/** A table of just these rows, in this order. */
export function tableOfRows(table: Table, rows: Int32Array): Table {
  const picks = routeTo(rows);
  return {
    rowCount: rows.length,
    columns: new Map([...table.columns].map(([field, column]) => [field, pickRows(column, picks)])),
    origins: table.origins,
    originOf: table.origins.length > 1 ? fetched(table.originOf, picks) : new Uint16Array(rows.length),
    lines: fetched(table.lines, picks),
    faults: pickRows(table.faults, picks),
  };
}

/** The table with each origin once, and none that no row comes from. */
export function withUsedOrigins(table: Table): Table {
  if (table.origins.length === 1 && table.rowCount > 0) return table;
  const isUsed = new Uint8Array(table.origins.length);
  for (let row = 0; row < table.rowCount; row++) isUsed[table.originOf[row]] = 1;
  const origins: Origin[] = [];
  const known = new Map<string, number>();
  const places = table.origins.map((origin, at) => {
    if (!isUsed[at]) return 0;
    const key = JSON.stringify([origin.sha256, origin.member, origin.name, origin.layout]);
    if (!known.has(key)) known.set(key, origins.push(origin) - 1);
    return known.get(key) ?? 0;
  });
  if (origins.length === table.origins.length) return table;
  return { ...table, origins, originOf: table.originOf.map((at) => places[at]) };
}
