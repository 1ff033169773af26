import { matchesGlob } from 'node:path';
import type { SourceFile } from '../files/source-file.ts';
import { readTables } from '../formats/read.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { counted, refuse, Refusal } from '../problem.ts';
import { indexesWhere } from '../tables/arrays.ts';
import { cellText } from '../tables/column.ts';
import { joinTables, originName, type Table } from '../tables/table.ts';
import { Zone } from '../values/zone.ts';
import { Pool, threadCount } from '../workers/pool.ts';
import type { Layout, ReadOptions, TableSpec } from './field.ts';
import { needsOf, typeTable, type Typed } from './type-table.ts';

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
}

export async function loadFile({ file, options, spec, onOneThread }: LoadTask): Promise<Typed[]> {
  const zone = new Zone(spec.timezone);
  const layouts = layoutsFor(file.name, spec.layouts);
  // Headers cannot choose what is needed to find them, so that comes from the last layout, the most general.
  const { encoding, sheet, records, decimal } = optionsFor(layouts[layouts.length - 1], options);
  const tables = await readTables(file, {
    layouts: layouts.map(({ fields }) => needsOf(fields)),
    encoding,
    sheet,
    records,
    decimal,
    onOneThread,
  });
  return tables.map((raw) =>
    typeTable(raw, file, layouts[raw.header.layout], zone, optionsFor(layouts[raw.header.layout], options)),
  );
}

/** Like `Promise.all`, but the failure reported is the first in order, not in time, so that a refusal is repeatable. */
export async function allInOrder<T>(work: readonly Promise<T>[]): Promise<T[]> {
  return (await Promise.allSettled(work)).map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}

const loaders = new Pool<LoadTask, Typed[]>('load');
/** Below this, starting a thread costs more than it saves. */
const LEAST_BYTES_FOR_A_THREAD = 2 ** 23;

export const bytesIn = (inputs: readonly Input[]): number => inputs.reduce((sum, { file }) => sum + file.size, 0);

/** A file that is not much more than one thread's share of all the bytes is read and typed whole, on that thread. */
function startLoading(task: LoadTask, allBytes: number): Promise<Typed[]> {
  const { size } = task.file;
  const getsThread = size >= LEAST_BYTES_FOR_A_THREAD && threadCount() > 1 && size * threadCount() < 1.4 * allBytes;
  return getsThread ? loaders.run({ ...task, onOneThread: true }) : loadFile(task);
}

/** Reads files of any format into one typed table, in the order given. `allBytes` counts those being read beside them. */
export async function loadTable(inputs: readonly Input[], spec: TableSpec, allBytes = bytesIn(inputs)): Promise<Typed> {
  const parts = (await allInOrder(inputs.map((input) => startLoading({ ...input, spec }, allBytes)))).flat();
  const file = inputs[inputs.length - 1].file.name;
  if (parts.reduce((rows, { table }) => rows + table.rowCount, 0) > LIMITS.rows) pastLimit('rows', file);
  if (parts.length > LIMITS.tablesOfSource) {
    refuse({
      code: 'limit.files',
      file,
      cause: `A source may have at most ${LIMITS.tablesOfSource} files.`,
      remedy: 'Join some of them.',
    });
  }
  return { table: joinTables(parts.map(({ table }) => table)), warnings: parts.flatMap(({ warnings }) => warnings) };
}

/** For layouts that no model can change, so that a missing column needs its own remedy. */
export const loadFixedTable = (inputs: readonly Input[], spec: TableSpec, remedy: string): Promise<Typed> =>
  loadTable(inputs, spec).catch((error: unknown) => {
    if (error instanceof Refusal && error.problem.code === 'import.column') refuse({ ...error.problem, remedy });
    throw error;
  });

/** Where a row came from, as `file:line`. */
export const placeOf = (table: Table, row: number): string =>
  `${originName(table.origins[table.originOf[row]])}:${table.lines[row]}`;

/** A warning with the number of invalid rows and the first few reasons; none if every row is valid. */
export function invalidRowsWarning(table: Table): string[] {
  const invalid = indexesWhere(table.rowCount, (row) => table.faults.codes[row] !== 0);
  if (invalid.length === 0) return [];
  const shown = Array.from(invalid.subarray(0, 3), (row) => `${placeOf(table, row)}: ${cellText(table.faults, row)}`);
  return [
    `${counted(invalid.length, 'row is', 'rows are')} invalid. ${shown.join('. ')}${invalid.length > 3 ? '. ...' : '.'}`,
  ];
}
