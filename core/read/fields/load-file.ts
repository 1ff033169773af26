import { matchesGlob } from 'node:path';
import type { SourceFile } from '../../base/files/source-file.ts';
import { shared } from '../../base/threads/shared.ts';
import { headerKey } from '../rows/header.ts';
import type { ReadRequest } from '../rows/raw-table.ts';
import { readTables } from '../open/read.ts';
import { readDate, type DateOrder } from '../../base/values/date-text.ts';
import { Zone } from '../../base/values/zone.ts';
import { agreedOrder, dependsOnOrder, ordersProvedBy } from './date-order.ts';
import type { Layout, ReadOptions, TableSpec } from './field.ts';
import { readLeftOut, type LeftOut } from './left-out.ts';
import { parseEntries } from './parse-entries.ts';
import { needsOf, typeTable, type TypedPart } from './type-table.ts';

export interface Input {
  file: SourceFile;
  /** These win over the layout's. */
  options?: ReadOptions;
}

function layoutsFor(name: string, layouts: readonly Layout[]): Layout[] {
  const named = layouts.filter(({ file }) => file !== undefined && matchesGlob(name.toLowerCase(), file.toLowerCase()));
  return named.length > 0 ? named : layouts.filter(({ file }) => file === undefined);
}

const optionsFor = (layout: Layout, chosen: ReadOptions = {}): ReadOptions => ({
  encoding: chosen.encoding ?? layout.encoding,
  dateOrder: chosen.dateOrder ?? layout.dateOrder,
  decimal: chosen.decimal ?? layout.decimal,
  sheet: chosen.sheet ?? layout.sheet,
  records: chosen.records ?? layout.records,
});

export interface LoadTask extends Input {
  spec: TableSpec;
  /** Other threads are busy with other files, so this one is not shared out. */
  onOneThread?: boolean;
  /** Other threads will read its table. */
  isShared?: boolean;
  /** The date order of the source's other files, by `headersKey`. */
  likelyOrders?: ReadonlyMap<string, DateOrder | undefined>;
}

export const headersKey = (headers: readonly string[]): string => JSON.stringify(headers.map(headerKey).sort());

function requestFor({ file, options, spec, onOneThread }: LoadTask): ReadRequest {
  const layouts = layoutsFor(file.name, spec.layouts);
  // Headers cannot choose what is needed to find them, so that comes from the last layout, the most general.
  const { encoding, sheet, records, decimal } = optionsFor(layouts[layouts.length - 1], options);
  return { layouts: layouts.map(({ fields }) => needsOf(fields)), encoding, sheet, records, decimal, onOneThread };
}

/** The columns that a file's parts leave out. A glance fills only their first rows. */
export const leftOutOf = (
  task: LoadTask,
  parts: readonly TypedPart[],
  glance = false,
): Promise<(LeftOut | undefined)[]> =>
  readLeftOut(
    task.file,
    { ...requestFor(task), glance },
    parts.map(({ table }) => table),
  );

/** For each part, the date order that its other columns prove. A glance first spares most files a second reading. */
async function ordersOfLeftOut(task: LoadTask, parts: readonly TypedPart[]): Promise<(DateOrder | undefined)[]> {
  const opening = (await leftOutOf(task, parts, true)).flatMap((columns) => [...(columns?.values() ?? [])]);
  if (!opening.some((column) => parseEntries(column, readDate).some(dependsOnOrder))) return [];
  return (await leftOutOf(task, parts)).map((columns) =>
    agreedOrder([...(columns?.values() ?? [])].flatMap(ordersProvedBy)),
  );
}

export async function loadFile(task: LoadTask): Promise<TypedPart[]> {
  const { file, options, spec, likelyOrders } = task;
  const zone = new Zone(spec.timezone);
  const layouts = layoutsFor(file.name, spec.layouts);
  const tables = await readTables(file, requestFor(task));
  const typed = (index: number, known?: DateOrder): TypedPart => {
    const raw = tables[index];
    const layout = layouts[raw.header.layout];
    const likely = likelyOrders?.get(headersKey(raw.header.cells));
    const part = typeTable(raw, file, layout, zone, optionsFor(layout, options), { known, likely });
    return task.isShared ? { ...part, table: shared(part.table) } : part;
  };
  const parts = tables.map((_, index) => typed(index));
  if (!parts.some(({ dates }) => dates.guessed)) return parts;
  const known = await ordersOfLeftOut(task, parts);
  return parts.map((part, index) => (part.dates.guessed && known[index] ? typed(index, known[index]) : part));
}
