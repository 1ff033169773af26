import { truncateSync, writeFileSync } from 'node:fs';
import { crc32, deflateRawSync, gzipSync, constants } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../core/base/limits.ts';
import { refusalOf } from '../bureau.ts';
import { Folder } from '../safety/folder.ts';
import { IS_FUZZING } from '../seed.ts';
import { converted } from './read.ts';
import { CSV, text, workbookParts, zipOf } from './samples.ts';

const MIB = 2 ** 20;
/** Past either cap the process is killed, and so does not end with a refusal. */
const CAPPED = { under: ['prlimit', `--data=${2048 * MIB}`, '--cpu=60'] };

const span = (count, item) => Array.from({ length: count }, (_, place) => item(place));
const gzipBomb = (head, filler, mebibytes) =>
  Buffer.concat([gzipSync(head), ...Array(mebibytes).fill(gzipSync(Buffer.alloc(MIB, filler)))]);

const rowBomb = () => gzipBomb('a,b\n', '1,2\n', 8192);

/** A zip whose one member says that it is small, and unpacks to a gibibyte. */
function zipBomb() {
  const block = deflateRawSync(Buffer.alloc(MIB, 'a'), { finishFlush: constants.Z_FULL_FLUSH });
  const stream = Buffer.concat([...Array(1024).fill(block), deflateRawSync('')]);
  const zip = Buffer.from(zipOf({ 'a.csv': [stream, { level: 0 }] }));
  const entry = zip.lastIndexOf('PK\x01\x02');
  for (const method of [8, entry + 10]) zip.writeUInt16LE(8, method);
  zip.writeUInt32LE(crc32('a'), entry + 16);
  return zip;
}

test.skipIf(process.platform !== 'linux').each([
  ['columns', () => `${span(LIMITS.columns + 1, (place) => `c${place}`)}\n1\n`, /limit of 1000 columns/],
  ['a cell', () => `a,b\n1,${'x'.repeat(LIMITS.cellBytes + 1)}\n`, /1 MiB for a cell/],
  ['a line, in a gzip bomb', () => gzipBomb('a,b\n1,', 'x', 8192), /MiB for a (line|cell)/],
  ['a document, in a gzip bomb', () => gzipBomb('<a>', ' ', 8192), /limit of/],
  ...(IS_FUZZING ? [['rows, in a gzip bomb', rowBomb, /20 million rows/]] : []),
  ['a zip bomb', zipBomb, /limit of|damaged/],
  ['nesting in XML', () => `${'<a>'.repeat(100_000)}1${'</a>'.repeat(100_000)}`, /200 levels/],
  ['nesting in JSON', () => `${'[{"a":'.repeat(100_000)}1${'}]'.repeat(100_000)}`, /200 levels/],
  [
    'names',
    () => `<a>${span(LIMITS.names + 1, (place) => `<n${place}>1</n${place}>`).join('')}</a>`,
    /different names/,
  ],
  ['archives', () => span(9, Number).reduce((inner) => zipOf({ 'a.zip': inner }), CSV), /archives inside/],
  [
    "a sheet's rows",
    () => {
      const parts = workbookParts([[text('a')], [text('b')]]);
      const sheet = 'xl/worksheets/sheet1.xml';
      return zipOf({ ...parts, [sheet]: parts[sheet].replace('</row><row>', '</row><row r="2000000">') });
    },
    /rows for a sheet/,
  ],
])('input past the limit on %s is refused under a cap on memory and time', async (_, make, words) => {
  using folder = new Folder(0);
  writeFileSync(folder.path('in.dat'), make());
  const { status, message } = await folder.run(['convert', 'in.dat', '--out', 'out.csv'], CAPPED);
  expect([status, message]).toEqual([2, expect.stringMatching(words)]);
  expect(folder.names()).toEqual(['in.dat', 'ours.csv', 'theirs.csv']);
});

test.skipIf(process.platform !== 'linux')('a file past the limit on bytes is refused unread', async () => {
  using folder = new Folder(1);
  truncateSync(folder.path('ours.csv'), LIMITS.textBytes + 1);
  const { status, message } = await folder.run(['convert', 'ours.csv', '--out', 'out.csv'], CAPPED);
  expect([status, message]).toEqual([2, expect.stringContaining('4096 MiB')]);
});

test('a gzip bomb is unpacked no further than the limit on rows', async () => {
  const limit = vi.spyOn(LIMITS, 'rows', 'get').mockReturnValue(1000);
  onTestFinished(() => limit.mockRestore());
  expect(await refusalOf(converted(rowBomb()))).toMatchObject({ code: 'limit.rows' });
});
