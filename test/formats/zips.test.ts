import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { converted } from './read.ts';
import { zipOf } from './samples.ts';

const stored = (text) => [Buffer.from(text), { level: 0 }];
const twoFiles = () => Buffer.from(zipOf({ '/a.csv': stored('id,mw\nA,125\n'), '../é.csv': stored('id,mw\nB,7\n') }));

test.each(['', '\r\n', '\0'.repeat(512)])(
  'a zip is read whatever its names, and with padding (%#)',
  async (padding) => {
    const { rows } = await converted(Buffer.concat([twoFiles(), Buffer.from(padding)]));
    expect(rows).toMatchObject([
      { id: 'A', mw: '125' },
      { id: 'B', mw: '7' },
    ]);
  },
);

const entry = (zip) => zip.indexOf('PK\x01\x02');

test.each([
  ['a changed digit', (zip) => zip.write('9', zip.indexOf('125')), 'fails its checksum'],
  ['too few files counted', (zip) => zip.writeUInt16LE(1, zip.length - 12), 'list of contents cannot be read'],
  ['too many files counted', (zip) => zip.writeUInt16LE(3, zip.length - 12), 'list of contents cannot be read'],
  ['a list beyond its end', (zip) => zip.writeUInt32LE(1e6, zip.length - 6), 'list of contents cannot be read'],
  ['a file beyond its end', (zip) => zip.writeUInt32LE(1e6, entry(zip) + 42), 'list of contents cannot be read'],
  ['a password', (zip) => zip.writeUInt16LE(1, entry(zip) + 8), 'needs a password'],
  ['bzip2 inside', (zip) => zip.writeUInt16LE(12, entry(zip) + 10), 'packed in a way that Tieout does not read'],
])('a zip with %s is refused', async (_, spoil, cause) => {
  const zip = twoFiles();
  spoil(zip);
  expect((await refusalOf(converted(zip))).cause).toContain(cause);
});
