import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { billOf, sample, settlementDesk } from './desk.ts';

const HEADER = 'operating_day,hour_ending,node,kind,mwh';
const hours = (day: string, count: number, node = 'PECO') =>
  Array.from({ length: count }, (_, place) => `${day},${place + 1},${node},LOAD,10`);

test('a calculation is exported at any grain with its own prices, and says when they have changed', async () => {
  const desk = settlementDesk();
  await desk.prices(sample('prices-da'), sample('prices-rt'));
  const files = { schedule: sample('schedule'), meter: sample('meter') };
  const hourly = await desk.calculate('pjm', files, { whatIf: true });
  await desk.calculate('pjm', files, { by: 'day' });
  const exported = async (by: string) => {
    const summary = await desk.call('calculations.export', { calculation: 1, by, out: desk.path('by.csv') });
    return { ...summary, lines: desk.read('by.csv').map((cells) => cells.join()) };
  };
  expect((await exported('month')).warnings).toEqual([]);

  const revised = readFileSync(sample('prices-rt'), 'utf8').replaceAll(',42,44.5,', ',43,45.5,');
  const { warnings } = await desk.call('prices.import', { files: [desk.file('revised.csv', revised)] });
  expect(warnings.at(-1)).toMatch(/^Prices have changed under 1 calculation: calculation 1 \(pjm, 2026-06-15/);
  const month = await exported('month');
  expect(month.lines).toContain('2026-06-01,1205,840.00');
  expect(month.warnings).toEqual([expect.stringMatching(/^Prices have changed under calculation 1\./)]);
  expect((await exported('hour')).lines).toEqual(hourly.lines);

  await desk.call('calculations.calculate', { model: 'pjm', again: 1 });
  expect((await exported('day')).warnings[0]).toMatch(/A later calculation covers these days/);
  expect(await desk.failures()).toEqual([]);
});

test('a day that lacks one hour is named, and a day of a few hours is not', async () => {
  const meter = [HEADER, ...hours('2026-11-01', 24), ...hours('2026-11-02', 24), ...hours('2026-11-03', 16)];
  const { warnings } = await settlementDesk().calculate('pjm', { meter });
  expect(warnings.filter((text) => !text.startsWith('Gap'))).toEqual([
    'meter has rows for every hour of the day but hour 25 of the 25 on 2026-11-01. Check that none is lost.',
  ]);
});

test("a node's id in place of its name does not ask for prices that are there", async () => {
  const desk = settlementDesk();
  await desk.prices(sample('prices-rt'));
  const { warnings } = await desk.calculate('pjm', { meter: [HEADER, ...hours('2026-06-15', 24, '1')] });
  expect(warnings[0]).toMatch(/price at "1" is not stored.*if that is its id, give the name/);
});

test("a formula's text that is a number under either mark gets a warning, unless the mark is known", async () => {
  const desk = settlementDesk();
  const fields = { note: { type: 'text' }, amount: { type: 'decimal', formula: 'MID(note, 2, 20)' } };
  const passes = [{ rules: [{ function: 'exact_match', master: ['amount'] }] }];
  const model = desk.file(
    'notes.json',
    JSON.stringify({
      name: 'notes',
      master: 'a',
      sources: { a: { fields }, b: { fields } },
      matchers: [{ source: 'b', passes }],
    }),
  );
  const warningsOf = async (notes: string[], options = {}) => {
    const files = [
      { source: 'a', path: desk.file('a.csv', ['id;note', ...notes.map((note) => `1;#${note}`)]), options },
      { source: 'b', path: desk.file('b.csv', ['id;note', '1;#5']) },
    ];
    return (await desk.call('runs.reconcile', { model, files, whatIf: true })).warnings;
  };
  expect(await warningsOf(['1,234'])).toEqual([
    expect.stringContaining('a.csv: amount "1,234" on line 2 is read as 1234, and could mean 1.234.'),
  ]);
  expect(await warningsOf(['1,234', '2.50'])).toEqual([]);
  expect(await warningsOf(['1,234'], { decimal: '.' })).toEqual([]);
});

test('a rate that ends within the period is named, and one that another follows is not', async () => {
  const rates = [
    'charge_code,start,end,rate,per,quantity',
    '1100,2026-01-01,2026-06-15,2,DAY,1',
    '1100,2026-06-16,2026-12-31,3,DAY,1',
    '1301,2026-01-01,2026-06-15,1,DAY,1',
  ];
  const { total, warnings } = await settlementDesk().calculate('pjm', { rates }, { period: '2026-06' });
  expect(total).toBe('90.00');
  expect(warnings).toEqual([expect.stringContaining('rates has no row for 1301 DAY on 2026-06-16 to 2026-06-30.')]);
});

test('a run that checks none of a bill says so', async () => {
  const files = { schedule: sample('schedule'), iso: billOf(['1200,,Energy,,88000.00']) };
  const { warnings } = await settlementDesk().reconcile('pjm', files, { period: '2026-06-15' });
  expect(warnings).toContainEqual(expect.stringMatching(/^None of the statement's dollars was checked/));
});
