import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { parquetReadObjects } from 'hyparquet';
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

test('a workbook has number and date cells and no formula, and reads back as it was written', async () => {
  const desk = await written();
  const file = desk.path('out/results.xlsx');
  const sheets = Object.entries(unzipSync(readFileSync(file))).filter(([name]) => name.includes('worksheets/'));
  const xml = sheets.map(([, bytes]) => strFromU8(bytes)).join('');
  expect(xml).toContain('<v>-12.5</v>');
  expect(xml).toContain('<v>46174</v>');
  expect(xml).not.toMatch(/<f[ >]/);
  const { tables } = await desk.call('files.preview', { file });
  const { headers, rows } = tables.find(
    (table) => table.rows.length === PARTIES.length && table.headers.includes('pass'),
  );
  const column = (title) => rows.map(({ cells }) => cells[headers.indexOf(title)]);
  expect(column('internal_counterparty_id')).toEqual(PARTIES.map((party) => party.toUpperCase()));
  expect(column('internal_delivery_date')[0]).toBe('2026-06-01');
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
  await refusalOf(desk.call('files.convert', { file, out: file }));
  await refusalOf(desk.call('workspace.backup', { out: desk.workspacePath }));
  expect(readFileSync(file, 'utf8')).toBe('a,b\r\n1,2\r\n');
});
