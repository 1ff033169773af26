import type { SourceFile } from '../../base/files/source-file.ts';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { Unpacker } from '../formats/members.ts';
import type { RawTable, ReadRequest } from '../rows/raw-table.ts';
import { readMember } from './read-member.ts';

/** The one way in for every format: a file's tables, as written. */
export async function readTables(file: SourceFile, request: ReadRequest): Promise<RawTable[]> {
  const unpacker = new Unpacker(file, request.encoding);
  const tables: RawTable[] = [];
  let rowCount = 0;
  for await (const member of unpacker.members()) {
    for (const table of await readMember(member, request)) {
      if ((rowCount += table.lines.length) > LIMITS.rows) pastLimit('rows', file.name);
      tables.push(table);
    }
  }
  tables[0].warnings.push(...unpacker.warnings);
  return tables;
}
