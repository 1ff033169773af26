import { Cache } from '../../base/cache.ts';
import type { Db } from '../../store/workspace.ts';
import type { Market } from '../series.ts';

/** The audit entries between which a table stands. */
interface Lifetime {
  timezone: string;
  imported: number;
  withdrawn: number | null;
}

const standsAt = ({ imported, withdrawn }: Lifetime, entry: number): boolean =>
  imported <= entry && (withdrawn === null || withdrawn > entry);

/** When one node's prices came and went. It says where a price may have changed, without reading any. */
export interface NodeArrivals {
  isDayTouched(market: Market, day: number, since: number): boolean;
  /** Whether its ISOs or time zones are others, which a file of any day can bring about. */
  isClockTouched(since: number): boolean;
}

type DayRow = [market: Market, iso: string, day: number, table: number];

function arrivalsOf(rows: readonly DayRow[], lifetimes: ReadonlyMap<number, Lifetime>): NodeArrivals {
  const tablesBy = (keyOf: (row: DayRow) => string): Map<string, Lifetime[]> =>
    new Map(
      Array.from(Map.groupBy(rows, keyOf), ([key, own]) => [key, own.flatMap((row) => lifetimes.get(row[3]) ?? [])]),
    );
  const byDay = tablesBy(([market, , day]) => `${market} ${day}`);
  const byClock = [...tablesBy(([, iso, , table]) => `${iso} ${lifetimes.get(table)?.timezone}`).values()];
  const anyAt = (tables: readonly Lifetime[], entry: number): boolean => tables.some((one) => standsAt(one, entry));
  return {
    isDayTouched: (market, day, since) =>
      byDay.get(`${market} ${day}`)?.some((one) => standsAt(one, since) !== standsAt(one, Infinity)) ?? false,
    isClockTouched: (since) => byClock.some((tables) => anyAt(tables, since) !== anyAt(tables, Infinity)),
  };
}

/** Each node is read once, however many runs ask about it. */
export function nodeArrivals(db: Db): (node: string) => NodeArrivals {
  const tables = db.prepare<[], Lifetime & { id: number }>(
    `SELECT t.id, timezone, i.entry AS imported, w.entry AS withdrawn
     FROM price_tables t JOIN price_imports i ON i.id = t.import LEFT JOIN price_withdrawals w ON w.import = i.id`,
  );
  const days = db
    .prepare<[string], DayRow>(
      `SELECT DISTINCT market, iso, day, price_table
       FROM price_series s CROSS JOIN price_days d ON d.series = s.id WHERE node = ?`,
    )
    .raw();
  const lifetimes = new Map(tables.all().map((table) => [table.id, table]));
  const known = new Cache<NodeArrivals>(Infinity);
  return (node) => known.get({ key: node }, () => arrivalsOf(days.all(node), lifetimes));
}
