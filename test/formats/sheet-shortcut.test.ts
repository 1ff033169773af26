import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { LIMITS } from '../../core/base/limits.ts';
import { writeNumber } from '../../core/read/formats/sheets/number-bytes.ts';
import { numberText } from '../../core/read/formats/sheets/numbers.ts';
import { PlainByteRows } from '../../core/read/formats/sheets/plain-byte-rows.ts';
import { RowScanner } from '../../core/read/formats/xlsx/row-scanner.ts';
import { PlainStrings } from '../../core/read/formats/xlsx/shared-strings.ts';
import { readWorkbook } from '../../core/read/open/workbook.ts';
import { seeded } from '../seed.ts';
import { NEEDS, read } from './read.ts';
import { number, text, workbookParts, zipOf } from './samples.ts';
import { anyWorkbook, SHEET, storedNumber, STRINGS } from './sheet-makers.ts';

afterEach(() => vi.restoreAllMocks());

const BY_NAME = { layouts: [NEEDS] };

/** A workbook's tables, down to their codes, or its refusal. Its parts come in pieces of the given size. */
function outcome(parts, request, pieceBytes = 2 ** 18) {
  const members = Object.entries(parts).map(([name, content]) => ({
    name,
    async *passingBytes() {
      const bytes = Buffer.from(content);
      for (let at = 0; at < bytes.length; at += pieceBytes) yield bytes.subarray(at, at + pieceBytes);
    },
  }));
  return readWorkbook('xlsx', { name: '', file: 'a.xlsx', format: 'xlsx', parts: members }, request).then(
    (tables) => JSON.stringify(tables, (_, value) => (ArrayBuffer.isView(value) ? value.join() : value), 1),
    (error) => error.problem ?? Promise.reject(error),
  );
}

async function sameEitherWay(...reading) {
  const quick = await outcome(...reading);
  using _rows = vi.spyOn(RowScanner.prototype, 'scan').mockReturnValue(false);
  using _strings = vi.spyOn(PlainStrings.prototype, 'take').mockReturnValue(false);
  expect(quick).toEqual(await outcome(...reading));
  return quick;
}

const request = fc.constantFrom(
  BY_NAME,
  BY_NAME,
  { ...BY_NAME, decimal: ',' },
  { ...BY_NAME, whole: true },
  { ...BY_NAME, glance: true },
  { layouts: [[...NEEDS, { ...NEEDS[2], name: 'amount as text', numeric: false }]] },
  { layouts: [] },
);
const pieceBytes = fc.oneof(fc.constant(2 ** 18), fc.integer({ min: 200, max: 900 }));

test('the shortcut reads every workbook as the parser alone does', async () => {
  const taken = vi.spyOn(PlainByteRows.prototype, 'take');
  const property = fc.asyncProperty(anyWorkbook, request, pieceBytes, async (...reading) => {
    await sameEitherWay(...reading);
  });
  await fc.assert(property, seeded(300));
  expect(taken.mock.results.filter(({ value }) => value).length).toBeGreaterThan(100);
});

const SPLINTERS = [
  '<>&"\'/= 09Aa-.\0\x1f\r\x85\u2028\ufffe\uffff'.split(''),
  [']]>', '&amp', '&nbsp;', '<!--', '-->', '<![CDATA[', '<?a ', ' r="B2"', ' t="s"', ' s="1"', '9999999', '<v>7</v>'],
  ['row', 'c', 'v', 'is', 'rPh', 'si', 'sheetData'].flatMap((name) => [`<${name}>`, `</${name}>`, `<${name}/>`]),
]
  .flat()
  .map((splinter) => Buffer.from(splinter));

const damage = fc.record({
  part: fc.constantFrom(SHEET, SHEET, STRINGS),
  place: fc.noBias(fc.nat()),
  /** Damage just after one of these is the most likely to leave a part readable. */
  after: fc.constantFrom('', '>', '"', 'row>', 'si>', 'v>', 't>'),
  lost: fc.constantFrom(0, 0, 0, 1, 1, 4, 40, 1e6),
  put: fc.oneof({ weight: 5, arbitrary: fc.constantFrom(Buffer.of(), ...SPLINTERS) }, fc.uint8Array({ maxLength: 2 })),
});

test('the shortcut gives the table or the refusal that the parser alone gives for a damaged workbook', async () => {
  const causes = new Set();
  const damages = fc.array(damage, { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(anyWorkbook, damages, request, pieceBytes, async (whole, harms, ...reading) => {
    const parts = { ...whole };
    for (const { part, place, after, lost, put } of harms) {
      const bytes = Buffer.from(parts[part]);
      const at = bytes.indexOf(after, place % (bytes.length + 1)) + after.length;
      parts[part] = Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + lost)]);
    }
    causes.add((await sameEitherWay(parts, ...reading)).cause);
  });
  await fc.assert(property, seeded(500));
  expect(causes).toContain(undefined);
  expect(causes.size).toBeGreaterThan(15);
});

test('a number is spelled the same from its bytes as from its text', () => {
  const to = Buffer.alloc(32);
  const property = fc.property(storedNumber, (stored) => {
    const length = writeNumber(Buffer.from(`>${stored}<`), 1, stored.length + 1, to);
    expect(['', numberText(stored, 0)]).toContain(to.toString('latin1', 0, length));
  });
  fc.assert(property, seeded(3000));
});

const USUAL = `<row>${text('2026-06-01')}${text('A')}${number(1)}</row>`;

function sheetWith(middle) {
  const parts = workbookParts([['day', 'code', 'amount'].map(text)]);
  return { ...parts, [SHEET]: parts[SHEET].replace('</row>', `$&${USUAL}${middle}${USUAL}`) };
}

test.each([
  ['a cell outside any row', '<c r="D2"><v>1</v></c>', 'has cells out of order'],
  ['a row inside another', `<row>${USUAL}</row>`, 'has rows out of order'],
  ['a row that comes again', '<row r="2"/>', 'has rows out of order'],
  ['a cell that comes again', '<row><c r="A3"/><c r="A3"/></row>', 'has cells out of order'],
  ['an attribute that comes again', '<row><c s="1" s="0"/></row>', 'duplicate attribute'],
  ['a lost text in a column that is not read', USUAL.replace('</row>', '<c r="Z3" t="s"><v>0</v></c>$&'), 'lost some'],
  ['a row past the last', `<row r="${LIMITS.sheetRows + 1}"/>`, 'rows for a sheet'],
  ['a column past the last', USUAL.replace('</row>', '<c r="ALM3"><v>1</v></c>$&'), '1000 columns'],
  ['a forbidden character', USUAL.replace('A', '\uffff'), 'disallowed character'],
  ['a control character', USUAL.replace('A', '\x01'), 'disallowed character'],
  ['an unknown entity', USUAL.replace('A', '&nbsp;'), 'undefined entity'],
  ['the end of a section that never began', USUAL.replace('A', ']]>'), 'is disallowed in char data'],
])('%s among regular rows is refused', async (_, middle, cause) => {
  expect((await sameEitherWay(sheetWith(middle), BY_NAME)).cause).toContain(cause);
});

test.each([
  [
    'Excel',
    '<row r="3" spans="1:3" x14ac:dyDescent="0.25"><c r="A3" s="1"><v>46174</v></c><c r="B3" t="str"><f>"A"&amp;1</f><v>A1</v></c><c r="C3"><f t="shared" si="0"/><v>19.989999999999998</v></c><c r="D3" s="1"/></row>',
  ],
  [
    'LibreOffice',
    '<row r="3" customFormat="false" ht="12.8" hidden="false"><c r="A3" s="1" t="n"><v>46174</v></c><c r="B3" s="0" t="e"><f aca="false">NA()</f><v>#N/A</v></c><c r="C3" s="0" t="n"><v>1E-005</v></c></row>',
  ],
  [
    'a streaming library',
    '\n<row r="3">\n<c r="A3" s="1" t="n"><v>46174.0</v></c><c r="B3" t="inlineStr"><is><t xml:space="preserve">PG&amp;E </t></is></c><c r="C3" t="n"><v>5.0</v></c></row>\n',
  ],
])('a row as %s writes it goes straight to the columns', async (_, row) => {
  const taken = vi.spyOn(PlainByteRows.prototype, 'take');
  await sameEitherWay(sheetWith(row), BY_NAME);
  expect(taken.mock.results.map(({ value }) => value)).toEqual([true, true, true]);
});

test.each([
  ['a comment', `<!-- </row>${USUAL} -->`],
  ['a section of text', `<![CDATA[</row>${USUAL}]]>`],
  ['an element outside the data', `</sheetData><other><row r="3"></row>${USUAL}</other><sheetData>`],
])('rows in %s are no rows', async (_, middle) => {
  expect((await read(zipOf(sheetWith(middle)))).rows).toHaveLength(2);
});

test.each([0, 1])('a sheet of many pieces, packed at level %i, is read whole', async (level) => {
  const rows = Array.from({ length: 9000 }, (_, at) => ['2026-06-01', `Zürich ${at}`, String(at), '']);
  const middle = rows.map(([day, code, amount]) => `<row>${text(day)}${text(code)}${number(amount)}</row>`);
  const parts = sheetWith(middle.join(''));
  const table = await read(zipOf({ ...parts, [SHEET]: [Buffer.from(parts[SHEET]), { level }] }));
  expect(table.rows.slice(1, -1)).toEqual(rows);
});

test.each([
  [
    'one number under two formats',
    USUAL.replace(number(1), '<c s="1"><v>4E4</v></c>') + USUAL.replace(number(1), number('4E4')),
    '',
  ],
  ['a value between rows', `<v>7</v><row r="3"></row>${USUAL.replace(text('2026-06-01'), number(1))}`, ''],
  ['a line end of XML 1.1', USUAL.replace('A', 'A\u2028B'), '<?xml version="1.1"?>'],
])('%s is read as the parser alone reads it', async (_, middle, declaration) => {
  const parts = sheetWith(middle);
  expect(await sameEitherWay({ ...parts, [SHEET]: declaration + parts[SHEET] }, BY_NAME)).toBeTypeOf('string');
});
