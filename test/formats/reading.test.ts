import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';
import { converted } from './read.ts';
import * as samples from './samples.ts';

const { CSV, dealRows, TABLE, workbookParts, zipOf } = samples;

const MODEL = {
  name: 'deals',
  master: 'ours',
  sources: {
    ours: {
      fields: { deal: { type: 'text' }, day: { type: 'date' }, hub: { type: 'text' }, price: { type: 'decimal' } },
    },
    theirs: { like: 'ours' },
  },
  matchers: [{ source: 'theirs', passes: [{ rules: [{ function: 'exact_match', master: TABLE[0] }] }] }],
};

/** Reconciles a file, whose name says nothing of its format, with the clean table. */
async function against(content, options = {}) {
  const desk = bureau();
  const files = [
    { source: 'ours', path: desk.file('clean.csv', CSV) },
    { source: 'theirs', path: desk.file('theirs.dat', content), options },
  ];
  const model = desk.file('deals.json', JSON.stringify(MODEL));
  const { matchers, warnings } = await desk.call('runs.reconcile', { model, files, out: desk.path('out') });
  const lines = desk.records('out/lineage.csv').filter(({ source }) => source === 'theirs');
  return { counts: matchers[0].counts, warnings, lines: lines.map(({ line }) => Number(line)).sort() };
}

const [header, first, second] = CSV.split('\n');

test.each([
  ['CR line ends and a byte order mark', `\ufeff${CSV.replaceAll('\n', '\r')}`],
  [
    'semicolons, decimal commas and dotted dates',
    'sep=;\nDEAL;Day;Hub;Price\n007;01.06.2026;"West, ""A""";19,99\nD2;02.06.2026;Zürich;-1.234,50',
  ],
  [
    'tabs, with columns moved and added',
    'price\tnote\thub\tday\tdeal\n$19.99\tx\t"West, ""A"""\t1-Jun-26\t007\n(1,234.50)\t\tZu\u0308rich\t20260602\tD2',
  ],
  [
    'titles, empty rows, a repeated header and a trailer',
    ['Report', '', header, first, ',,,', header, second, 'End of Report'].join('\n'),
  ],
  ['XML with namespaces and fields of an ancestor', samples.XML],
  ['a JSON array', samples.JSON_ARRAY],
  ['JSON Lines', samples.JSON_LINES],
  ['a workbook', zipOf(workbookParts(dealRows()))],
  ['a workbook in the 1904 date system', zipOf(workbookParts(dealRows(1462), { uses1904: true }))],
  ['gzip', gzipSync(CSV)],
  ['a zip of two files', zipOf({ 'a.csv': `${header}\n${first}`, 'b.csv.gz': gzipSync(`${header}\n${second}`) })],
])("%s gives the clean file's result", async (_, content) => {
  expect((await against(content)).counts).toEqual({ reconciled: 2 });
});

test('other encodings are read when named, and refused when not', async () => {
  const latin = Buffer.from(CSV, 'latin1');
  expect(await refusalOf(against(latin))).toMatchObject({ remedy: expect.stringContaining('encoding') });
  expect((await against(latin, { encoding: 'windows-1252' })).counts).toEqual({ reconciled: 2 });
  expect((await against(Buffer.from(`\ufeff${CSV}`, 'utf16le'), { encoding: 'utf-16le' })).counts).toEqual({
    reconciled: 2,
  });
});

test('a bad row is invalid, and rows keep their own line numbers past a quoted line break', async () => {
  const { counts, lines } = await against(
    [header, 'D8,2026-06-01,"two\nlines",1,extra', first, 'D9,2026-06-01', second].join('\n'),
  );
  expect(counts).toEqual({ reconciled: 2, invalid: 2 });
  expect(lines).toEqual([2, 4, 5, 6]);
});

test.each([
  ['an empty file', '', /empty/],
  ['an unclosed quote', `${header}\n${second}\nD3,2026-06-01,"West,1\n`, /quote/],
  ['a missing column', CSV.replace('price', 'prize'), /price/],
  ['two columns for one field', CSV.replace('price', 'price,Price'), /price/i],
  ['a number that could be two', `${header.replaceAll(',', ';')}\nD2;2026-06-02;West;1,234`, /1,234/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), /workbook is damaged/],
  ['a DOCTYPE', samples.XML.replace('?>', '?><!DOCTYPE feed [<!ENTITY a "b">]>'), /DOCTYPE/],
])('%s is refused by name', async (_, content, cause) => {
  expect(await refusalOf(against(content))).toMatchObject({
    file: expect.stringContaining('theirs.dat'),
    cause: expect.stringMatching(cause),
  });
});

describe('market messages', () => {
  test('an 810 gives a row for each line, with its charges and allowances', async () => {
    expect(await converted(samples.INVOICE)).toMatchObject({
      warnings: [],
      rows: [
        { invoice_number: 'INV-7', invoice_date: '2026-06-03', quantity: '1500', unit_price: '2.125', amount: '3200' },
        { line: '2', seller: 'GAS SELLER', charges: '-5', amount: '25', invoice_total: '3225' },
      ],
    });
    const { warnings } = await converted(samples.INVOICE.replace('TDS*322500', 'TDS*322501'));
    expect(warnings).toEqual([expect.stringContaining('3225.01')]);
  });

  test("an 867 gives a row for each quantity, with its loop's meter and period", async () => {
    expect((await converted(samples.USAGE)).rows).toMatchObject([
      { reference: 'USE-1', account: 'ACCT9', meter: 'M-1', period_end: '2026-05-31', quantity: '1200.5', loop: 'PM' },
    ]);
  });

  test('a FIX log gives a row for each side of a trade capture report', async () => {
    expect((await converted(samples.FIX_LOG)).rows).toMatchObject([
      { report_id: 'R1', price: '3.125', quantity: '5', account: 'A' },
      { report_id: 'R1', price: '3.125', quantity: '5', account: 'B' },
    ]);
  });

  test('a lost segment or a changed digit is refused', async () => {
    expect((await refusalOf(converted(samples.INVOICE.replace('CTT*2~\n', '')))).cause).toContain('SE');
    expect((await refusalOf(converted(samples.FIX_LOG.replace('3.125', '3.126')))).cause).toContain('checksum');
  });
});

test.each([
  ['XML', samples.XML],
  ['JSON', samples.JSON_ARRAY],
  ['X12', samples.INVOICE.trimEnd().slice(0, -10)],
  ['gzip', gzipSync(CSV)],
  ['a workbook', zipOf(workbookParts(dealRows()))],
])('%s that is cut short anywhere in its second half is refused', async (_, content) => {
  const bytes = Buffer.from(content);
  for (let end = bytes.length - 1; end > bytes.length / 2; end -= Math.ceil(bytes.length / 60)) {
    expect((await refusalOf(converted(bytes.subarray(0, end)))).code, `cut at ${end}`).toMatch(/^import\./);
  }
});
