import type { SourceFile } from '../../base/files/source-file.ts';
import { headerKey } from '../rows/header.ts';
import type { RawTable, ReadRequest } from '../rows/raw-table.ts';
import { readTables } from '../open/read.ts';
import { Refusal } from '../../base/problem.ts';
import type { TextColumn } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';

/** A table's columns that no field reads, as written, by header. A header that comes again has a count after it. */
export type LeftOut = Map<string, TextColumn>;

/** For each of some lines, the row that has it among others, or -1. With no fields, a total line may count as a row. */
function rowsAt(lines: Int32Array, among: Int32Array): Int32Array {
  let row = 0;
  return lines.map((line) => {
    while (row < among.length && among[row] < line) row++;
    return among[row] === line ? row++ : -1;
  });
}

function leftOutOf(whole: RawTable, { origins: [origin], lines }: Table): LeftOut {
  const read = new Set(origin.headers.map(([, header]) => header));
  const rows = rowsAt(lines, whole.lines);
  const columns: LeftOut = new Map();
  for (const [position, header] of whole.header.cells.entries()) {
    const column = whole.columns[position];
    if (!column || read.has(header)) continue;
    let key = headerKey(header);
    for (let count = 2; columns.has(key); count++) key = `${headerKey(header)} ${count}`;
    columns.set(key, { ...column, codes: rows.map((row) => (row < 0 ? 0 : column.codes[row])) });
  }
  return columns;
}

/**
 * Reads a file again for the columns that its tables leave out, which only a few questions need. A table gets
 * undefined if they cannot be read, since a fault in them is no reason to refuse the file.
 */
export async function readLeftOut(
  file: SourceFile,
  request: ReadRequest,
  tables: readonly Table[],
): Promise<(LeftOut | undefined)[]> {
  const wholes = await readTables(file, { ...request, whole: true }).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
  return tables.map((table, index) =>
    wholes[index]?.member === table.origins[0].member ? leftOutOf(wholes[index], table) : undefined,
  );
}
