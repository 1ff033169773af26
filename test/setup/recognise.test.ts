import { expect, test } from 'vitest';
import { meaningOf, namePattern } from '../../core/recon/setup/names.ts';
import { HEADER, trade } from '../breaks/desk.ts';
import { bureau } from '../bureau.ts';

const TRADES = [HEADER, trade(1), trade(2)];
const CONFIRMS = [
  'Flow Date,HE,Product,Cpty,Location,Qty,Px',
  '2026-06-15,7,PWR-DA,ALDER,WESTERN HUB,50,31.25',
  '2026-06-15,8,PWR-DA,ALDER,WESTERN HUB,25,30.10',
];

function desk() {
  const { call, file } = bureau();
  const guess = (files: Record<string, string[]>) =>
    call('setup.guess', { files: Object.entries(files).map(([name, lines]) => ({ path: file(name, lines) })) });
  return { call, file, guess };
}

test('files that fit a model are given its sources by their names, in any order', async () => {
  expect(await desk().guess({ 'alder.csv': TRADES, 'our book.csv': TRADES })).toMatchObject({
    model: 'trades',
    files: [
      { source: 'external', fits: true },
      { source: 'internal', fits: true },
    ],
  });
});

test("a file's name keeps the source that it had in an earlier run", async () => {
  const { call, file, guess } = desk();
  const files = [
    { source: 'internal', path: file('zeta 0614.csv', TRADES) },
    { source: 'external', path: file('alpha 0614.csv', TRADES) },
  ];
  await call('runs.reconcile', { model: 'trades', files });
  const found = await guess({ 'alpha 0615.csv': TRADES, 'zeta 0615.csv': TRADES });
  expect(found.files.map(({ source }) => source)).toEqual(['external', 'internal']);
});

test('unknown files have no model, and one with no rows is said to be empty', async () => {
  const { guess } = desk();
  expect((await guess({ 'a.csv': ['Animal,Legs', 'cat,4'] })).model).toBeNull();
  const { files } = await guess({ 'internal.csv': TRADES, 'external.csv': [HEADER] });
  expect(files.map(({ isEmpty }) => isEmpty)).toEqual([false, true]);
});

test('other headers get suggested columns, which once remembered are a known layout', async () => {
  const { call, guess } = desk();
  const [, { path, source, suggested, fits }] = (await guess({ 'internal.csv': TRADES, 'acme 1.csv': CONFIRMS })).files;
  expect(fits).toBe(false);
  expect(Object.fromEntries(suggested.map(({ field, header }) => [field, header]))).toEqual({
    delivery_date: 'Flow Date',
    hour_ending: 'HE',
    product_code: 'Product',
    counterparty_id: 'Cpty',
    delivery_point: 'Location',
    volume_mwh: 'Qty',
    price_usd: 'Px',
  });
  const file = { path, source, columns: suggested };
  expect((await call('setup.read', { model: 'trades', file })).read).toMatchObject({ rowCount: 2, invalidCount: 0 });
  await call('setup.remember', { model: 'trades', files: [file] });
  const { files } = await guess({ 'acme 2.csv': CONFIRMS, 'internal.csv': TRADES });
  expect(files[0]).toMatchObject({ source: 'external', fits: true, layout: 'acme *.csv' });
});

test.each([
  ['Deal Price', 'price'],
  ['Megawatt hours (MWh)', 'quantity'],
  ['Company', 'counterparty'],
  ['tradeID', 'id'],
  ['B/S', 'side'],
  ['Animal', undefined],
])('the header %s means %s', (header, meaning) => expect(meaningOf(header)).toBe(meaning));

test("a file's name is known without what changes from day to day", () => {
  expect(['Acme 2026-06-01 (2).csv', 'acme June 2.CSV'].map(namePattern)).toEqual(['acme *.csv', 'acme *.csv']);
});
