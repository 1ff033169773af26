import type { NodePrices } from '../../engine/formulas/prices.ts';
import { DEFAULT_PLACES, Lack } from '../../engine/formulas/value.ts';
import { quoted } from '../../base/problem.ts';
import { isoDate, MS_PER_DAY, MS_PER_HOUR } from '../../base/values/days.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import type { Db } from '../../store/workspace.ts';
import { SECONDS_PER_HOUR } from '../points.ts';
import { seriesTitle } from '../series.ts';
import { pinnedHours, type PinnedSeries, type PricePins } from './pins.ts';
import { StoredPrices, type PriceOutlook } from './stored-prices.ts';

/** Every interval of a calculation is made of these. */
const SHORTEST_SECONDS = 300;

type Price = Fraction | Lack;

/** Two lacks count as the same, since both leave a gap. */
function isSame(a: Price, b: Price): boolean {
  if (a instanceof Lack || b instanceof Lack) return a instanceof Lack && b instanceof Lack;
  return (a.top === b.top && a.bottom === b.bottom) || a.minus(b).sign === 0;
}

/** Each price that a pinned hour may have given: before, after, and the instant if it goes by one. */
function differenceIn(
  asked: PinnedSeries['asked'],
  [before, after]: NodePrices[],
  day: number,
  hour: number,
): [before: Price, after: Price, instant?: number] | undefined {
  if (asked === 'ofHour') {
    const [was, is] = [before.ofHour(day, hour + 1), after.ofHour(day, hour + 1)];
    return isSame(was, is) ? undefined : [was, is];
  }
  for (let second = 0; second < SECONDS_PER_HOUR; second += SHORTEST_SECONDS) {
    const instant = day * MS_PER_DAY + hour * MS_PER_HOUR + second * 1000;
    const was = before[asked](instant, SHORTEST_SECONDS);
    const is = after[asked](instant, SHORTEST_SECONDS);
    if (!isSame(was, is)) return [was, is, instant];
  }
  return undefined;
}

/** For each node and market, the days on which something was imported or withdrawn after an entry. */
function touchedSince(db: Db, entry: number): Map<string, Set<number>> {
  const rows = db
    .prepare<[object], { node: string; market: string; days: string }>(
      `SELECT node, market, json_group_array(DISTINCT day) AS days FROM price_days d JOIN price_series s ON s.id = d.series
       WHERE price_table IN (
         SELECT t.id FROM price_tables t JOIN price_imports i ON i.id = t.import
         LEFT JOIN price_withdrawals w ON w.import = i.id
         WHERE iif(i.entry > :entry, w.entry IS NULL, w.entry > :entry))
       GROUP BY node, market`,
    )
    .all({ entry });
  return new Map(rows.map(({ node, market, days }) => [`${market} ${node}`, new Set(JSON.parse(days) as number[])]));
}

/** What a node's name stands for, which a file of other days can change too. */
function clockOf(prices: StoredPrices, name: string): string | undefined {
  const node = prices.nodeOf(name);
  return node instanceof Lack ? node.cause : node.timezone;
}

function inWords(was: Price, is: Price): string {
  if (was instanceof Lack) return 'was missing, and has since been stored';
  const had = `was ${was.text(DEFAULT_PLACES)}`;
  return is instanceof Lack ? `${had}, and is missing or in doubt` : `${had}, and is ${is.text(DEFAULT_PLACES)}`;
}

/** A sentence on the first pinned price whose value is not the same today; undefined if there is none. */
export function firstPriceChange(db: Db, pins: PricePins, outlook: Omit<PriceOutlook, 'entry'>): string | undefined {
  const touched = touchedSince(db, pins.entry);
  if (touched.size === 0) return undefined;
  const [before, after] = [pins.entry, undefined].map((entry) => new StoredPrices(db, { ...outlook, entry }));
  for (const pinned of pins.series) {
    const { node, market, component, asked } = pinned;
    const days = touched.get(`${market} ${node}`);
    const isOtherNode = clockOf(before, node) !== clockOf(after, node);
    if (!days && !isOtherNode) continue;
    // A day in UTC shares hours with the ISO's days on either side.
    const mayDiffer = (day: number): boolean => isOtherNode || [day - 1, day, day + 1].some((near) => days?.has(near));
    const both = [before, after].map(({ prices }) => prices({ node, market, component }));
    for (const [day, hour] of pinnedHours(pinned, mayDiffer)) {
      const difference = differenceIn(asked, both, day, hour);
      if (!difference) continue;
      const [was, is, instant] = difference;
      const zone = (was instanceof Lack ? after : before).zoneOf(node);
      const [ownDay, ownHour] = instant === undefined ? [day, hour + 1] : [zone.dayOf(instant), zone.hourOf(instant)];
      const title = seriesTitle({ market, component, iso: '', minutes: 60 });
      return `The ${title} price at ${quoted(node)} in hour ${ownHour} of ${isoDate(ownDay)} ${inWords(was, is)}.`;
    }
  }
  return undefined;
}
