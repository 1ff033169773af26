import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDialect } from '../../core/read/formats/delimited/dialect.ts';
import { scan } from '../../core/read/formats/delimited/scan.ts';
import { refusalOf } from '../bureau.ts';
import { converted, NEEDS, read } from './read.ts';
import { JSON_LINES, text, workbookParts, XML, zipOf } from './samples.ts';
import { seeded } from '../seed.ts';

const HEADER = 'day,code,amount,note';

describe('quotes', () => {
  test.each([
    ['ditto marks in the last column', ['2026-01-15,A,100,"', '2026-01-15,B,200,"']],
    ['ditto marks in the first column', ['",A,100,x', '",B,200,y']],
    ['ditto marks with a row between', ['2026-01-15,",100,', '2026-01-15,B,200,', '2026-01-16,",300,']],
    ['ditto marks in two columns', ['2026-01-15,",100,x', '2026-01-15,B,200,"']],
    ['a ditto mark and an inch mark', ['2026-01-15,A,"1,000.00","', '2026-01-15,B,200,pipe 12"']],
  ])('%s are refused at their line', async (_, rows) => {
    for (const end of ['\n', '\r\n', '\r']) {
      const problem = await refusalOf(read([HEADER, '2026-01-14,Z,1,', ...rows].join(end)));
      expect(problem).toMatchObject({ code: 'import.quote', line: 3, cause: expect.stringContaining('ditto') });
    }
  });

  test('two ditto marks on one line make it invalid', async () => {
    const { faults } = await read('day,who,where,code,amount,n,m\n2026-01-15,",",A,100,5,6');
    expect(faults).toEqual([expect.stringContaining('ditto')]);
  });

  test.each([
    ['"Firm" deal', '"Firm" deal'],
    ['"Firm, big" deal', '"Firm, big" deal'],
    ['"He said "no" twice"', '"He said "no" twice"'],
    ['12" pipe', '12" pipe'],
    [' "padded" ', 'padded'],
    ['"Call Ann,\nthen Bo, Cy, Di, and 4 more"', 'Call Ann,\nthen Bo, Cy, Di, and 4 more'],
    ['"Hours\n1,2,3,4"', 'Hours\n1,2,3,4'],
    ['="0120"', '0120'],
    ['"=""0120"""', '0120'],
    ['="1,2 ""x"""', '1,2 "x"'],
    ['="a"&"b"', '="a"&"b"'],
  ])('%j is the text %j', async (written, cell) => {
    const { rows, faults } = await read(`day,amount,note,code\n2026-01-15,1,${written},A\n2026-01-15,2,"x",B`);
    expect({ rows, faults }).toEqual({
      rows: [
        ['2026-01-15', 'A', '1', cell],
        ['2026-01-15', 'B', '2', 'x'],
      ],
      faults: ['', ''],
    });
  });

  test('text kept for Excel is unwrapped in a header, a workbook, XML and JSON', async () => {
    expect((await converted('="deal",b\n="007",1')).rows).toEqual([{ deal: '007', b: '1' }]);
    const book = zipOf(workbookParts([[text('deal')], [text('="007"')]]));
    for (const content of [book, XML.replace('"007"', `'="007"'`), JSON_LINES.replace('"007"', '"=\\"007\\""')])
      expect((await converted(content)).rows[0].deal).toBe('007');
  });
});

describe('row lengths', () => {
  const rows = (...ends) => ends.map((end) => `2026-01-15,A,${end}`);
  test.each([
    ['an unquoted thousands mark before an empty cell', HEADER, rows('12,500.00,', '80,', '1,'), [0]],
    ['the same in one of two rows', HEADER, rows('80,', '12,500.00,'), [1]],
    ['the same among rows with empty cells at their ends', HEADER, rows('80,,', '12,500.00,,', '1,,'), [1]],
    ['empty cells at the end of most rows', HEADER, rows('80,,,', '1,', '2,,,'), []],
    ['a row as long as the header', `${HEADER},,`, rows('80,', '1,,,', '2,'), []],
  ])('%s', async (_, header, body, invalid) => {
    const { faults } = await read([header, ...body].join('\n'));
    expect(faults.flatMap((fault, row) => (/needs quotes/.test(fault) ? row : []))).toEqual(invalid);
  });

  test.each([
    ['a last row that stops early with no line end', '80,a\n2026-01-15,B,125', [1]],
    ['the same with a line end', '80,a\n2026-01-15,B,125\n', []],
    ['the same with a carriage return', '80,a\r2026-01-15,B,125\r', []],
    ['the same among rows that stop as early', '80\n2026-01-15,B,1,a\n2026-01-15,C,125', []],
    ['the same above a footer', '80,a\n2026-01-15,B,125\nEnd of Report', []],
    ['a whole last row with no line end', '80,a,,\n2026-01-15,B,125,', []],
  ])('%s', async (_, rest, invalid) => {
    const { faults } = await read(`${HEADER}\n2026-01-15,A,${rest}`);
    expect(faults.flatMap((fault, row) => (/may be cut short/.test(fault) ? row : []))).toEqual(invalid);
  });

  test('empty cells at the ends of rows do not hide the separator', async () => {
    expect((await converted('hub;price\nA;1,5;\nB;2,5;\nC;3,5;')).rows[0]).toEqual({ hub: 'A', price: '1,5' });
  });
});

describe('headers', () => {
  const joined = (second) => `${HEADER}\n2026-01-15,A,1,\n${second}\n2026-01-15,B,2,\n`;

  test.each(['day,amount,code,note', 'Note,Day,Code,Amount', 'id,day,code,amount,note', 'amount,code,day'])(
    'a later header %s is refused at its line',
    async (second) =>
      expect(await refusalOf(read(joined(second)))).toMatchObject({ code: 'import.secondHeader', line: 3 }),
  );

  test('a later header in another spelling is passed over', async () => {
    expect((await read(joined('\ufeffDAY, Code ,Amount,NOTE'))).rows.map((cells) => cells[1])).toEqual(['A', 'B']);
  });

  test('a header may have a blank corner, and a title may be indented', async () => {
    expect((await converted(',June,July\nWEST,5,3\nEAST,6,4')).rows[0]).toEqual({ '': 'WEST', June: '5', July: '3' });
    expect((await converted(',Prices\n,hub,price\n,WEST,5\n,EAST,6')).rows[0]).toMatchObject({ hub: 'WEST' });
  });

  test('the byte-level and general paths agree on later headers and on row lengths', async () => {
    const names = fc.shuffledSubarray(['day', 'Code', 'AMOUNT', 'note', '7', '']);
    const data = fc.array(fc.constantFrom('2026-01-15', 'A', '5', ''), { minLength: 3, maxLength: 6 });
    const property = fc.asyncProperty(fc.array(fc.oneof(names, data), { maxLength: 6 }), async (rows) => {
      const block = Buffer.from(`${[HEADER, ...rows].join('\n')}\n`);
      const options = { ...findDialect(block, [NEEDS], 'a'), file: 'a', startsFile: true, expectedBytes: 0 };
      const [fast, general] = [false, true].map((generalPathOnly) =>
        scan([block].values(), { ...options, generalPathOnly }).then(
          ({ lines, lengths }) => ({ lines, lengths }),
          (error) => error.problem ?? Promise.reject(error),
        ),
      );
      expect(await fast).toEqual(await general);
    });
    await fc.assert(property, seeded(300));
  });
});

describe('bytes', () => {
  const little = (words) => Buffer.from(`\ufeff${words}`, 'utf16le');

  test('a byte order mark names the encoding, over any option', async () => {
    const table = 'deal\thub\r\nD2\tZürich\r\n';
    for (const bytes of [little(table), little(table).swap16(), zipOf({ 'a.txt': little(table) }), `\ufeff${table}`]) {
      for (const options of [{}, { encoding: 'windows-1252' }])
        expect((await converted(bytes, options)).rows).toEqual([{ deal: 'D2', hub: 'Zürich' }]);
    }
    for (const document of [XML, JSON_LINES]) expect((await converted(little(document))).rows[1].hub).toBe('Zürich');
  });

  test('UTF-16 with no mark is not guessed', async () => {
    expect((await refusalOf(converted(Buffer.from('a,b\n1,2\n', 'utf16le')))).remedy).toContain('--encoding');
  });

  test.each([
    ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex')],
    ['a picture', Buffer.from('ffd8ffe000104a464946', 'hex')],
    ['a binary file', Uint8Array.from({ length: 256 }, (_, byte) => byte)],
    ['a web page', '<html><body>Sign in</body></html>'],
  ])('%s is called that', async (what, content) => {
    expect((await refusalOf(converted(content))).cause).toContain(`This is ${what}`);
  });
});
