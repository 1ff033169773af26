import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { DEMO_NODES, demoPrice, demoPrices } from '../../core/app/demo/prices.ts';
import { HEADER, priceDesk, wide } from './desk.ts';

const day = '2026-06-15';
const series = { node: 'HUB', market: 'da', component: 'total', minutes: 60, iso: 'PJM' } as const;

/** Prices for the first hours of the day. */
const pjm = (prices: unknown[], { node = 'HUB', market = 'da', version = '' } = {}) => [
  `datetime_beginning_utc,pnode_name,total_lmp_${market},version_nbr`,
  ...prices.map((price, index) => `${day}T0${4 + index}:00,${node},${price},${version}`),
];

test('a later publication replaces an earlier one, which stays visible and returns if that is withdrawn', async () => {
  const desk = priceDesk();
  await desk.load('first.csv', pjm([10, 20, 30]));
  expect(await desk.load('second.csv', pjm([11, 20]))).toMatchObject({ replaced: 1 });
  expect(await desk.load('copy.csv', pjm([10, 20, 30]))).toMatchObject({ imported: [], unchanged: ['copy.csv'] });
  expect(await desk.stored()).toEqual({ [`HUB ${day}`]: [11, 20, 30] });
  expect((await desk.call('prices.hour', { series, day, hour: 1 })).quotes).toMatchObject([
    { price: '11', standing: true, source: 'second.csv:2', interval: '00:00 to 01:00' },
    { price: '10', standing: false, source: 'first.csv:2' },
  ]);
  await desk.call('prices.withdraw', { import: 2, reason: 'wrong file' });
  expect(await desk.stored()).toEqual({ [`HUB ${day}`]: [10, 20, 30] });
  await expect(desk.call('prices.withdraw', { import: 2, reason: 'again' })).rejects.toThrow('withdrawn already');
});

test('a version outranks the order of import', async () => {
  const desk = priceDesk();
  await desk.load('second.csv', pjm([11], { version: '2' }));
  await desk.load('first.csv', pjm([10, 20], { version: '1' }));
  expect(await desk.stored()).toEqual({ [`HUB ${day}`]: [11, 20] });
});

test('one refused file keeps all of the import out', async () => {
  const desk = priceDesk();
  const files = [desk.file('good.csv', pjm([1])), desk.file('bad.csv', pjm(['n/a']))];
  await expect(desk.call('prices.import', { files })).rejects.toThrow('bad.csv: No row could be read');
  expect(await desk.call('prices.imports', {})).toEqual([]);
});

test('an export that would mix two markets in a row is refused', async () => {
  const desk = priceDesk();
  await desk.load('da.csv', pjm([1]));
  await desk.load('rt.csv', pjm([2], { market: 'rt' }));
  await desk.load('other.csv', pjm([3], { node: 'OTHER' }));
  await expect(desk.stored()).rejects.toThrow('--market da or --market rt');
  expect(await desk.stored({ market: 'rt' })).toEqual({ [`HUB ${day}`]: [2] });
  expect(await desk.stored({ nodes: ['other'], to: day })).toEqual({ [`OTHER ${day}`]: [3] });
  expect(await desk.stored({ market: 'da', from: '2026-06-16' })).toEqual({});
});

test('a spread is exact, and has the gaps and conflicts of both nodes', async () => {
  const desk = priceDesk();
  await desk.load('hub.csv', pjm([0.3, 5, 6, 1]));
  await desk.load('scrape.csv', [HEADER, wide(day, { 1: 0.1, 2: 1, 4: 3 }), wide(day, { 2: 2 })]);
  const map = await desk.call('prices.map', { series, minus: { ...series, node: 'N1', iso: '' } });
  expect(map.days[0].cells.slice(0, 4).map(({ state, price }) => price || state)).toEqual([
    '0.2',
    'conflict',
    'gap',
    '-2',
  ]);
  expect(map).toMatchObject({ mean: '-0.9', lowest: '-2', highest: '0.2', counts: { conflicts: 1, gaps: 21 } });
});

test('a break is told which side has the published price, and what the other has instead', async () => {
  const desk = priceDesk();
  await desk.load('first.csv', pjm([10, 20]));
  await desk.load('second.csv', pjm([11.126]));
  const verdicts = async (price: string, hour = 1) =>
    (await desk.call('prices.published', { node: 'hub', day, hour, sides: [{ name: 'Book', price }] })).verdicts;
  expect(await verdicts('11.13')).toEqual(['Book agrees with the PJM day-ahead price.']);
  expect(await verdicts('11.12')).toEqual(['Book agrees with no published price.']);
  expect(await verdicts('10')).toEqual([expect.stringContaining('10 in first.csv, since replaced')]);
  expect(await verdicts('20')).toEqual([expect.stringContaining('price of hour 2')]);
  expect(await verdicts('20', 3)).toEqual([]);
});

test.each([
  ['price_days', "UPDATE price_days SET points = '9' WHERE id = 1"],
  ['price_days', 'DELETE FROM price_days WHERE id = 2'],
  ['price_series', "UPDATE price_series SET node = 'ELSEWHERE'"],
  ['price_imports', 'UPDATE price_imports SET created = 1'],
  ['price_withdrawals', 'DELETE FROM price_withdrawals'],
])('verify finds an edit of %s: %s', async (table, edit) => {
  const desk = priceDesk();
  await desk.load('first.csv', pjm([10]));
  await desk.load('second.csv', pjm([11]));
  await desk.call('prices.withdraw', { import: 2, reason: 'wrong file' });
  expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true });

  const db = new Database(desk.workspacePath);
  expect(() => db.exec(edit)).toThrow(/append/);
  const guards = db
    .prepare<[string], { name: string; sql: string }>(
      "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ?",
    )
    .all(table);
  db.exec(
    [...guards.map(({ name }) => `DROP TRIGGER ${name}`), edit, ...guards.map(({ sql }) => sql)].join(';'),
  ).close();
  expect(JSON.stringify(await desk.call('audit.verify', {}))).toMatch(
    /"ok":false.*(Price import \d|withdrawal of prices)/,
  );
});

test("the demo's store holds the demo's prices, with something of each kind to look at", async () => {
  const desk = priceDesk();
  const today = '2026-11-05';
  await demoPrices({
    call: desk.call,
    today,
    file: (name, text) => desk.file(name, Buffer.from(text)),
    as() {},
    random: () => 0,
  });
  const [node] = DEMO_NODES;
  const stored = await desk.stored({ market: 'rt', nodes: [node] });
  expect(stored[`${node} 2026-11-01`]).toEqual(
    Array.from({ length: 25 }, (_, n) => Number(demoPrice(node, '2026-11-01', n + 1, 'rt'))),
  );
  const counts = async (of: object) => (await desk.call('prices.map', { series: { ...series, ...of } })).counts;
  expect(await counts({ node, market: 'rt' })).toMatchObject({ revised: 5, gaps: 0 });
  expect(await counts({ node: 'FTR SINK 101', iso: '' })).toMatchObject({ conflicts: 6, gaps: 12 });
});
