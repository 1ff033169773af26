import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

const HEAD = 'operating_day,charge_code,amount';

function charges(desk, expected = '100', iso = '100') {
  const files = Object.entries({ expected, iso }).map(([source, amount]) => ({
    source,
    path: desk.file(`${source}.csv`, [HEAD, `2026-01-15,E,${amount}`]),
  }));
  return { model: 'statement', files };
}

describe('a run with outputs', () => {
  it('stores nothing if its manifest cannot be written', async () => {
    const desk = bureau();
    mkdirSync(desk.path('out/manifest.json'), { recursive: true });
    const problem = await refusalOf(desk.call('runs.reconcile', { ...charges(desk), out: desk.path('out') }));
    expect([problem.code, problem.stored]).toEqual(['file.write', undefined]);
    expect(await desk.call('runs.list', {})).toEqual([]);
  });

  it('says that it was stored if an output fails after that', async () => {
    const desk = bureau();
    const onCommit = () => mkdirSync(desk.path('out/lineage.csv'), { recursive: true });
    const input = { ...charges(desk), out: desk.path('out') };
    const problem = await refusalOf(desk.core.execute('runs.reconcile', input, { onCommit }));
    expect(problem).toMatchObject({ code: 'file.write', stored: true, cause: expect.stringContaining('was stored') });
    expect(await desk.call('runs.list', {})).toHaveLength(1);
  });

  it('warns of a workbook that it leaves in the folder, and of none that it replaces', async () => {
    const desk = bureau();
    const out = desk.path('out');
    await desk.call('runs.reconcile', { ...charges(desk), out, xlsx: true });
    const stale = [expect.stringContaining('results.xlsx')];
    expect((await desk.call('runs.reconcile', { ...charges(desk), out })).warnings).toEqual(stale);
    expect((await desk.call('runs.export', { run: 1, out })).warnings).toEqual(stale);
    expect((await desk.call('runs.export', { run: 2, out, xlsx: true })).warnings).toEqual([]);
  });
});

it.each(['0026-12-28', '9999-12-31', '1926-06-01'])('the business date %s is refused', async (date) => {
  const desk = bureau();
  const { cause } = await refusalOf(desk.call('runs.reconcile', { ...charges(desk), date }));
  expect(cause).toBe(`The date must be in a year from 1990 to 2099, and ${date} is not.`);
});

describe('currency marks', () => {
  it('that differ between the sources refuse the run, naming both places', async () => {
    const desk = bureau();
    expect(await refusalOf(desk.call('runs.reconcile', charges(desk, '$100', '100 EUR')))).toMatchObject({
      code: 'import.currency',
      file: 'iso.csv',
      line: 2,
      cause: expect.stringContaining('expected.csv:2'),
    });
  });

  it.each([
    ['€100', '100'],
    ['US$100', '100 usd'],
  ])('%s and %s fit', async (expected, iso) => {
    const desk = bureau();
    const { matchers } = await desk.call('runs.reconcile', charges(desk, expected, iso));
    expect(matchers[0].counts).toEqual({ reconciled: 1 });
  });

  it('other than dollars refuse a ledger import', async () => {
    const desk = bureau();
    const head = 'SETTLEMENT_CYCLE_ID,OPERATING_DAY,POSTING_DATE,NODE_ID,REVISION_SEQ,AMOUNT';
    const files = [desk.file('s.csv', [head, 'DA,2026-01-15,2026-01-17,A,0,£100'])];
    expect(await refusalOf(desk.call('ledger.import', { files }))).toMatchObject({ code: 'import.currency', line: 2 });
  });
});

it('a pattern that runs away refuses the run, naming the cell', async () => {
  const desk = bureau();
  const model = JSON.parse(readFileSync('assets/models/statement.json', 'utf8'));
  model.sources.expected.fields.charge_code.pattern = '^([A-Z0-9]+-?)+$';
  writeFileSync(desk.path('m.json'), JSON.stringify({ ...model, name: 'mine' }));
  const { files } = charges(desk);
  desk.file('expected.csv', [HEAD, '2026-01-15,E,1', `2026-01-15,${'A'.repeat(60)} (X),1`]);
  expect(await refusalOf(desk.call('runs.reconcile', { model: desk.path('m.json'), files }))).toMatchObject({
    code: 'limit.pattern',
    file: 'expected.csv',
    line: 3,
  });
});
