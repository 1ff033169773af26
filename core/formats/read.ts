import type { SourceFile } from '../files/source-file.ts';
import { readDelimitedFile } from './delimited/read.ts';
import type { RawTable, ReadRequest } from './raw-table.ts';

/** The one way in for every format: a file's tables, as written. */
export async function readTables(file: SourceFile, request: ReadRequest): Promise<RawTable[]> {
  return [await readDelimitedFile(file, request)];
}
