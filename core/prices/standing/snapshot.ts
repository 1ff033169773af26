import type { Db } from '../../store/workspace.ts';
import type { Publication } from '../resolve.ts';
import type { Series } from '../series.ts';

export interface Imported extends Publication {
  import: number;
  /** The table of a file that it came from. */
  table: number;
}

export interface KnownSeries extends Series {
  id: number;
}

/** The audit entry of the last import or withdrawal. The store only grows, so an entry fixes every price. */
export const latestPriceEntry = (db: Db): number =>
  db
    .prepare<[], number>(
      'SELECT coalesce(max(entry), 0) FROM (SELECT entry FROM price_imports UNION ALL SELECT entry FROM price_withdrawals)',
    )
    .pluck()
    .get() ?? 0;

export const STANDING_DAYS = `price_days d CROSS JOIN price_tables t ON t.id = d.price_table
  CROSS JOIN price_imports i ON i.id = t.import AND i.entry <= :entry
    AND NOT EXISTS (SELECT 1 FROM price_withdrawals w WHERE w.import = i.id AND w.entry <= :entry)`;

export type DayRange = readonly [from: number, to: number];

export interface Snapshot {
  /** The series that have any price. */
  seriesOf(node: string): KnownSeries[];
  timezonesOf(series: KnownSeries): string[];
  publications(series: KnownSeries, days: DayRange): Imported[];
  /** Those from a table that has nothing of the other series in that day and version. */
  publicationsWithout(series: KnownSeries, other: KnownSeries | undefined, days: DayRange): Imported[];
}

/** The store as it was at an audit entry: the imports up to it, less the withdrawals up to it. */
export function snapshotOf(db: Db, entry: number, only: (publication: Imported) => boolean = () => true): Snapshot {
  const series = db.prepare<[object], KnownSeries>(
    `SELECT * FROM price_series s WHERE node = :node AND EXISTS (SELECT 1 FROM ${STANDING_DAYS} WHERE d.series = s.id)`,
  );
  const timezones = db
    .prepare<[object], string>(`SELECT DISTINCT timezone FROM ${STANDING_DAYS} WHERE d.series = :id`)
    .pluck();
  const days = db.prepare<[object], Omit<Imported, keyof Series>>(
    `SELECT day, hours, coalesce(d.created, i.created) AS created, version, points, source, timezone, preliminary,
       t.import, t.id AS "table"
     FROM ${STANDING_DAYS} WHERE d.series = :id AND d.day BETWEEN :from AND :to AND NOT EXISTS (
       SELECT 1 FROM price_days o
       WHERE o.series = :other AND o.day = d.day AND o.price_table = d.price_table AND o.version IS d.version)
     ORDER BY d.day, d.id`,
  );
  const publicationsWithout: Snapshot['publicationsWithout'] = (of, other, [from, to]) =>
    days
      .all({ entry, id: of.id, other: other?.id ?? null, from, to })
      .map((row) => Object.assign(row, of))
      .filter(only);
  return {
    seriesOf: (node) => series.all({ entry, node }),
    timezonesOf: ({ id }) => timezones.all({ entry, id }),
    publications: (of, range) => publicationsWithout(of, undefined, range),
    publicationsWithout,
  };
}
