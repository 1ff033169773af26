import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

const FORMULA = 'received * (1 - LOOKUP(fuel, point, day) / 100)';
const shared = { id: { type: 'code' }, day: { type: 'date' }, point: { type: 'code' } };
const fuel = { keys: ['point'], rows: [{ point: 'M2', from: '2026-04-01', value: '1.85' }] };

const gas = (formula: string, more = {}) => ({
  name: 'gas',
  master: 'noms',
  tables: { fuel },
  sources: {
    noms: { fields: { ...shared, received: { type: 'decimal' }, delivered: { type: 'decimal', places: 0, formula } } },
    pipe: { fields: { id: shared.id, delivered: { type: 'decimal' } } },
  },
  matchers: [
    {
      source: 'pipe',
      passes: [{ rules: [{ function: 'exact_match', master: ['id'] }] }],
      compare: [{ name: 'delivered', master: 'delivered' }],
    },
  ],
  ...more,
});
const site = { kind: 'field', sources: ['noms'], field: 'delivered' };
const NOMS = ['id,day,point,received', 'A,2026-10-31,M2,-1000', 'B,2026-11-02,M9,500'];

test("a field's formula is shown on sample rows, rounded, with the reason where it has no value", async () => {
  const { call, file } = bureau();
  const files = [{ path: file('noms.csv', NOMS), source: 'noms' }];
  const sample = (formula: string, more = {}) =>
    call('models.sample', { model: gas(formula, more), site, formula, files });
  expect((await sample(FORMULA)).rows).toEqual([
    { place: 'noms.csv:2', cells: ['-1000', 'M2', '2026-10-31'], value: '-982' },
    {
      place: 'noms.csv:3',
      cells: ['500', 'M9', '2026-11-02'],
      value: '',
      reason: 'the table fuel has no value for "M9" on 2026-11-02',
    },
  ]);
  expect((await sample('2 * recieved')).fault.cause).toContain('at character 5, there is no field "recieved"');
  expect((await sample('delivered + 1')).fault.cause).toContain('circle');
  const unfinished = { matchers: [{ source: 'pipe', passes: [{ rules: [] }] }] };
  expect((await sample('received / 4', unfinished)).rows.map(({ value }) => value)).toEqual(['-250', '125']);
});

test("a layout's formula is shown on the rows of that layout's files alone", async () => {
  const { call, file } = bureau();
  const model = gas(FORMULA);
  const formula = 'received / 10';
  Object.assign(model.sources.noms, { layouts: [{ file: 'therms*', fields: { delivered: { formula } } }] });
  const files = ['noms.csv', 'therms.csv'].map((name) => ({ path: file(name, NOMS), source: 'noms' }));
  const { rows } = await call('models.sample', { model, site: { ...site, layout: 0 }, formula, files });
  expect(rows.map(({ place, value }) => `${place} ${value}`)).toEqual(['therms.csv:2 -100', 'therms.csv:3 50']);
});

test("a calculation's formulas are shown hour by hour, and can name an earlier determinant", async () => {
  const { call, file } = bureau();
  const fields = {
    day: { type: 'date' },
    hour: { type: 'hour', of: 'day' },
    point: { type: 'code' },
    mwh: { type: 'decimal' },
  };
  const model = gas('1', {
    sources: {
      noms: { fields: { id: shared.id, amount: { type: 'decimal' } } },
      meter: { fields },
      pipe: { like: 'noms' },
    },
    calculation: {
      keys: ['id'],
      fills: { amount: 'amount' },
      inputs: { meter: { day: 'day', hour: 'hour' } },
      determinants: { load: [{ input: 'meter', quantity: 'mwh' }], share: [{ input: 'meter', quantity: 'mwh * 2' }] },
      charges: [],
    },
  });
  const files = [
    { path: file('m.csv', ['day,hour,point,mwh', '2026-11-02,7,M2,30', '2026-11-02,7,M9,10']), source: 'meter' },
  ];
  const sample = (formula: string, where: object) =>
    call('models.sample', { model, site: { sources: ['meter'], ...where }, formula, files });
  const values = async (formula: string, where: object) =>
    (await sample(formula, where)).rows.map(({ value, reason }) => reason ?? value);
  expect(await values('mwh / load', { kind: 'hour', determinant: 'share', part: 0 })).toEqual(['0.75', '0.25']);
  expect((await sample('this_hour / 2', { kind: 'hour', determinant: 'share' })).rows[0]).toEqual({
    place: 'm.csv:2 · 2026-11-02 HE 7',
    cells: ['60', '7'],
    value: '3.5',
  });
  expect(await values('point = "m9"', { kind: 'row', isTest: true })).toEqual(['FALSE', 'TRUE']);
  expect((await sample('share', { kind: 'hour', determinant: 'load' })).fault.cause).toContain('no field "share"');
  expect((await sample('mwh', { kind: 'row', isTest: true })).fault.cause).toContain('true or false is needed');
});

test("a result's formula is filled in with its row's values", async () => {
  const { call, file } = bureau();
  await call('models.save', { bundle: { model: gas(FORMULA) } });
  const files = [
    { source: 'noms', path: file('noms.csv', NOMS.slice(0, 2)) },
    { source: 'pipe', path: file('pipe.csv', ['id,delivered', 'A,-980']) },
  ];
  const { run } = await call('runs.reconcile', { model: 'gas', files, date: '2026-11-02' });
  const { fields } = await call('results.explain', { run, matcher: 'pipe', line: 0 });
  const cells = fields.flatMap(({ formulas = [] }) => formulas);
  expect(await Promise.all(cells.map((cell) => call('models.worked', cell)))).toEqual([
    {
      formula: FORMULA,
      filled: '(-1000) * (1 - LOOKUP(fuel, "M2", 2026-10-31) / 100)',
      found: ['LOOKUP(fuel, "M2", 2026-10-31) = 1.85'],
    },
  ]);
});

test('a paste is read as Excel copies it, and says what it could not tell', async () => {
  const { call } = bureau();
  const paste = (text: string, more = {}) =>
    call('models.readCells', { text, isPaste: true, keys: ['point'], column: 0, ...more });
  const cells = async (text: string, more = {}) =>
    (await paste(text, more)).rows.map((row) => Object.entries(row).flat().join(' '));
  expect(await cells('Point\tEffective\tFuel\r\n007\t1-Apr-26\t $(1,234.50)\r\n"a\tb"\t46113\t2E-3\r\n')).toEqual([
    'point 007 from 2026-04-01 value -1234.5',
    'point a\tb from 2026-04-01 value 0.002',
  ]);
  expect(await cells('M2\t01/04/2026\t1,5\nM2\t13/04/2026\t1.234')).toEqual([
    'point M2 from 2026-04-01 value 1.5',
    'point M2 from 2026-04-13 value 1234',
  ]);
  expect(await cells('Value\tpoint\n46113\tM2')).toEqual(['value 46113 point M2']);
  expect(await cells('M2\t46113')).toEqual(['point M2 value 46113']);
  expect(await cells('Nov-26\tNov-26\tn/a', { column: 1 })).toEqual(['from 2026-11-01 to 2026-11-30 value n/a']);

  const { doubts } = await paste('M2\t4/1/2026\t1.85%');
  expect(doubts.map(({ taken, other }) => [taken, other])).toEqual([
    ['2026-04-01', '2026-01-04'],
    ['1.85', '0.0185'],
  ]);
  expect(await cells('M2\t4/1/2026\t1.85%', { reading: doubts[1].instead })).toEqual([
    'point M2 from 2026-04-01 value 0.0185',
  ]);
  expect((await refusalOf(paste('a\tb\tc\td\te'))).cause).toBe('That has more columns than point, from, to, value.');
});
