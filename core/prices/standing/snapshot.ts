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

const STANDING_IMPORT = `CROSS JOIN price_imports i ON i.id = t.import AND i.entry <= :entry
    AND NOT EXISTS (SELECT 1 FROM price_withdrawals w WHERE w.import = i.id AND w.entry <= :entry)`;

export const STANDING_DAYS = `price_days d CROSS JOIN price_tables t ON t.id = d.price_table ${STANDING_IMPORT}`;

export type DayRange = readonly [from: number, to: number];

export interface Snapshot {
  /** The series that have any price. */
  seriesOf(node: string): KnownSeries[];
  timezonesOf(series: KnownSeries): string[];
  publications(series: KnownSeries, days: DayRange): Imported[];
  /** Those from a table that has nothing of the other series in that day and version. */
  publicationsWithout(series: KnownSeries, other: KnownSeries | undefined, days: DayRange): Imported[];
}

type DayRow = [
  table: number,
  day: number,
  hours: number,
  created: number | null,
  version: number | null,
  points: string,
];

const DAYS = `SELECT price_table, day, hours, created, version, points FROM price_days d
  WHERE series = ? AND day BETWEEN ? AND ?`;

type StandingTable = Pick<Imported, 'source' | 'timezone' | 'preliminary' | 'import' | 'created'>;

/** What the days of one table share, read once. Undefined for a table that does not stand at the entry. */
function standingTables(db: Db, entry: number): (id: number) => StandingTable | undefined {
  const select = db.prepare<[object], StandingTable>(
    `SELECT source, timezone, preliminary, t.import, i.created FROM price_tables t ${STANDING_IMPORT} WHERE t.id = :id`,
  );
  const known = new Map<number, StandingTable | undefined>();
  return (id) => (known.has(id) ? known : known.set(id, select.get({ entry, id }))).get(id);
}

/** The store as it was at an audit entry: the imports up to it, less the withdrawals up to it. */
export function snapshotOf(db: Db, entry: number, only: (publication: Imported) => boolean = () => true): Snapshot {
  const series = db.prepare<[object], KnownSeries>(
    `SELECT * FROM price_series s WHERE node = :node AND EXISTS (SELECT 1 FROM ${STANDING_DAYS} WHERE d.series = s.id)`,
  );
  const timezones = db
    .prepare<[object], string>(`SELECT DISTINCT timezone FROM ${STANDING_DAYS} WHERE d.series = :id`)
    .pluck();
  const tableOf = standingTables(db, entry);
  const days = db.prepare<number[], DayRow>(`${DAYS} ORDER BY day, id`).raw();
  const daysWithout = db
    .prepare<number[], DayRow>(
      `${DAYS} AND NOT EXISTS (
         SELECT 1 FROM price_days o
         WHERE o.series = ? AND o.day = d.day AND o.price_table = d.price_table AND o.version IS d.version)
       ORDER BY day, id`,
    )
    .raw();
  const publicationsWithout: Snapshot['publicationsWithout'] = (of, other, [from, to]) => {
    const { id, node, component, market, minutes, iso } = of;
    const found: Imported[] = [];
    for (const row of other ? daysWithout.all(id, from, to, other.id) : days.all(id, from, to)) {
      const [table, day, hours, created, version, points] = row;
      const own = tableOf(table);
      if (!own) continue;
      const { source, timezone, preliminary } = own;
      found.push({
        node,
        component,
        market,
        minutes,
        iso,
        day,
        hours,
        version,
        points,
        source,
        timezone,
        preliminary,
        table,
        created: created ?? own.created,
        import: own.import,
      });
    }
    return found.filter(only);
  };
  return {
    seriesOf: (node) => series.all({ entry, node }),
    timezonesOf: ({ id }) => timezones.all({ entry, id }),
    publications: (of, range) => publicationsWithout(of, undefined, range),
    publicationsWithout,
  };
}
