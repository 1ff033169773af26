import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HEADER, hoursOf, priceDesk, span, wide } from './desk.ts';
import { seeded } from '../seed.ts';

async function cleansed(lines: string[], flags = {}, desk = priceDesk()) {
  const files = [desk.file('in.csv', lines)];
  const summary = await desk.call('prices.cleanse', { files, out: desk.path('out.csv'), shown: 100, ...flags });
  return { ...summary, rows: desk.read('out.csv') };
}

const counting = (last: number) => Object.fromEntries(span(1, last).map((hour) => [hour, hour]));

test('the newest value wins each hour; blanks never overwrite, and zero and negatives do', async () => {
  const { rows, gaps } = await cleansed([
    HEADER,
    wide('2026-06-18', { 1: 0, 2: -5.25 }),
    wide('2026-06-16', { 1: 10, 2: 20, 3: 30 }, ' n1 '),
    wide('2026-06-19', {}),
  ]);
  expect(rows.map((row) => [...row.slice(0, 3), hoursOf(row)])).toEqual([
    ['2026-06-18', 'N1', '2026-06-15', [0, -5.25, 30]],
  ]);
  expect(gaps).toBe(21);
});

test('a conflict is left blank and reported with its lines, unless the later row is to win', async () => {
  const lines = [
    HEADER,
    wide('2026-06-15', { 1: 9 }),
    wide('2026-06-16', { ...counting(23), 2: '5.0' }),
    wide('2026-06-16', { 1: 2, 2: 5 }),
    wide('2026-06-17', { 3: 'n/a', 4: 1 }),
  ];
  const desk = priceDesk();
  const { rows } = await cleansed(lines, { report: desk.path('report.csv') }, desk);
  expect(hoursOf(rows[0]).slice(0, 4)).toEqual([null, 5, 3, 4]);
  expect(desk.read('report.csv').map(([kind, , , hour, , at]) => [kind, hour, at])).toEqual([
    ['conflict', '1', 'in.csv:3; in.csv:4'],
    ['invalid', '', 'in.csv:5'],
    ['gap', '24', 'in.csv:2; in.csv:3; in.csv:4'],
  ]);
  expect(hoursOf((await cleansed(lines, { ties: 'last' })).rows[0])[0]).toBe(2);
});

test.each([
  `<Create date><Node identifier><Observation Date>${span(1, 25)
    .map((hour) => `<${hour}>`)
    .join('')}`,
  `create_date,NODE IDENTIFIER,Observation-Date,${span(1, 24).map((hour) => `HE${hour}`)}`,
])('reads the header %s', async (header) => {
  const { rows } = await cleansed([header, wide('6/16/2026 2:30 PM', counting(24), 'N1', '6/15/2026')]);
  expect([rows[0][0], rows[0][2], hoursOf(rows[0])]).toEqual(['2026-06-16 14:30:00', '2026-06-15', span(1, 24)]);
});

test('clock-change days are counted in order, or moved there from the wall clock', async () => {
  const lines = (spring: object) => [
    HEADER,
    wide('2026-12-01', { ...spring }, 'N1', '2026-03-08'),
    wide('2026-12-01', counting(25), 'N1', '2026-11-01'),
  ];
  const unsaid = await cleansed(lines(counting(24)));
  expect(unsaid.warnings).toEqual([expect.stringContaining('--hours'), expect.stringContaining('past the end')]);
  expect(unsaid.rows.map(hoursOf)).toEqual([span(1, 24), span(1, 25)]);
  expect(await cleansed(lines(counting(23)), { hours: 'ordinal' })).toMatchObject({ gaps: 0, warnings: [] });

  const byClock = await cleansed(lines({ ...counting(24), 3: '' }), { hours: 'clock' });
  expect(byClock.rows.map(hoursOf)).toEqual([
    [1, 2, ...span(4, 24)],
    [1, 2, 25, ...span(3, 24)],
  ]);
  expect((await cleansed(lines(counting(24)), { hours: 'clock' })).invalid).toBe(1);
});

test('any fragments give what a cell-by-cell merge gives, in the file and in the store, and stay so', async () => {
  const value = fc.constantFrom('', '', '0', '-1.5', '2', '123456789012345678.25');
  const fragment = fc.record({
    created: fc.constantFrom('2026-06-16', '2026-06-16 09:00', '2026-06-17'),
    node: fc.constantFrom('A', 'B', '=C'),
    values: fc.tuple(value, value, value),
  });
  const property = fc.asyncProperty(fc.array(fragment, { minLength: 1, maxLength: 12 }), async (fragments) => {
    const desk = priceDesk();
    const lines = [HEADER, ...fragments.map((of) => wide(of.created, ['', ...of.values], of.node))];
    const expected = [...new Set(fragments.map(({ node }) => node))].sort().map((node) =>
      [0, 1, 2].map((hour) => {
        const filled = fragments.filter((of) => of.node === node && of.values[hour] !== '');
        const newest = filled.filter((of) => filled.every(({ created }) => created <= of.created));
        return new Set(newest.map(({ values }) => values[hour])).size === 1 ? newest[0].values[hour] : '';
      }),
    );
    const { rows } = await cleansed(lines, {}, desk);
    expect(rows.map((row) => row.slice(3, 6))).toEqual(expected);
    const again = readFileSync(desk.path('out.csv'), 'utf8').trim().split(/\r?\n/);
    expect((await cleansed(again, {}, desk)).rows).toEqual(rows);
    await desk.load('wide.csv', lines);
    await desk.stored();
    expect(desk.read('export.csv')).toEqual(rows);
  });
  await fc.assert(property, seeded(30));
});

test('hour headers and node ids that were saved as decimals are read as whole numbers', async () => {
  const desk = priceDesk();
  const rows = [wide('2026-06-16', { 1: 5 }, '51288.0'), wide('2026-06-16', { 10: 6 }, '51288')];
  await desk.load('scrape.csv', [HEADER.replace(/\d+/g, '$&.0'), ...rows], { market: 'da' });
  expect(await desk.stored()).toEqual({ '51288 2026-06-15': [5, ...Array(8).fill(null), 6] });
});
