import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { priceDesk, span } from './desk.ts';

const day = '2026-06-15';
const series = { node: 'HUB', market: 'da', component: 'total', minutes: 60, iso: 'PJM' } as const;
const HEADER = 'datetime_beginning_utc,pnode_name,total_lmp_da';

const rowsOf = (priceOf: (hour: number) => unknown) =>
  span(1, 24).map(
    (hour) => `${new Date(Date.parse(`${day}T03:00Z`) + hour * 3_600_000).toISOString()},HUB,${priceOf(hour)}`,
  );

test('packed and plain days give the same prices and lines, replace one another, and are held to the log', async () => {
  const desk = priceDesk();
  const quarter = (hour: number) => (hour - 3) / 4;
  const rows = rowsOf(quarter);
  await desk.load('packed.csv', [HEADER, ...rows.toReversed()]);
  expect(await desk.load('uneven.csv', [HEADER, ...rows.slice(1), rows[0]])).toMatchObject({ replaced: 0 });
  const long = rowsOf((hour) => (hour === 2 ? '2147.483648' : quarter(hour)));
  expect(await desk.load('long.csv', [HEADER, ...long])).toMatchObject({ replaced: 1 });
  expect((await desk.call('prices.hour', { series, day, hour: 2 })).quotes).toMatchObject([
    { price: '2147.483648', standing: true, source: 'long.csv:3' },
    { price: '-0.25', source: 'uneven.csv:2' },
    { price: '-0.25', source: 'packed.csv:24' },
  ]);
  expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true });

  const db = new Database(desk.workspacePath);
  expect(db.prepare("SELECT points LIKE '=%' FROM price_days ORDER BY id").pluck().all()).toEqual([1, 0, 0]);
  for (const name of db
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'price_days'")
    .pluck()
    .all())
    db.exec(`DROP TRIGGER ${name}`);
  db.exec("UPDATE price_days SET points = '=3' || substr(points, 3) WHERE id = 1").close();
  expect(JSON.stringify(await desk.call('audit.verify', {}))).toContain('has prices that were changed');
});
