import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { parquetReadObjects } from 'hyparquet';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { breakDesk, trade } from '../breaks/desk.ts';
import { refusalOf } from '../bureau.ts';

const PARTIES = ['=1+1', '+A1', '-A1', '@SUM(A1)', '<B>&amp;'];

async function written() {
  const desk = breakDesk();
  const rows = PARTIES.map((party, place) => trade(place + 1, { party, price: '-12.5' }));
  await desk.run('2026-06-02', rows, rows, { out: desk.path('out'), xlsx: true });
  return desk;
}

test('in a CSV, text that a spreadsheet would run gets an apostrophe, and a negative number does not', async () => {
  const rows = (await written()).records('out/reconciled.csv');
  expect(rows.map((row) => row.internal_counterparty_id)).toEqual(["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", '<B>&AMP;']);
  expect(rows[0].internal_price_usd).toBe('-12.5');
});

test('a workbook has number and date cells and no formula, and another reader gets back what was written', async () => {
  const desk = await written();
  const file = desk.path('out/results.xlsx');
  const sheets = Object.entries(unzipSync(readFileSync(file))).filter(([name]) => name.includes('worksheets/'));
  const xml = sheets.map(([, bytes]) => strFromU8(bytes)).join('');
  expect(xml).not.toMatch(/<f[ >]/);
  const { data } = (await readWorkbook(file)).find(
    (sheet) => sheet.data.length === PARTIES.length + 1 && sheet.data[0].includes('pass'),
  );
  const [headers, ...rows] = data;
  const column = (title) => rows.map((cells) => cells[headers.indexOf(title)]);
  expect(column('internal_counterparty_id')).toEqual(PARTIES.map((party) => party.toUpperCase()));
  expect(column('internal_delivery_date')).toEqual(PARTIES.map(() => new Date('2026-06-01')));
  expect(column('internal_price_usd')).toEqual(PARTIES.map(() => -12.5));
});

test('Parquet has typed columns, and text as it is', async () => {
  const file = new Uint8Array(readFileSync((await written()).path('out/reconciled.parquet'))).buffer;
  expect((await parquetReadObjects({ file }))[0]).toMatchObject({
    internal_counterparty_id: '=1+1',
    internal_delivery_date: new Date('2026-06-01'),
    internal_price_usd: -12.5,
  });
});

test('an output never replaces its input or the workspace', async () => {
  const desk = await written();
  const file = desk.file('in.csv', ['a,b', '1,2']);
  expect((await refusalOf(desk.call('files.convert', { file, out: file }))).code).toBe('file.clash');
  expect((await refusalOf(desk.call('workspace.backup', { out: desk.workspacePath }))).code).toBe('file.clash');
  expect(readFileSync(file, 'utf8')).toBe('a,b\r\n1,2\r\n');
});

test("a workbook's header is on the right over numbers, and on the left over text", async () => {
  const parts = unzipSync(readFileSync((await written()).path('out/results.xlsx')));
  const xml = Object.values(parts)
    .map((bytes) => strFromU8(bytes))
    .join('');
  const styles = /<cellXfs.*<\/cellXfs>/.exec(xml)[0].split('<xf ').slice(1);
  const styleOf = (title) => styles[new RegExp(`s="(\\d+)" t="inlineStr"><is><t>${title}<`).exec(xml)[1]];
  expect(styleOf('internal_price_usd')).toContain('horizontal="right"');
  expect(styleOf('internal_counterparty_id')).not.toContain('alignment');
});
