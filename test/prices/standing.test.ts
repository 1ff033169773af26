import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { dayOfIso } from '../../core/base/values/days.ts';
import type { Fraction } from '../../core/base/values/fraction.ts';
import { Lack } from '../../core/engine/formulas/value.ts';
import { StoredPrices, type PriceOutlook } from '../../core/prices/standing/stored-prices.ts';
import { priceDesk, span } from './desk.ts';

const date = '2026-06-15';
const day = dayOfIso(date);
const midnight = Date.parse(`${date}T04:00Z`);
const HOUR = 3_600_000;

/** Prices from midnight on. A null is a row left out. */
const pjm = (prices: unknown[], minutes = 60, columns = 'total_lmp_rt') => [
  `datetime_beginning_utc,pnode_name,${columns}`,
  ...prices.flatMap((price, at) =>
    price === null ? [] : `${new Date(midnight + at * minutes * 60_000).toISOString().slice(0, 19)},HUB,${price}`,
  ),
];

const shown = (price: Fraction | Lack) => (price instanceof Lack ? price.cause : price.text(12));

function standingDesk() {
  const desk = priceDesk();
  const db = () => {
    const opened = new Database(desk.workspacePath, { readonly: true });
    onTestFinished(() => void opened.close());
    return opened;
  };
  const open = (outlook: Partial<PriceOutlook> = {}) =>
    new StoredPrices(db(), { timezone: 'America/New_York', ...outlook });
  const hub = (component: 'total' | 'energy' = 'total', outlook: Partial<PriceOutlook> = {}) =>
    open(outlook).prices({ node: 'HUB', market: 'rt', component });
  return { ...desk, open, hub };
}

test.each([
  ['a whole day', 288],
  ['part of a day', 24],
])('%s of five-minute prices gives exact means, and a rounded one for the hour', async (_, count) => {
  const desk = standingDesk();
  await desk.load(
    'five.csv',
    pjm(
      span(1, count).map((at) => ({ 2: '-1.25', 3: '2.000001' })[at] ?? 1),
      5,
    ),
  );
  const hub = desk.hub();
  expect(shown(hub.over(midnight + 300_000, 300))).toBe('-1.25');
  expect(shown(hub.over(midnight, 900))).toBe('0.583333666667');
  expect(shown(hub.over(midnight, 3600))).toBe('0.895833416667');
  expect(shown(hub.ofHour(day, 1))).toBe('0.89583');
  expect(shown(hub.ofHourAt(midnight + HOUR))).toBe('1');
});

test('an incomplete hour or a conflict is a lack, and only an hour with no intervals takes the hourly price', async () => {
  const desk = standingDesk();
  await desk.load('hourly.csv', pjm([50, 60, 70]));
  const five = pjm([...span(1, 11), null, ...span(1, 12)], 5);
  await desk.load('five.csv', [...five, five.at(-1)!.replace(/12$/, '99')]);
  const hub = desk.hub();
  expect(span(0, 3).map((hour) => shown(hub.over(midnight + hour * HOUR, 300)))).toEqual([
    `the PJM real-time price at "HUB" has intervals missing for ${date} hour 1`,
    `the PJM real-time price at "HUB" is in conflict for ${date} hour 2`,
    '70',
    `the PJM real-time price at "HUB" is not stored for ${date} hour 4`,
  ]);
  expect(shown(hub.ofHour(day, 1))).toBe('50');
});

test('an entry keeps its prices through a revision and a withdrawal, and a quote cites its import', async () => {
  const desk = standingDesk();
  await desk.load('first.csv', pjm(span(1, 24)));
  const first = desk.open().entry;
  await desk.load('second.csv', pjm(span(101, 124)));
  const second = desk.open().entry;
  await desk.call('prices.withdraw', { import: 2, reason: 'wrong file' });
  const prices = [first, second, undefined].map((entry) => shown(desk.hub('total', { entry }).ofHour(day, 2)));
  expect(prices).toEqual(['2', '102', '2']);
  expect(desk.open({ entry: second }).quotes({ node: 'HUB', market: 'rt', component: 'total' }).ofHour(day, 2)).toEqual(
    {
      start: midnight + HOUR,
      quotes: [
        { start: midnight + HOUR, seconds: 3600, price: '102', minutes: 60, import: 2, file: 'second.csv', line: 3 },
      ],
    },
  );
});

test("a file with no energy price implies one, by its ISO's sign and clock, and a shared name needs an ISO", async () => {
  const desk = standingDesk();
  const parts = 'total_lmp_rt,congestion_price_rt,marginal_loss_price_rt';
  await desk.load('first.csv', pjm(['30,4,1,25'], 60, `${parts},system_energy_price_rt`));
  await desk.load('revised.csv', pjm(['40,4,-0.5'], 60, parts));
  expect(shown(desk.hub('energy').over(midnight, 3600))).toBe('36.5');
  await desk.load(
    'rtlbmp_zone.csv',
    [
      'Time Stamp,Name,PTID,LBMP ($/MWHr),Marginal Cost Losses ($/MWHr),Marginal Cost Congestion ($/MWHr)',
      '06/15/2026 00:00,HUB,1,40,1,-4',
      '06/15/2026 01:00,HUB,1,40,1,-4',
    ],
    { market: 'rt' },
  );
  expect(shown(desk.hub('energy', { iso: 'nyiso' }).over(midnight, 3600))).toBe('35');
  expect(shown(desk.hub('energy').over(midnight, 3600))).toBe(
    'NYISO and PJM each have a node "HUB", and no ISO is chosen',
  );
  expect(shown(desk.hub('energy', { iso: 'MISO' }).over(midnight, 3600))).toBe(
    'the MISO real-time energy price at "HUB" is not stored for 2026-06-14 hour 24',
  );
});

test('a run is stale only when a price that it asked for changes, and still verifies', async () => {
  const desk = standingDesk();
  const fields = { day: { type: 'date' }, hour: { type: 'hour', of: 'day' }, price: { type: 'decimal' } };
  const price = { type: 'decimal', formula: 'PRICE("HUB", "rt", "total", day, hour)' };
  const rules = [{ function: 'exact_match', master: ['day', 'hour'], matcher: ['day', 'hour'] }];
  const model = {
    name: 'priced',
    master: 'ours',
    sources: { ours: { fields: { ...fields, price } }, theirs: { fields } },
    matchers: [
      {
        source: 'theirs',
        passes: [{ name: 'hour', rules }],
        compare: [{ name: 'price', master: 'price', tolerance: '0' }],
      },
    ],
  };
  const rows = desk.file('rows.csv', ['day,hour,price', `${date},1,10`, `${date},3,30`]);
  const files = ['ours', 'theirs'].map((source) => ({ source, path: rows }));
  const changes = async () => (await desk.call('prices.stale', {})).map(({ run, change }) => `${run} ${change}`);
  await desk.load('first.csv', pjm([10, 20]));
  await desk.call('runs.reconcile', {
    model: desk.file('m.json', JSON.stringify(model)),
    date,
    files,
    out: desk.path('out'),
  });
  expect(JSON.parse(readFileSync(desk.path('out/manifest.json'), 'utf8')).pins.series).toEqual([
    { node: 'HUB', market: 'rt', component: 'total', asked: 'ofHour', days: [[date, date, 0b101]] },
  ]);

  expect((await desk.load('other-hour.csv', pjm(['10.0', 21]))).warnings).toEqual([]);
  expect((await desk.load('late.csv', pjm([null, null, 30]))).warnings).toEqual([
    expect.stringContaining(`Prices have changed under 1 run: run 1 (priced, ${date}).`),
  ]);
  expect(await changes()).toEqual([
    `1 The real-time price at "HUB" in hour 3 of ${date} was missing, and has since been stored.`,
  ]);
  await desk.call('runs.reconcile', { model: 'priced', date, add: true });
  expect(await changes()).toEqual([]);
  await desk.load('revised.csv', pjm([11]));
  expect(await changes()).toEqual([`2 The real-time price at "HUB" in hour 1 of ${date} was 10, and is 11.`]);
  await desk.call('prices.withdraw', { import: 4, reason: 'wrong file' });
  expect(await changes()).toEqual([]);
  expect((await desk.call('prices.withdraw', { import: 3, reason: 'wrong file' })).warnings).toHaveLength(1);
  expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true });
});
