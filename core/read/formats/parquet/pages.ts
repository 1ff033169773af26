import { brotliDecompressSync, crc32, gunzipSync, zstdDecompressSync } from 'node:zlib';
import type { ColumnMetaData, Compressors, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel } from 'hyparquet/src/schema.js';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { refuse } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import { keptText } from '../kept-text.ts';
import { hasSoundRuns, type PageHeader } from './runs.ts';
import type { StoredValue, ValueReader } from './values.ts';

/** A column that holds values, and not other columns. */
export interface LeafColumn extends ValueReader {
  name: string;
  /** From the schema's root down to it. */
  path: SchemaTree[];
  /** A row may have any number of values. */
  isList: boolean;
}

export interface ParquetBytes {
  file: string;
  bytes: Buffer;
  /** Counts what the file unpacks to, and refuses it past the limit. */
  spend(length: number): void;
}

const atMost = (length: number): { maxOutputLength: number } => ({ maxOutputLength: Math.max(length, 1) });

/** Snappy is the library's own. */
const UNPACKERS: Compressors = {
  GZIP: (packed, length) => gunzipSync(packed, atMost(length)),
  ZSTD: (packed, length) => zstdDecompressSync(packed, atMost(length)),
  BROTLI: (packed, length) => brotliDecompressSync(packed, atMost(length)),
};

interface Page {
  /** Null where there is no value. */
  texts: (string | null)[];
  /** Not 0 where a value goes on the list of the row before. */
  continues: ArrayLike<number>;
}

function checkCodec({ codec }: ColumnMetaData, file: string): void {
  if (codec === 'UNCOMPRESSED' || codec === 'SNAPPY' || codec in UNPACKERS) return;
  refuse({
    code: 'import.parquetCodec',
    file,
    cause: `This Parquet file is compressed with ${codec}, which Tieout does not read.`,
    remedy: 'Ask its sender for one with Snappy, gzip or zstd.',
  });
}

/** A page of the second version packs only its values, and not the levels before them. */
function unpack(packed: Buffer, header: PageHeader, { codec }: ColumnMetaData): Buffer {
  const second = header.data_page_header_v2;
  const levels = second ? second.repetition_levels_byte_length + second.definition_levels_byte_length : 0;
  const length = header.uncompressed_page_size - levels;
  if (second && (second.is_compressed === false || length === 0)) return packed;
  if (!(levels >= 0)) throw new RangeError('a page has levels of no length');
  return Buffer.concat([packed.subarray(0, levels), decompressPage(packed.subarray(levels), length, codec, UNPACKERS)]);
}

/** Page by page, so that each one's size is checked before any memory is taken for it. */
function* pagesOf(column: LeafColumn, chunk: ColumnMetaData, { file, bytes, spend }: ParquetBytes): Generator<Page> {
  checkCodec(chunk, file);
  const refuseColumn = (fault: string): never => damaged('Parquet file', file, `the column ${column.name} ${fault}`);
  const { path: schemaPath, textOf } = column;
  const { name, type, type_length, repetition_type } = schemaPath[schemaPath.length - 1].element;
  if (type !== chunk.type) refuseColumn('is not of its own type');
  // As bytes, because the library misreads an INT96 whose time is negative, as Arrow writes those before 1970.
  const stored =
    type === 'INT96' ? ({ type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 } as const) : { type: chunk.type, type_length };
  const decoder = {
    pathInSchema: chunk.path_in_schema,
    type: stored.type,
    element: { name, repetition_type, ...stored },
    schemaPath,
    codec: 'UNCOMPRESSED' as const,
    parsers: DEFAULT_PARSERS,
    utf8: false,
  };
  const textOrNull = (value: StoredValue | string | null | undefined): string | null => {
    if (value === undefined) return refuseColumn('has lost some values');
    return value === null || typeof value === 'string' ? value : keptText(textOf(value));
  };
  const offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset };
  const deepest = getMaxDefinitionLevel(schemaPath);
  let dictionary: (string | null)[] = [];
  for (let left = Number(chunk.num_values); left > 0;) {
    const header = parquetHeader(reader);
    const { compressed_page_size: size, uncompressed_page_size: unpacked, crc } = header;
    const count =
      (header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header)?.num_values ?? 0;
    if (!(size >= 0 && unpacked >= 0 && count >= 0 && reader.offset + size <= bytes.length))
      refuseColumn('has a page out of place');
    if (unpacked > LIMITS.documentBytes) pastLimit('documentBytes', file);
    if (count > LIMITS.rows) pastLimit('rows', file);
    spend(unpacked);
    const packed = bytes.subarray(reader.offset, (reader.offset += size));
    if (crc !== undefined && crc >>> 0 !== crc32(packed)) refuseColumn('fails its checksum');
    const page = unpack(packed, header, chunk);
    if (!hasSoundRuns(page, header, schemaPath)) refuseColumn('has the wrong number of values');
    const inPage = { view: new DataView(page.buffer, page.byteOffset, page.length), offset: 0 };
    const whole = { ...header, compressed_page_size: page.length };
    const { data = [], definitionLevels, repetitionLevels = [] } = readPage(inPage, whole, decoder, dictionary, 0);
    let texts = Array.from(data as ArrayLike<StoredValue>, textOrNull);
    if (header.type === 'DICTIONARY_PAGE') {
      dictionary = texts;
      continue;
    }
    const present = texts.values();
    if (definitionLevels?.length)
      texts = Array.from(definitionLevels, (level) => (level === deepest ? textOrNull(present.next().value) : null));
    if (texts.length !== count || (left -= count) < 0) refuseColumn('has the wrong number of values');
    yield { texts, continues: repetitionLevels };
  }
}

const listText = (items: readonly (string | null)[]): string =>
  items.every((item) => item === null) ? '' : JSON.stringify(items);

/** A column's cells in one row group. A list is one cell, written as JSON. */
export function* cellsOfChunk(
  column: LeafColumn,
  chunk: ColumnMetaData,
  source: ParquetBytes,
): Generator<string, undefined> {
  let items: (string | null)[] = [];
  let length = 0;
  for (const { texts, continues } of pagesOf(column, chunk, source)) {
    for (let at = 0; at < texts.length; at++) {
      const text = texts[at];
      // A dictionary lets a small file repeat a long text without end.
      source.spend((text?.length ?? 0) + 1);
      if (!column.isList) {
        yield text ?? '';
        continue;
      }
      if (continues[at] === 0 && items.length > 0) {
        yield listText(items);
        [items, length] = [[], 0];
      }
      if ((length += (text?.length ?? 0) + 1) > LIMITS.cellBytes) pastLimit('cellBytes', source.file);
      items.push(text);
    }
  }
  if (items.length > 0) yield listText(items);
}
