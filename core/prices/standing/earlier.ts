import type { NodePrices, Prices } from '../../engine/formulas/prices.ts';
import { Lack } from '../../engine/formulas/value.ts';
import type { Db } from '../../store/workspace.ts';
import { soleWinner, type PriceRank } from '../precedence.ts';
import type { PricePins } from './pins.ts';
import { STANDING_DAYS, type DayRange } from './snapshot.ts';
import { StoredPrices, type PriceOutlook } from './stored-prices.ts';

/** One version of one import's prices, on the days where something else was published over them. */
export interface EarlierPublication {
  import: number;
  version: number | null;
  file: string;
  from: number;
  to: number;
  /** Still earlier ones that are taken with it. */
  withEarlier?: Pick<EarlierPublication, 'import' | 'version'>[];
}

type Rival = PriceRank & Pick<EarlierPublication, 'import' | 'file'> & { series: number; day: number };

/** The publications that were outranked for the nodes and markets that a run asked about, oldest first. */
export function earlierPublications(db: Db, { entry, series }: PricePins, [from, to]: DayRange): EarlierPublication[] {
  const asked = JSON.stringify([...new Set(series.map(({ node, market }) => `${node}|${market}`))]);
  const rivals = db
    .prepare<[object], Rival>(
      `SELECT d.series, d.day, d.version, coalesce(d.created, i.created) AS created, preliminary, t.import, source AS file
       FROM price_series s CROSS JOIN ${STANDING_DAYS}
       WHERE s.node || '|' || s.market IN (SELECT value FROM json_each(:asked))
         AND d.series = s.id AND d.day BETWEEN :from AND :to
         AND EXISTS (SELECT 1 FROM price_days o WHERE o.series = d.series AND o.day = d.day AND o.id <> d.id)
       ORDER BY t.import, d.version`,
    )
    .all({ entry, asked, from, to });
  const winners = new Set(Array.from(Map.groupBy(rivals, (one) => `${one.series} ${one.day}`).values(), soleWinner));
  const outranked = rivals.filter((one) => !winners.has(one));
  return Array.from(Map.groupBy(outranked, (one) => `${one.import} ${one.version}`).values(), (own) => ({
    import: own[0].import,
    version: own[0].version,
    file: own[0].file,
    from: own.reduce((first, { day }) => Math.min(first, day), Infinity) - 1,
    to: own.reduce((last, { day }) => Math.max(last, day), -Infinity) + 1,
  }));
}

/** A publication's prices wherever it has them, and `standing` elsewhere. The quotes are its own alone. */
export function pricesAsPublished(
  db: Db,
  outlook: PriceOutlook,
  publication: EarlierPublication,
  standing: Prices,
): Pick<StoredPrices, 'prices' | 'quotes'> {
  const taken = [publication, ...(publication.withEarlier ?? [])];
  const own = new StoredPrices(db, {
    ...outlook,
    only: ({ import: number, version }) => taken.some((one) => one.import === number && one.version === version),
  });
  const prices: Prices = (name) => {
    const [then, now] = [own.prices(name), standing(name)];
    const either = (ask: (of: NodePrices) => ReturnType<NodePrices['over']>) => {
      const price = ask(then);
      return price instanceof Lack ? ask(now) : price;
    };
    return {
      ofHour: (day, hour) => either((of) => of.ofHour(day, hour)),
      ofHourAt: (instant) => either((of) => of.ofHourAt(instant)),
      over: (instant, seconds) => either((of) => of.over(instant, seconds)),
    };
  };
  return { prices, quotes: own.quotes };
}
