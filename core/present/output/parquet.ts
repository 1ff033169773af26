import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { Content } from '../../base/files/file-access.ts';
import { entryCount, isBlank, type Column } from '../../base/tables/column.ts';
import { entryReader } from '../../base/tables/entries.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { cellReader } from './cell-reader.ts';
import { lineCountOf, rowsOfLines, type Sheet } from './sheet.ts';

const LINES_A_GROUP = 50_000;
const INT64_DIGITS = 18;
/** The widest decimal that most readers take. */
const INT128_DIGITS = 38;

type SchemaElement = ParquetWriter['schema'][number];
type Value = string | number | bigint;
interface Encoding {
  element: Omit<SchemaElement, 'name'>;
  valueOf(row: number): Value;
}

/** The digits that every value of a number column fits in. */
function precisionOf(column: Column & { scale: number }): number {
  if (column.kind !== 'wide') return Math.max(INT64_DIGITS, column.scale);
  const textOf = entryReader(column.text);
  let whole = 0;
  for (let code = 1; code < entryCount(column.text); code++) {
    whole = Math.max(whole, textOf(code).replace(/^-|\..*/g, '').length);
  }
  return Math.max(INT128_DIGITS, whole + column.scale);
}

function encodingOf(column: Column): Encoding {
  if (column.kind === 'decimal' || column.kind === 'wide') {
    const precision = precisionOf(column);
    const storage =
      precision === INT64_DIGITS
        ? ({ type: 'INT64' } as const)
        : ({ type: 'FIXED_LEN_BYTE_ARRAY', type_length: Math.ceil((precision * Math.log2(10) + 1) / 8) } as const);
    return {
      element: { ...storage, converted_type: 'DECIMAL', scale: column.scale, precision },
      valueOf: (row) => bigUnits(column, row),
    };
  }
  if (column.kind === 'date' || column.kind === 'hour') {
    const converted_type = column.kind === 'date' ? 'DATE' : undefined;
    return { element: { type: 'INT32', converted_type }, valueOf: (row) => column.values[row] };
  }
  return { element: { type: 'BYTE_ARRAY', converted_type: 'UTF8' }, valueOf: cellReader(column) };
}

/** Parquet finds a column by its name, so each needs one of its own. */
function distinctNames({ columns }: Sheet): string[] {
  const names = new Set<string>();
  for (const { title } of columns) {
    let name = title || 'column';
    for (let count = 2; names.has(name); count++) name = `${title || 'column'}_${count}`;
    names.add(name);
  }
  return [...names];
}

function* parquetPieces(sheet: Sheet): Generator<Uint8Array> {
  const names = distinctNames(sheet);
  const encodings = sheet.columns.map(({ data }) => encodingOf(data));
  const schema: SchemaElement[] = [
    { name: 'root', num_children: names.length },
    ...encodings.map(({ element }, index) => ({
      ...element,
      name: names[index],
      repetition_type: 'OPTIONAL' as const,
    })),
  ];
  const out = new ByteWriter();
  const writer = new ParquetWriter({ writer: out, schema, statistics: false, createdBy: 'Tieout' });
  const total = lineCountOf(sheet);
  for (let start = 0; start < total; start += LINES_A_GROUP) {
    const rows = new Int32Array(Math.min(LINES_A_GROUP, total - start));
    const columnData = sheet.columns.map((column, index) => {
      const { valueOf } = encodings[index];
      const data: (Value | null)[] = [];
      for (const row of rowsOfLines(sheet, column, start, rows)) {
        data.push(row < 0 || isBlank(column.data, row) ? null : valueOf(row));
      }
      return { name: names[index], data };
    });
    void writer.write({ columnData, rowGroupSize: rows.length });
    yield out.getBytes();
    out.index = 0;
  }
  void writer.finish();
  yield out.getBytes();
}

/** A sheet as Parquet, with decimal and date types. Memory holds one row group at a time. */
export const parquetOf = (sheet: Sheet): Promise<Content> => Promise.resolve(parquetPieces(sheet));
