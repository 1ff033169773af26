import CFB from 'cfb';
import { describe, expect, test } from 'vitest';
import { readSourceFile } from '../../core/base/files/source-file.ts';
import { preview } from '../../core/read/open/preview.ts';
import { linesOfFile } from '../../core/read/open/source-lines.ts';
import { bureau } from '../bureau.ts';
import { amountsOf } from './amounts.ts';
import { fixture } from './fixture.ts';
import { converted, read } from './read.ts';

const DOLLARS = 'amount\n$5\n';

describe('.xls', () => {
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const record = (type, ...parts) => {
    const data = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return Buffer.concat([words(type, data.length), data]);
  };
  const double = (value) => Buffer.from(Float64Array.of(value).buffer);
  const [BEGIN, END] = [record(0x809, words(0x600, 0, 0, 0, 0, 0, 0, 0)), record(0x0a)];
  const label = (row, column, text) => record(0x204, words(row, column, 0, text.length), [0], text);
  const formula = (row, result) => record(0x06, words(row, 0, 0), result, words(2, 0, 0, 0));

  function compound(name, stream) {
    const container = CFB.utils.cfb_new();
    CFB.utils.cfb_add(container, name, stream);
    return CFB.write(container, { type: 'buffer' });
  }
  function book(cells, globals = []) {
    const opening = (start) => Buffer.concat([BEGIN, ...globals, record(0x85, words(start, 0, 0), [1, 0], 'S'), END]);
    return compound('Workbook', Buffer.concat([opening(opening(0).length), BEGIN, label(0, 0, 'a'), ...cells, END]));
  }
  const column = async (content) => (await converted(content)).rows.map(({ a }) => a);

  test.each(['xlwt-1904.xls', 'libreoffice.xls'])('%s has its dates, digits, merges and currency', async (name) => {
    expect((await read(fixture(name))).rows).toEqual([
      ['2026-06-01', '007', '19.99', 'Zürich €'],
      ['2026-06-01', '0012', '-1234.5', '08:30:00'],
      ['2026-06-02 05:00:00', '-5', '0.3', 'TRUE'],
    ]);
    await expect(amountsOf(fixture(name), DOLLARS)).rejects.toThrow('EUR by its cell format');
  });

  test("Excel 95's text is in its code page", async () => {
    expect((await read(fixture('gnumeric-95.xls'))).rows).toEqual([['2026-06-01', 'A7', '19.99', 'Zürich €']]);
  });

  test('a shared string may change its width, and split its runs, between records', async () => {
    const strings = [
      record(0xfc, words(2, 0, 2, 0, 4), [8], words(1), 'ab'),
      record(0x3c, [1], Buffer.from('Ωé', 'utf16le'), [0, 0]),
      record(0x3c, [0, 0], words(1), [0], 'z'),
    ];
    const cells = [0, 1].map((index) => record(0xfd, words(index + 1, 0, 0, index, 0)));
    expect(await column(book(cells, strings))).toEqual(['abΩé', 'z']);
  });

  test('short numbers, alone and in a run; and none from a chart', async () => {
    const packed = (value) => Buffer.from(Int32Array.of(value).buffer);
    const run = record(0xbd, words(1, 0, 0), packed((-1999 << 2) | 3), words(0), packed(0x3ff80000), words(1));
    const chart = [BEGIN, record(0x203, words(1, 0, 0), double(9)), END];
    const cells = [label(0, 1, 'b'), record(0x27e, words(2, 0, 0), packed((7 << 2) | 2)), run, ...chart];
    expect((await converted(book(cells))).rows).toEqual([
      { a: '-19.99', b: '1.5' },
      { a: '7', b: '' },
    ]);
  });

  test('a formula has its stored value, unless its writer calculated none', async () => {
    const text = [formula(2, words(0, 0, 0, 0xffff)), record(0x207, words(2), [0], 'hi')];
    expect(await column(book([formula(1, double(0)), ...text, formula(3, words(2, 7, 0, 0xffff))]))).toEqual([
      '0',
      'hi',
      '#DIV/0!',
    ]);
    expect((await converted(book([formula(1, double(0))]))).warnings).toEqual([
      expect.stringContaining('never calculated'),
    ]);
  });

  const looped = Buffer.from(fixture('xlwt-1904.xls'));
  looped.writeInt32LE(0, (looped.readInt32LE(76) + 1) * 512 + 4);

  test.each([
    ['needs a password', book([], [record(0x2f, words(1))])],
    ['needs a password', compound('EncryptedPackage', Buffer.alloc(9))],
    ['not an Excel workbook', compound('WordDocument', Buffer.alloc(9))],
    ['has lost some text', book([record(0xfd, words(1, 0, 0, 5, 0))])],
    ['has no end', book([BEGIN])],
    ['sectors are missing or misplaced', looped],
    ['damaged or cut short', fixture('libreoffice.xls').subarray(0, 4096)],
    ['damaged or cut short', fixture('libreoffice.xls').subarray(0, -1)],
  ])('refused: %s', (cause, content) => expect(converted(content)).rejects.toThrow(cause));

  test('a preview names the sheet, and a cited row is found again', async () => {
    const file = await readSourceFile(bureau().file('in.dat', fixture('xlwt-1904.xls')));
    expect((await preview(file, {}, 1)).tables).toMatchObject([{ format: 'xls', sheet: 'Charges', headerLine: 2 }]);
    const { lines } = await linesOfFile({ sha256: file.sha256, member: 'Charges' }, [3], () => file);
    expect(lines[0].text).toBe('2026-06-01\t007\t19.99\tZürich €');
  });
});

describe('XML Spreadsheet 2003', () => {
  const SPACE = 'urn:schemas-microsoft-com:office:spreadsheet';
  const cell = (type, value, more = '') => `<Cell ${more}><Data ss:Type="${type}">${value}</Data></Cell>`;
  const text = (value, more = '') => cell('String', value, more);
  const book = (...rows) => `<?xml version="1.0"?><Workbook xmlns="${SPACE}" xmlns:ss="${SPACE}"><Styles>
    <Style ss:ID="e"><NumberFormat ss:Format="Euro Currency"/></Style><Style ss:ID="child" ss:Parent="e"/>
    <Style ss:ID="s"><NumberFormat ss:Format="Standard"/></Style></Styles><Worksheet ss:Name="S"><Table>
    ${[['day', 'code', 'amount', 'note'].map((name) => text(name)), ...rows].map((row) => `<Row>${row.join('')}</Row>`).join('')}
    </Table></Worksheet></Workbook>`;
  const first = [
    cell('DateTime', '2026-06-01T00:00:00.000', 'ss:MergeDown="2"'),
    text('A').replace('</Cell>', '<Comment><Data>no part of it</Data></Comment>$&'),
    cell('Number', '19.989999999999998', 'ss:StyleID="s"'),
    cell('DateTime', '1899-12-31T08:30:00.000'),
  ];
  const [counting, skipping] = [
    [text('B', 'ss:Index="2"'), cell('Number', 5, 'ss:StyleID="child"')],
    [text('B'), cell('Number', 5)],
  ];

  test.each([[counting], [skipping]])(
    'values, comments and merged cells, however the writer counts them',
    async (second) => {
      expect((await read(book(first, second))).rows).toEqual([
        ['2026-06-01', 'A', '19.99', '08:30:00'],
        ['2026-06-01', 'B', '5', ''],
      ]);
    },
  );

  const libre = (...rows) => book(...rows).replace('<Workbook', '$& xmlns:c="c" xmlns:x2="x2" xmlns:xsi="xsi"');

  test("LibreOffice's Index leaves out the cells that a merge covers", async () => {
    const { rows } = await read(libre(first, [cell('Number', 5, 'ss:Index="2"'), text('n')]));
    expect(rows[1]).toEqual(['2026-06-01', '', '5', 'n']);
    await expect(converted(libre(first, [...counting, text('n')]))).rejects.toThrow('leaves in doubt');
  });

  test('a format that is inherited shows its currency', () =>
    expect(amountsOf(book(first, counting), DOLLARS)).rejects.toThrow('EUR by its cell format'));

  test.each([
    ['leaves in doubt', book(first, counting, skipping)],
    ['out of order', book([text('A'), text('B', 'ss:Index="1"')])],
    ['1000 columns', book([text('A', 'ss:Index="2000000000"')])],
    ['cut short', book(first).slice(0, -30)],
    ['DOCTYPE', book(first).replace('?>', '?><!DOCTYPE Workbook [<!ENTITY a "b">]>')],
  ])('refused: %s', (cause, content) => expect(converted(content)).rejects.toThrow(cause));
});
