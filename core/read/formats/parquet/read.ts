import { parquetMetadata, parquetSchema, type FileMetaData, type SchemaTree } from 'hyparquet';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { damaged, needsPassword, orDamaged } from '../../rows/damaged.ts';
import { namedTable } from '../../rows/named-rows.ts';
import type { RawTable, ReadRequest, Row } from '../../rows/raw-table.ts';
import type { Member } from '../members.ts';
import { wholeBytes } from '../text-blocks.ts';
import { cellsOfChunk, type LeafColumn, type ParquetBytes } from './pages.ts';
import { valueReader } from './values.ts';

const KIND = 'Parquet file';

const repeats = ({ element }: SchemaTree): boolean => element.repetition_type === 'REPEATED';

/** Its path with dots, less the two levels that the format wraps around the items of a list. */
function nameOf([, ...path]: readonly SchemaTree[]): string {
  const isWrapper = (at: number): boolean =>
    at > 0 && repeats(path[at]) && path[at - 1].element.converted_type !== undefined;
  return path
    .filter((_, at) => !isWrapper(at) && !(at > 0 && isWrapper(at - 1) && path[at - 1].children.length === 1))
    .map(({ element }) => element.name)
    .join('.');
}

function leavesUnder(path: SchemaTree[], file: string): LeafColumn[] {
  if (path.length > LIMITS.nesting) pastLimit('nesting', file);
  const { children, element } = path[path.length - 1];
  if (children.length > 0 || path.length === 1) return children.flatMap((child) => leavesUnder([...path, child], file));
  return [{ ...valueReader(element), name: nameOf(path), path, isList: path.slice(1).some(repeats) }];
}

function* rowsOf(
  { row_groups: groups, num_rows: rowCount }: FileMetaData,
  columns: readonly LeafColumn[],
  source: ParquetBytes,
): Generator<Row> {
  const refuseCount = (): never => damaged(KIND, source.file, 'its columns do not have the rows that it counts');
  const isNumber = columns.map((column) => column.isNumber && !column.isList);
  let line = 0;
  for (const group of groups) {
    const readers = columns.map((column, at) => {
      const { meta_data: chunk, file_path: elsewhere } = group.columns[at];
      if (!chunk || elsewhere) damaged(KIND, source.file, `the column ${column.name} is not in it`);
      return cellsOfChunk(column, chunk, source);
    });
    for (let left = Number(group.num_rows); left > 0; left--)
      yield { cells: readers.map((reader) => reader.next().value ?? refuseCount()), isNumber, line: ++line };
    if (readers.some((reader) => !reader.next().done)) refuseCount();
  }
  // Some writers leave the file's own count at 0.
  if (line < rowCount) refuseCount();
}

/** A Parquet file's table. Only one page of each column is unpacked at a time. */
export async function readParquet(member: Member, request: ReadRequest): Promise<RawTable> {
  const { file } = member;
  const bytes = await wholeBytes(member.bytes(), 'textBytes', file);
  const ending = bytes.toString('latin1', bytes.length - 4);
  if (ending === 'PARE') needsPassword(KIND, file);
  if (ending !== 'PAR1') damaged(KIND, file, 'its end is missing');
  let unpacked = 0;
  const spend = (length: number): void => {
    if ((unpacked += length) > LIMITS.textBytes) pastLimit('textBytes', file);
  };
  return orDamaged(KIND, file, () => {
    const metadata = parquetMetadata(bytes, { geoparquet: false });
    if (metadata.row_groups.some((group) => group.columns.some((chunk) => chunk.crypto_metadata)))
      needsPassword(KIND, file);
    const columns = leavesUnder([parquetSchema(metadata)], file);
    const rowCount = metadata.row_groups.reduce((total, group) => total + Number(group.num_rows), 0);
    if (columns.length > LIMITS.columns) pastLimit('columns', file);
    if (rowCount > LIMITS.rows) pastLimit('rows', file);
    if (rowCount * columns.length > LIMITS.textBytes) pastLimit('textBytes', file);
    const rows = (): Iterable<Row> => rowsOf(metadata, columns, { file, bytes, spend });
    return namedTable([{ format: 'parquet', columns: columns.map(({ name }) => name), rows }], request, member);
  });
}
