import * as fc from 'fast-check';
import { workbookParts } from './samples.ts';

/** Sheets and shared strings as many writers spell them, with the odd cells that people leave in them. */

export const [SHEET, STRINGS] = ['xl/worksheets/sheet1.xml', 'xl/sharedStrings.xml'];
const FORMATS = ['General', 'yyyy-mm-dd', 'h:mm', '[h]:mm', '00000', '[$€-407]0.00', '"$"0.00'];

const often = (weight, arbitrary) => ({ weight, arbitrary });
const mostly = (usual, ...rare) => fc.oneof(often(12, fc.constant(usual)), often(1, fc.constantFrom(...rare)));
const digits = (most, ...units) =>
  fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: most, size: 'max' });
const ANY_DIGIT = [...'0123456789'];

export const storedNumber = fc.oneof(
  often(
    4,
    fc
      .tuple(fc.constantFrom('', '-'), fc.nat(99_999), fc.option(digits(4, ...ANY_DIGIT)))
      .map(([sign, whole, part]) => `${sign}${whole}${part === null ? '' : `.${part}`}`),
  ),
  // Cents as Excel stores them.
  often(
    2,
    fc.integer({ min: -1e7, max: 1e7 }).map((cents) => (cents / 100).toPrecision(17)),
  ),
  often(
    2,
    fc
      .tuple(
        fc.constantFrom('', '-'),
        fc.oneof(fc.constantFrom('0', '9', '19'), digits(17, ...ANY_DIGIT)),
        digits(3, '0', '9', '0000000', '9999999', '4'),
        digits(18, ...ANY_DIGIT),
      )
      .map(([sign, whole, run, rest]) => `${sign}${whole}.${run}${rest}`),
  ),
  fc.constantFrom(
    '0',
    '-0',
    '0.0',
    '-0.00',
    '007',
    '.5',
    '5.',
    '+5',
    '1E-3',
    '1e40',
    '1.2.3',
    'a.bcd',
    '.125',
    ' 5',
    '-',
  ),
);

const NOT_DATA = ['', ' ', '\u00a0', 'day', 'code', 'amount', 'Total', 'End of report', '&lt;a&gt;&lt;b&gt;&lt;c&gt;'];
const UNICODE = ['Zürich', 'Éa', '日本', '😀', '\ufeffA', '\uff21', '\x85'];
const ESCAPED = ['PG&amp;E', '&amp;amp;', '&#65;', 'a_x000D_b', 'a_b', '_x0020_', '_xD800_', 'a>b', '<![CDATA[a]]>'];
const OTHER = [' A', '="007"', ' =&quot;1&quot;', '=""', 'a\nb', 'a\r\nb', 'a\tb', 'a<!-- </row> -->b'];
const words = fc.oneof(
  often(
    6,
    fc.nat(300).map((count) => `T${count}`),
  ),
  storedNumber,
  often(3, fc.constantFrom(...NOT_DATA, ...UNICODE, ...ESCAPED, ...OTHER)),
);

const run = fc.oneof(
  often(
    8,
    fc.tuple(fc.constantFrom('', ' xml:space="preserve"'), words).map(([space, text]) => `<t${space}>${text}</t>`),
  ),
  fc.constantFrom('<t/>', '<r><t>A</t></r><r><rPr><b/></rPr><t>7</t></r>', '<t>A</t><rPh><t>B</t></rPh>'),
);

const style = mostly('', ' s="0"', ' s="1"', ' s="2"', ' s="3"', ' s="4"', ' s="5"', ' s="6"', ' s="99"', " s='1'");
const formula = mostly(
  '',
  '<f>A1&amp;"x"</f>',
  '<f aca="false">B2&gt;1</f>',
  '<f t="shared" si="0"/>',
  '<f t="shared" ref="C2:C9" si="0">A2</f>',
);
const SHARED = 12;
const valued = (type, stored) => stored.map((value) => [type, `<v>${value}</v>`]);
const numberCell = fc.oneof(valued('', storedNumber), valued(' t="n"', storedNumber));
const textCell = fc.oneof(
  valued(' t="s"', fc.nat(SHARED - 1)),
  valued(' t="str"', words),
  run.map((text) => [' t="inlineStr"', `<is>${text}</is>`]),
);
const oddCell = fc.constantFrom(
  ['', ''],
  ['', '<v/>'],
  ['', '<v></v>'],
  ['', '<v>0</v>'],
  ['', '<is><t>1.50</t></is>'],
  [' t="s"', '<v></v>'],
  [' t="s"', '<v>1.0</v>'],
  [' t="str"', '<v/>'],
  [' t="str"', ''],
  [' t="b"', '<v>1</v>'],
  [' t="e"', '<v>#N/A</v>'],
  [' t="d"', '<v>2026-06-01T04:59:59.9999999</v>'],
  [' t="inlineStr"', '<v>1</v><is><t>2</t></is>'],
);

function cellOf(usual, styled = style) {
  const content = fc.oneof(often(12, usual), oddCell, textCell, numberCell);
  return fc.option(fc.tuple(styled, formula, content), { freq: 20 });
}

const row = fc.record({
  cells: fc.tuple(
    cellOf(numberCell, fc.constantFrom(' s="1"', ' s="2"', '')),
    cellOf(textCell),
    cellOf(numberCell, fc.oneof(style, fc.constantFrom(' s="5"', ' s="6"'))),
    cellOf(textCell),
    fc.oneof(often(5, fc.constant(null)), cellOf(textCell)),
  ),
  gap: mostly(1, 2, 7),
  attributes: fc.constantFrom('', ' spans="1:4" x14ac:dyDescent="0.25"', ' ht="12.8" hidden="true" outlineLevel="0"'),
  isHeader: mostly(false, true),
});

const HEADER = ['day', 'code', 'amount', 'note'].map((name) => ['', '', [' t="inlineStr"', `<is><t>${name}</t></is>`]]);

function sheetOf({ rows, hasReferences, space, merge }) {
  let line = 0;
  const written = [{ isHeader: true, gap: 1, attributes: '' }, ...rows].map(({ cells, gap, attributes, isHeader }) => {
    line += gap;
    const inside = (isHeader ? HEADER : cells).map((cell, column) => {
      if (!cell) return hasReferences ? '' : '<c/>';
      const [styled, calculation, [type, value]] = cell;
      const tag = `c${hasReferences ? ` r="${'ABCDE'[column]}${line}"` : ''}${styled}${type}`;
      return calculation + value === '' ? `<${tag}/>` : `<${tag}>${calculation}${value}</c>`;
    });
    return `<row${hasReferences ? ` r="${line}"` : ''}${attributes}>${space}${inside.join(space)}</row>${space}`;
  });
  return `<worksheet><sheetData>${written.join('')}</sheetData>${merge}</worksheet>`;
}

/** A workbook's parts, by name. */
export const anyWorkbook = fc
  .record({
    rows: fc.array(row, { minLength: 3, maxLength: 10 }),
    strings: fc.array(run, { minLength: SHARED, maxLength: SHARED }),
    hasReferences: fc.boolean(),
    space: fc.constantFrom('', '', '\r\n  '),
    merge: mostly('', '<mergeCells><mergeCell ref="B3:C5"/></mergeCells>'),
    prefix: fc.constantFrom('', '', 'x:'),
    declaration: mostly('<?xml version="1.0" encoding="UTF-8"?>\n', '', '\ufeff', '<?xml version="1.1"?>'),
    calculatesOnOpening: fc.boolean(),
    uses1904: fc.boolean(),
  })
  .map((book) => {
    const parts = workbookParts([], book);
    const finished = (xml) => book.declaration + xml.replace(/<\/?(?=[a-z])/g, `$&${book.prefix}`);
    const links = 'xl/_rels/workbook.xml.rels';
    const codes = FORMATS.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>`);
    const styles = FORMATS.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
    return {
      ...parts,
      [links]: parts[links].replace('>', '><Relationship Id="r3" Type="a/sharedStrings" Target="sharedStrings.xml"/>'),
      'xl/workbook.xml': parts['xl/workbook.xml'].replace(
        '</sheets>',
        `$&<calcPr fullCalcOnLoad="${book.calculatesOnOpening}"/>`,
      ),
      'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
      [SHEET]: finished(sheetOf(book)),
      [STRINGS]: finished(`<sst>${book.strings.map((item) => `<si>${item}</si>`).join(book.space)}</sst>`),
    };
  });
