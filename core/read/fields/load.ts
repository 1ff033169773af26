import { setImmediate } from 'node:timers/promises';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { counted, refuse, Refusal } from '../../base/problem.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { cellText } from '../../base/tables/column.ts';
import { joinTables, mayHaveFaults, originName, type Table } from '../../base/tables/table.ts';
import { onThread, threadCount } from '../../base/threads/pool.ts';
import { refuseAllButDollars, refuseMixedCurrencies } from './currencies.ts';
import { agreedOrder } from './date-order.ts';
import type { TableSpec } from './field.ts';
import { headersKey, loadFile, type Input, type LoadTask } from './load-file.ts';
import type { Typed, TypedPart } from './type-table.ts';

export type { Input };

/** Like `Promise.all`, but the failure reported is the first in order, not in time, so that a refusal is repeatable. */
export async function allInOrder<T>(work: readonly Promise<T>[]): Promise<T[]> {
  return (await Promise.allSettled(work)).map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}

/** Below this, starting a thread costs more than it saves. */
const LEAST_BYTES_FOR_A_THREAD = 2 ** 23;

export const bytesIn = (inputs: readonly Input[]): number => inputs.reduce((sum, { file }) => sum + file.size, 0);

/** The bytes of the files that are being read and typed, on this thread and on the others. */
const loading = { here: 0, elsewhere: 0 };

let turn: Promise<void> | undefined;

/** Counts a file's bytes as being read in one place, while they are. */
async function loadIn(place: keyof typeof loading, task: LoadTask): Promise<TypedPart[]> {
  loading[place] += task.file.size;
  try {
    return await (place === 'here' ? loadFile(task) : onThread<TypedPart[]>('load', task));
  } finally {
    loading[place] -= task.file.size;
  }
}

/** This thread would only wait, so it takes its share of the files too. Those that are shared out go first. */
async function loadWhole(task: LoadTask): Promise<TypedPart[]> {
  await (turn ??= setImmediate().then(() => (turn = undefined)));
  return loadIn(loading.here * (threadCount() - 1) <= loading.elsewhere ? 'here' : 'elsewhere', task);
}

/** A file that is not much more than one thread's share of all the bytes is read and typed whole, on that thread. */
function startLoading(task: LoadTask, allBytes: number): Promise<TypedPart[]> {
  const { size } = task.file;
  const getsThread = size >= LEAST_BYTES_FOR_A_THREAD && threadCount() > 1 && size * threadCount() < 1.4 * allBytes;
  return getsThread ? loadWhole({ ...task, onOneThread: true, isShared: true }) : loadIn('here', task);
}

export interface LoadedFile {
  task: LoadTask;
  parts: TypedPart[];
}

export interface Loaded extends Typed {
  /** Their parts, one after another, are the table's origins. */
  files: LoadedFile[];
}

/** A file whose date order was a guess is read again, if its source's other files with its headers agree on one. */
async function loadFiles(tasks: readonly LoadTask[], allBytes: number): Promise<LoadedFile[]> {
  const load = async (task: LoadTask): Promise<LoadedFile> => ({ task, parts: await startLoading(task, allBytes) });
  const files = await allInOrder(tasks.map(load));
  const alike = Map.groupBy(
    files.flatMap(({ parts }) => parts),
    ({ headers }) => headersKey(headers),
  );
  const likelyOrders = new Map(
    [...alike].map(([key, parts]) => [key, agreedOrder(parts.map(({ dates }) => dates.shown))]),
  );
  const canFollow = ({ dates, headers }: TypedPart): boolean =>
    dates.guessed && likelyOrders.get(headersKey(headers)) !== undefined;
  return allInOrder(
    files.map(async (file) => (file.parts.some(canFollow) ? load({ ...file.task, likelyOrders }) : file)),
  );
}

/**
 * Reads files of any format into one typed table, in the order given. `allBytes` counts those being read beside them.
 * `complete` fills each part's fields that wait for a formula.
 */
export async function loadTable(
  inputs: readonly Input[],
  spec: TableSpec,
  allBytes = bytesIn(inputs),
  complete?: (part: TypedPart) => TypedPart,
): Promise<Loaded> {
  const files = await loadFiles(
    inputs.map((input) => ({ ...input, spec })),
    allBytes,
  );
  if (complete) for (const loaded of files) loaded.parts = loaded.parts.map(complete);
  const parts = files.flatMap((loaded) => loaded.parts);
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
  (spec.onlyDollars ? refuseAllButDollars : refuseMixedCurrencies)(parts.flatMap(({ amounts }) => amounts));
  return {
    files,
    table: joinTables(parts.map(({ table }) => table)),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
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
  if (!mayHaveFaults(table)) return [];
  const invalid = indexesWhere(table.rowCount, (row) => table.faults.codes[row] !== 0);
  if (invalid.length === 0) return [];
  const shown = Array.from(invalid.subarray(0, 3), (row) => `${placeOf(table, row)}: ${cellText(table.faults, row)}`);
  return [
    `${counted(invalid.length, 'row is', 'rows are')} invalid. ${shown.join('. ')}${invalid.length > 3 ? '. ...' : '.'}`,
  ];
}
