import type { SchemaTree } from 'hyparquet';
import type { parquetHeader } from 'hyparquet/src/column.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';

export type PageHeader = ReturnType<typeof parquetHeader>;

/** Writers fill out their last run, some by hundreds of values. */
const MOST_PADDING = 2 ** 16;

/** How many values some runs hold, counting no further than `count`. */
function valuesInRuns(bytes: Buffer, bits: number, count: number): number {
  const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
  let seen = 0;
  while (seen < count && reader.offset < bytes.length) {
    const head = readVarInt(reader) >>> 0;
    const [isPacked, length] = [head % 2 === 1, head >>> 1];
    seen += isPacked ? length * 8 : length;
    reader.offset += isPacked ? length * bits : Math.ceil(bits / 8);
  }
  return seen;
}

/** Whether an unpacked page's runs fit it. The library would write out a damaged run of billions of values. */
export function hasSoundRuns(page: Buffer, header: PageHeader, path: SchemaTree[]): boolean {
  const second = header.data_page_header_v2;
  const own = second ?? header.data_page_header;
  if (!own) return true;
  const { num_values: count, encoding } = own;
  const levels = [
    [getMaxRepetitionLevel(path), second?.repetition_levels_byte_length],
    [getMaxDefinitionLevel(path), second?.definition_levels_byte_length],
  ] as const;
  let at = 0;
  for (const [deepest, statedLength] of levels) {
    const length = statedLength ?? (deepest > 0 ? page.readUInt32LE((at += 4) - 4) : 0);
    const runs = page.subarray(at, (at += length));
    const seen = deepest > 0 ? valuesInRuns(runs, 32 - Math.clz32(deepest), count) : count;
    if (seen < count || seen > count + MOST_PADDING) return false;
  }
  if (encoding !== 'RLE' && !encoding.endsWith('_DICTIONARY')) return true;
  const isTruth = path[path.length - 1].element.type === 'BOOLEAN' || (second !== undefined && encoding === 'RLE');
  return valuesInRuns(page.subarray(at + (isTruth ? 4 : 1)), isTruth ? 1 : page[at], count) <= count + MOST_PADDING;
}
