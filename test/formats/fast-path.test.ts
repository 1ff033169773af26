import { readFileSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { CHUNK_BYTES } from '../../core/base/files/compress.ts';
import { findDialect } from '../../core/read/formats/delimited/dialect.ts';
import { STRETCH_BYTES } from '../../core/read/formats/delimited/stretch.ts';
import { scan } from '../../core/read/formats/delimited/scan.ts';
import { packText, rawText } from '../../core/read/rows/packed-number.ts';
import { Folder, RECONCILE, tradeFile } from '../safety/folder.ts';
import { seeded } from '../seed.ts';

const NEEDS = ['id', 'name', 'price'].map((name) => ({
  name,
  headers: [name],
  required: true,
  identifies: name === 'id',
  numeric: name === 'price',
}));

const cell = fc.oneof(
  fc.constantFrom(
    '',
    ' ',
    'id',
    'id ',
    'id7',
    'name',
    'price',
    'Total',
    'End of Report',
    'é',
    '"a,b"',
    '"a""b"',
    '"two\nlines"',
    '""',
    'a"b',
    '"a"b',
    ' "a"',
  ),
  fc.stringMatching(/^-?0?\d{0,10}(\.\d{0,9})?$/),
  fc.stringMatching(/^[A-Z]{1,3}$/),
);
const row = fc.oneof(fc.array(cell, { minLength: 3, maxLength: 3 }), fc.array(cell, { maxLength: 5 }));
/** Some rows open with cells of the row above, as in a sorted file. */
const body = fc.array(fc.tuple(row, fc.constantFrom('\n', '\r\n', '\r'), fc.nat(3)), { maxLength: 12 }).map((rows) => {
  let above = [];
  return rows.map(([cells, end, repeated]) => [
    (above = cells.map((own, at) => (at < repeated && above[at]) || own)),
    end,
  ]);
});

function rawRows(block, generalPathOnly) {
  const options = {
    ...findDialect(block, [NEEDS], 'a.csv'),
    file: 'a.csv',
    startsFile: true,
    expectedBytes: 0,
    generalPathOnly,
  };
  return scan([block].values(), options);
}

async function scanned(block, generalPathOnly) {
  const { columns, faults, lines, leftOut } = await rawRows(block, generalPathOnly);
  const cells = (column) => Array.from(column.codes, (_, place) => rawText(column, place));
  return { columns: columns.map(cells), faults: cells(faults), lines, leftOut };
}

test('the byte-level path reads every table as the general path does', async () => {
  const property = fc.asyncProperty(body, async (rows) => {
    const block = Buffer.from(`id,name,price\n${rows.map(([cells, end]) => cells.join() + end).join('')}\n`);
    const [fast, general] = [false, true].map((isGeneral) =>
      scanned(block, isGeneral).catch((error) => error.problem ?? Promise.reject(error)),
    );
    expect(await fast).toEqual(await general);
  });
  await fc.assert(property, seeded(1000));
});

test('so it does wherever a stretch ends, and past a line that is longer than one', async () => {
  const tail = 'B,"x,y",2\r\n\nC,z,3\rD,"two\r\nlines",4\nE,,5,,\r\n\r\nF,"q",6\n';
  for (let short = -3; short <= tail.length; short++) {
    const block = Buffer.from(`id,name,price\nA,${'n'.repeat(STRETCH_BYTES - 5 - short)},1\n${tail}`);
    const fast = await scanned(block, false);
    expect(fast).toEqual(await scanned(block, true));
    expect([...fast.lines]).toEqual([2, 3, 5, 6, 8, 10]);
  }
});

const tableOf = (rows) => Buffer.from(`id,name,price\n${rows.map((cells) => `${cells.join()}\n`).join('')}`);

test('it gives a number the code that the general path does, and anything else none', async () => {
  let texts = [''];
  for (let length = 0; length < 5; length++)
    texts = ['', ...texts.flatMap((text) => [...'-.019/:'].map((mark) => text + mark))];
  const digits = ['134217727', '134217728', '999999999', '1000000000', '4294967297', '0000000001', '10000000000000001'];
  const long = digits.flatMap((all) => Array.from(all, (_, at) => `${all.slice(0, at + 1)}.${all.slice(at + 1)}`));
  const cells = [
    ...texts,
    ...[...digits, ...long, '0.0000001', '0.00000001', '1é'].flatMap((text) => [text, `-${text}`]),
  ];
  const { columns } = await rawRows(tableOf(cells.map((price) => ['7', '9', price])), false);
  expect(Array.from(columns[2].codes, (code) => Math.min(code, 0))).toEqual(cells.map(packText));
  expect(cells.map((_, place) => rawText(columns[2], place))).toEqual(cells);
});

test('it tells apart texts that differ in one byte or only in length, in one column or two', async () => {
  const names = Array.from({ length: 40 }, (_, length) => 'x'.repeat(length + 1)).flatMap((name) => [
    name,
    ...Array.from(name, (_, at) => `${name.slice(0, at)}y${name.slice(at + 1)}`),
  ]);
  const rows = [...names, ...names].map((name, at) => [names.at(-1 - (at % names.length)), name, '1']);
  const { columns } = await scanned(tableOf(rows), false);
  expect(columns).toEqual(NEEDS.map((_, place) => rows.map((cells) => cells[place])));
});

test('it reads on once a column has proved not to repeat', async () => {
  const rows = Array.from({ length: 100_000 }, (_, at) => [
    `T${at}`,
    at % 50 ? `${at}`.repeat(1 + (at % 9)) : '',
    at % 20 ? `$${at}` : `${at}.5`,
  ]);
  const { columns } = await scanned(tableOf(rows), false);
  expect(columns.map((cells) => cells.join())).toEqual(
    NEEDS.map((_, place) => rows.map((cells) => cells[place]).join()),
  );
});

const spaced = fc.string({ unit: fc.constantFrom(...'ab1 ,;"é\n'), maxLength: 8 });
const wellFormed = fc.array(
  fc.tuple(fc.stringMatching(/^T\d{1,4}$/), spaced, fc.stringMatching(/^-?0?\d{1,10}(\.\d{1,9})?$/)),
  {
    minLength: 1,
    maxLength: 12,
  },
);

test('both paths read a well-formed table as papaparse does', async () => {
  const property = fc.asyncProperty(
    wellFormed,
    fc.boolean(),
    fc.constantFrom('\n', '\r\n'),
    async (data, quotes, newline) => {
      const text = Papa.unparse({ fields: ['id', 'name', 'price'], data }, { quotes, newline });
      const [, ...rows] = Papa.parse(text, { delimiter: ',', newline }).data;
      for (const isGeneral of [false, true]) {
        const { columns, faults } = await scanned(Buffer.from(text + newline), isGeneral);
        expect(columns).toEqual(NEEDS.map((_, place) => rows.map((cells) => cells[place])));
        expect(faults.join('')).toBe('');
      }
    },
  );
  await fc.assert(property, seeded(300));
});

test('a file shared among threads gives the same result as on one', async () => {
  // Enough bytes for three parts.
  const count = 20_100;
  using folder = new Folder(count);
  const padding = 'x'.repeat((6.5 * CHUNK_BYTES) / count - 60);
  const padded = tradeFile(count, 1).replace(/$/gm, `,${padding}`).replace('CP20000,', '"CP\n20000",');
  writeFileSync(folder.path('theirs.csv'), `${padded}\nbad row\nTotal`);
  const results = [];
  for (const TIEOUT_THREADS of ['1', '3']) {
    const { matchers, reconciledHash, exceptionHash, breaks, warnings } = await folder.must(RECONCILE, {
      env: { TIEOUT_THREADS, TIEOUT_WORKSPACE: folder.path(`${TIEOUT_THREADS}.tieout`) },
    });
    results.push({ counts: matchers[0].counts, reconciledHash, exceptionHash, breaks, warnings });
  }
  expect(results[0].counts).toMatchObject({ invalid: 1, unmatched_external: 1 });
  expect(results[1]).toEqual(results[0]);
});

test('so does one that is not to be stored, and is therefore left uncompressed', async () => {
  using folder = new Folder(1);
  const rows = Array.from({ length: 4500 }, (_, row) => `T${row},${'x'.repeat(CHUNK_BYTES / 1000)}\n`);
  writeFileSync(folder.path('wide.csv'), `id,note\n${rows.join('')}`);
  await folder.must(['convert', 'wide.csv', '--out', 'out.csv'], { env: { TIEOUT_THREADS: '2' } });
  expect(readFileSync(folder.path('out.csv')).equals(readFileSync(folder.path('wide.csv')))).toBe(true);
});
