import { expect, test } from 'vitest';
import { converted, read } from './read.ts';
import { number, text, workbookParts, zipOf } from './samples.ts';

const SHEET = 'xl/worksheets/sheet1.xml';
const HEADER = ['day', 'code', 'amount'].map(text);
const [DATE, TIME, DURATION, BUILT_IN_DURATION] = [1, 2, 3, 4];

function book(rows, { merges = [], calculation = '' } = {}) {
  const parts = workbookParts(rows);
  const ranges = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return zipOf({
    ...parts,
    [SHEET]: parts[SHEET].replace('</sheetData>', `$&<mergeCells>${ranges}</mergeCells>`),
    'xl/workbook.xml': parts['xl/workbook.xml'].replace('</sheets>', `$&<calcPr ${calculation}/>`),
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts><cellXfs>${[0, 14, 20, 164, 46].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  });
}

const styled = (style, stored, type = 'n') => `<c s="${style}" t="${type}"><v>${stored}</v></c>`;
const holding = (cell, options) => read(book([HEADER, [text('2026-01-15'), cell, number(1)]], options));

test.each([
  ['<c t="inlineStr"><v>25</v><is><t>25</t></is></c>', '25'],
  ['<c t="inlineStr"><is><r><t>2</t></r><r><t>5</t></r></is><v>7</v></c>', '25'],
  [styled(DATE, '2026-10-31T23:59:59.99999979', 'd'), '2026-11-01'],
  [styled(DATE, '2026-06-01T04:59:59.99999979045242400Z', 'd'), '2026-06-01 05:00:00'],
  [styled(DATE, '2026-06-01T04:00:00-04:00', 'd'), '2026-06-01T04:00:00.000-04:00'],
  [styled(TIME, '07:59:59.9999999', 'd'), '08:00:00'],
  [styled(TIME, '1899-12-31T00:00:00', 'd'), '24:00:00'],
  [styled(DURATION, 'PT49H30M', 'd'), '49:30:00'],
  [styled(DATE, 46174.5 + 0.25 / 86_400), '2026-06-01 12:00:00.250'],
  [styled(DATE, '46174.99999999999'), '2026-06-02'],
  [styled(DURATION, 2), '48:00:00'],
  [styled(BUILT_IN_DURATION, 31.0625), '745:30:00'],
  ['<c><f>1-1</f><v>0</v></c>', '0'],
  ['<c t="str"><f>""</f><v></v></c>', ''],
])('%s is %j', async (cell, value) => {
  expect(await holding(cell)).toMatchObject({ rows: [['2026-01-15', value, '1', '']], warnings: [] });
});

test.each([
  ['<c><f>1+1</f></c>', ''],
  ['<c><f>1+1</f><v/></c>', ''],
  ['<c t="str"><f>1+1</f></c>', ''],
  ['<c><f>1+1</f><v>0</v></c>', 'fullCalcOnLoad="1"'],
])('%s under %j was never calculated, and is blank', async (cell, calculation) => {
  expect(await holding(cell, { calculation })).toMatchObject({
    rows: [['2026-01-15', '', '1', '']],
    warnings: [expect.stringMatching(/never calculated.*row 2/)],
  });
});

test('a part may be UTF-16', async () => {
  const parts = workbookParts([[text('hub')], [text('Zürich')]]);
  const content = zipOf({ ...parts, [SHEET]: Buffer.from(`\ufeff${parts[SHEET]}`, 'utf16le') });
  expect((await converted(content)).rows).toEqual([{ hub: 'Zürich' }]);
});

test('a merged cell fills its rows, but not an amount or a total line', async () => {
  const rows = [
    HEADER,
    [styled(DATE, 46174), text('A'), number(100)],
    ['<c/>', text('B'), number(100)],
    ['<c/>', text('C'), number(7)],
    ['<c/>', text('Total'), number(107)],
  ];
  const content = book(rows, { merges: ['A2:A5', 'C2:C3'] });
  expect((await read(content)).rows).toEqual([
    ['2026-06-01', 'A', '100', ''],
    ['2026-06-01', 'B', '', ''],
    ['2026-06-01', 'C', '7', ''],
  ]);
  const plain = await converted(content);
  expect(plain.rows[1]).toEqual({ day: '2026-06-01', code: 'B', amount: '' });
  expect(plain.warnings).toContainEqual(expect.stringContaining('merged'));
});

test.each([
  ['table', [HEADER, [text('2026-01-15'), text('A'), number(1)]]],
  ['report', [['Date', 'EPT HE 01'].map(text), [text('06/01/2026'), number(1)]]],
])('a warning names another sheet that holds the same %s', async (_, rows) => {
  const parts = workbookParts(rows);
  const links = 'xl/_rels/workbook.xml.rels';
  const content = zipOf({
    ...parts,
    'xl/more.xml': parts[SHEET],
    'xl/workbook.xml': parts['xl/workbook.xml'].replace('</sheets>', '<sheet name="More" r:id="r3"/>$&'),
    [links]: parts[links].replace('</', '<Relationship Id="r3" Type="x/worksheet" Target="more.xml"/></'),
  });
  expect((await converted(content)).warnings).toEqual([expect.stringMatching(/"More".*--sheet/)]);
});
