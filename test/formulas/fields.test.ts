import { describe, expect, test } from 'vitest';
import { cellText } from '../../core/base/tables/column.ts';
import { planModel } from '../../core/engine/models/plan.ts';
import { renamed } from '../../core/engine/models/rename.ts';
import { checkFormulas } from '../../core/engine/twin/formulas.ts';
import { loadSourceFiles, withoutPrices } from '../../core/recon/runs/sources.ts';
import { rule } from '../matching/harness.ts';
import { sourceFileOf } from '../source-file.ts';

const [id, number, text] = [{ type: 'code' }, { type: 'decimal', optional: true }, { type: 'text' }];

const modelOf = (fields, more = {}) => ({
  name: 'desk',
  master: 'ours',
  mappings: { sides: { b: 'BUY' } },
  tables: { a: { rows: [{ value: '2' }] } },
  sources: { ours: { fields: { id, ...fields }, ...more }, theirs: { fields: { id } } },
  matchers: [{ source: 'theirs', passes: [{ rules: [rule('exact_match', 'id')] }] }],
});

/** Each row's cells in some fields, and then its faults. */
async function read(model, shown, ...files) {
  const plan = planModel(model, 'desk.json');
  const inputs = await Promise.all(
    files.map(async (lines, n) => ({ file: await sourceFileOf(`${n}.csv`, lines.join('\n')) })),
  );
  const environment = withoutPrices(plan);
  const { table } = await loadSourceFiles(inputs, plan.master, plan, environment);
  expect([...table.columns.keys()]).toEqual([...plan.master.fields.keys()]);
  expect(checkFormulas(plan, new Map([['ours', table]]), environment.prices)).toEqual([]);
  const columns = [...shown.split(' ').map((field) => table.columns.get(field)), table.faults];
  return Array.from(table.lines, (_, row) => columns.map((column) => cellText(column, row)).join('|'));
}

test('a formula names fields in any order, and gets their rounded values', async () => {
  const fields = {
    whole: { type: 'decimal', formula: 'third * 3', optional: true },
    third: { type: 'decimal', formula: '1 / a', places: 2 },
    a: number,
  };
  expect(await read(modelOf(fields), 'whole third', ['id,a,third', '1,3,9', '2,-200,9', '3,0,9', '4,,9'])).toEqual([
    '0.99|0.33|',
    '-0.03|-0.01|',
    '||third: division by zero',
    '||third is blank',
  ]);
});

test('a result with too many digits makes its row invalid', async () => {
  const fields = { x: { type: 'decimal', formula: 'a * a' }, a: number };
  expect(await read(modelOf(fields), 'x', ['id,a', '1,999999999999999', '2,1000000000000000'])).toEqual([
    '999999999999998000000000000001|',
    '|x: the result has more than 30 digits',
  ]);
});

test('text is read as a cell of the field would be', async () => {
  const fields = {
    t: text,
    side: { type: 'code', formula: 'LEFT(t)', mapping: 'sides', values: ['BUY'] },
    lots: { type: 'decimal', formula: 'MID(t, 3, 3)', factor: '10', pattern: '^\\d+$' },
    term: { type: 'contract', formula: 'RIGHT(t, 5)' },
    price: number,
  };
  expect(await read(modelOf(fields), 'side lots term', ['id;t;price', '1;b 2,5 Q1-27;1,5', '2;x abc Q5-27;2'])).toEqual(
    [
      'BUY|25|2027Q1|',
      'X|||side "X" is not one of BUY; lots "abc" is not a number; term "Q5-27" is not a month, quarter, season or year',
    ],
  );
});

describe("an hour of a formula's date", () => {
  const fields = (hour) => ({
    hour: { type: 'hour', of: 'day', ...hour },
    day: { type: 'date', formula: 't' },
    t: text,
  });

  test("is held to that day's length and clock", async () => {
    const lines = ['id,t,hour', '1,2026-11-01,3', '2,2026-03-08,3', '3,2026-03-08,4'];
    expect(await read(modelOf(fields({ count: 'clock' })), 'hour', lines)).toEqual([
      '4|',
      '|hour "3" is not an hour of 2026-03-08, which has 23',
      '3|',
    ]);
  });

  test('comes from its instants where it has no column, and else is missed', async () => {
    expect(await read(modelOf(fields()), 'day hour', ['id,t', '1,2026-06-02T02:00:00Z'])).toEqual(['2026-06-01|23|']);
    await expect(read(modelOf(fields()), 'hour', ['id,t', '1,2026-06-02'])).rejects.toThrow(
      'There is no column "hour"',
    );
  });
});

test('a layout gives a formula to a field that others read, and a column to one that others work out', async () => {
  const fields = {
    amount: { type: 'decimal' },
    debit: number,
    credit: number,
    double: { type: 'decimal', formula: 'amount * 2' },
  };
  const layouts = [
    { fields: { amount: { formula: 'COALESCE(debit, 0) - COALESCE(credit, 0)' } } },
    { fields: { double: { column: 'Twice' } } },
  ];
  const files = [
    ['id,debit,credit', '1,,7'],
    ['id,amount', '2,5'],
    ['id,amount,Twice', '3,5,11'],
  ];
  expect(await read(modelOf(fields, { layouts }), 'amount double', ...files)).toEqual(['-7|-14|', '5|10|', '5|11|']);
});

test.each([
  [
    { x: { ...number, formula: '1 + y' }, y: { ...number, formula: '2 * x' } },
    [],
    'fields.y.formula: at character 5, this goes in a circle: y needs x needs y.',
  ],
  [
    { x: number },
    [{ fields: { x: { formula: '-x' } } }],
    'layouts[0].fields.x.formula: at character 2, this goes in a circle',
  ],
  [{ x: { type: 'date', formula: '1' } }, [], 'fields.x.formula: at character 1, a date is needed here'],
  [{ x: { ...number, formula: '1', column: 'X' } }, [], 'fields.x.formula: a field with a formula has no "column"'],
  [{ x: { ...number, places: 2 } }, [], 'fields.x.places: only a field with a formula has this'],
  [{ x: { ...number, formula: '1' } }, [{ name: 'A' }, { name: 'A' }], 'layouts: two layouts are named "A"'],
])('a faulty field is refused: %#', (fields, layouts, cause) => {
  expect(() => planModel(modelOf(fields, { layouts }), 'desk.json')).toThrow(`At sources.ours.${cause}`);
});

describe('renaming a field', () => {
  const rename = (model, from, to, source = 'ours') =>
    renamed(model, { kind: 'field', source }, { from, to, hasRuns: false });

  test('rewrites the formulas that name it, but no text, table or function', () => {
    const fields = { a: number, x: { ...number, formula: '=-a+[a] * LOOKUP(a) & "a" & ABS( a )' } };
    const model = modelOf(fields, { layouts: [{ fields: { x: { formula: 'a' } } }] });
    const after = rename(rename(model, 'a', 'net MWh'), 'x', 'y');
    expect(after.sources.ours.fields.y).toEqual({
      ...number,
      formula: '=-[net MWh]+[net MWh] * LOOKUP(a) & "a" & ABS( [net MWh] )',
    });
    expect(after.sources.ours.layouts[0].fields.y.formula).toBe('[net MWh]');
    expect(planModel(after, 'desk.json').master.formulas.size).toBe(2);
    expect(() => rename(model, 'a', 'a]')).toThrow('A formula could not name a field with "]" in it.');
  });

  test('or a source is followed by a calculation', () => {
    const model = modelOf({ amount: number });
    model.sources.meter = { fields: { id, day: { type: 'date' }, mwh: number } };
    model.calculation = {
      keys: ['id'],
      fills: { amount: 'amount' },
      inputs: { meter: { day: 'day', keys: ['id'], checks: [{ holds: 'mwh > 0', otherwise: 'is negative' }] } },
      determinants: { load: [{ input: 'meter', quantity: 'mwh' }] },
      charges: [{ name: 'fee', determinant: 'load', price: 'IF(mwh > 9, 1, 2)' }],
    };
    const steps = [
      ['mwh', 'load', 'meter'],
      ['day', 'date', 'meter'],
      ['id', 'line'],
      ['amount', 'due'],
    ];
    const fields = steps.reduce((so, step) => rename(so, ...step), model);
    const after = renamed(fields, { kind: 'source' }, { from: 'meter', to: 'reads', hasRuns: false });
    expect(after.calculation).toEqual({
      keys: ['line'],
      fills: { due: 'amount' },
      inputs: { reads: { day: 'date', keys: ['id'], checks: [{ holds: 'load > 0', otherwise: 'is negative' }] } },
      determinants: { load: [{ input: 'reads', quantity: 'load' }] },
      charges: [{ name: 'fee', determinant: 'load', keys: { line: 'id' }, price: 'IF(load > 9, 1, 2)' }],
    });
    expect(planModel(after, 'desk.json').calculation.keys).toEqual(['line']);
  });
});
