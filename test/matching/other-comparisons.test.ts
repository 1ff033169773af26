import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { planModel } from '../../core/engine/models/plan.ts';
import { bureau } from '../bureau.ts';
import { csvOf, fieldsOf, rule, run } from './harness.ts';

const TYPES = { id: 'code', hub: 'code', day: 'date', mwh: 'decimal', price: 'decimal' };

const modelOf = (compare, more = {}) => ({
  name: 'deals',
  master: 'ours',
  sources: { ours: fieldsOf(TYPES, { optional: true }), theirs: { like: 'ours' } },
  matchers: [
    { source: 'theirs', passes: [{ whenSeveral: 'sum', rules: [rule('exact_match', 'id')] }], compare, ...more },
  ],
});

/** The status and the gap of one deal whose rows have these values, where `_` is a blank. */
async function judged(comparison, ours, theirs) {
  const rows = (text) => text.split(' ').map((value) => ({ id: 'D1', [comparison.master]: value.replace('_', '') }));
  const [{ status, gaps }] = (await run(modelOf([{ name: 'x', ...comparison }]), rows(ours), rows(theirs))).lines();
  return `${status} ${gaps[0]}`.trim();
}

test.each([
  [{ master: 'hub' }, 'west', 'WEST West', 'reconciled'],
  [{ master: 'hub' }, 'WEST', 'WEST EAST', 'x_break'],
  [{ master: 'hub' }, 'WEST EAST', 'WEST EAST', 'x_break'],
  [{ master: 'hub' }, '_', '_', 'missing_value'],
  [{ master: 'day' }, '2026-06-15', '15-Jun-2026', 'reconciled'],
  [{ master: 'day' }, '2026-06-15', '2026-06-16', 'x_break'],
  [{ master: 'price', sum: false }, '30', '30 30.0', 'reconciled 0'],
  [{ master: 'price', sum: false }, '30', '10 20', 'x_break -20'],
  [{ master: 'price', sum: false, tolerance: '1' }, '30 31', '30.5 31', 'reconciled 1'],
  [{ master: 'price', sum: false, skipBlank: true }, '30', '_ 31', 'x_break 1'],
  [{ master: 'hub', skipBlank: true }, 'WEST', '_ WEST', 'reconciled'],
  [{ master: 'mwh', skipBlank: true }, '10', '_', 'reconciled'],
  [{ master: 'mwh', skipBlank: true }, '10', '_ 4', 'reconciled'],
  [{ master: 'mwh', skipBlank: true }, '10', '5 4', 'x_break -1'],
  [{ master: 'mwh', skipBlank: true }, '_', '4', 'missing_value'],
])('under %j, %s against %s is %s', async (comparison, ours, theirs, verdict) => {
  expect(await judged(comparison, ours, theirs)).toBe(verdict);
});

test('an optional column that is skipped where blank may be absent', async () => {
  const model = modelOf([{ name: 'mwh', master: 'mwh', skipBlank: true }]);
  expect((await run(model, [{ id: 'D1', mwh: '5' }], ['id,note\nD1,x\n'])).counts).toMatchObject({ reconciled: 1 });
});

test.each([
  [{ master: 'hub', tolerance: '1' }, {}, 'compare[0].tolerance: only a comparison of decimals has this'],
  [{ master: 'hub', matcher: 'day' }, {}, 'compare[0].matcher: this needs a field of type code or text'],
  [{ master: 'hub' }, { impact: ['x'] }, 'impact: this needs a comparison of decimals'],
  [{ master: 'price', sum: false, weightedBy: 'x' }, {}, 'compare[0].weightedBy: with "sum": false'],
])('%j %j is refused', (comparison, more, cause) => {
  expect(() => planModel(modelOf([{ name: 'x', ...comparison }], more), 'deals.json')).toThrow(cause);
});

describe('a break on a code or a date', () => {
  const compare = [
    ...['hub', 'day', 'mwh'].map((name) => ({ name, master: name })),
    { name: 'price', master: 'price', sum: false },
  ];
  const deal = (id, more = {}) => ({ id, hub: 'WEST', day: '2026-06-01', mwh: '10', price: '30', ...more });
  const ours = [
    deal('A', { hub: 'EAST' }),
    deal('B'),
    deal('C'),
    deal('D'),
    deal('E'),
    deal('F'),
    deal('G', { mwh: '20' }),
    deal('H'),
  ];
  const theirs = [
    deal('A', { hub: 'EAST' }),
    deal('B', { hub: 'WH' }),
    deal('C', { hub: 'WH' }),
    deal('D', { hub: 'EAST' }),
    deal('E', { hub: 'DOM' }),
    deal('F', { day: '2026-06-02' }),
    deal('G'),
    deal('G', { hub: 'DOM', price: '31' }),
    deal('I'),
  ];

  test('is written, queued with its cause, explained, packaged and verified', async () => {
    const { call, file, path, records } = bureau();
    const files = Object.entries({ ours, theirs }).map(([source, rows]) => ({
      source,
      path: file(`${source}.csv`, csvOf(Object.keys(TYPES), rows)),
    }));
    const model = file('deals.json', JSON.stringify(modelOf(compare, { impact: ['mwh', 'price'] })));
    await call('runs.reconcile', { model, files, out: path('out') });
    const [first] = records('out/exceptions.csv');
    expect(first).toMatchObject({ match_status: 'hub_break', theirs_hub: 'WH', impact: '0.00', reason: 'hub differs' });
    expect(first).not.toHaveProperty('hub_gap');

    const { items } = await call('breaks.list', {});
    const causes = Object.fromEntries(items.map(({ key, cause }) => [key.id, cause]));
    expect(causes).toMatchObject({ B: 'alias', C: 'alias', D: 'wrong_code', E: null, F: 'date_shift', G: null });

    const fieldsOn = async (line) => (await call('results.explain', { run: 1, matcher: 'theirs', line })).fields;
    expect(await fieldsOn(1)).toContainEqual(
      expect.objectContaining({ name: 'hub', matcher: 'WH', verdict: 'differs' }),
    );
    expect(await fieldsOn(6)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: 'hub', master: 'WEST', matcher: 'DOM; WEST', verdict: 'differs' }),
        expect.objectContaining({ name: 'price', matcher: '31; 30', gap: '1', verdict: 'differs' }),
        expect.objectContaining({ name: 'mwh', matcher: '20', verdict: 'agrees' }),
      ]),
    );

    const ids = items.map(({ id }) => id);
    await call('disputes.package', { about: { breaks: { ids } }, out: path('claim.zip') });
    const figures = strFromU8(unzipSync(readFileSync(path('claim.zip')))['figures.csv']);
    expect(Papa.parse(figures.trim(), { header: true }).data).toContainEqual(
      expect.objectContaining({ 'Hub, ours': 'WEST', 'Hub, yours': 'WH' }),
    );
    expect(await call('audit.verify', {})).toMatchObject({ ok: true });
  });
});
