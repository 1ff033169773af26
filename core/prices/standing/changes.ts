import type { NodePrices } from '../../engine/formulas/prices.ts';
import { DEFAULT_PLACES, Lack } from '../../engine/formulas/value.ts';
import { Cache } from '../../base/cache.ts';
import { quoted } from '../../base/problem.ts';
import { isoDate, MS_PER_DAY, MS_PER_HOUR } from '../../base/values/days.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import type { Db } from '../../store/workspace.ts';
import { SECONDS_PER_HOUR } from '../points.ts';
import { seriesTitle } from '../series.ts';
import { nodeArrivals, type NodeArrivals } from './arrivals.ts';
import { longestStretch, pinnedHours, type PinnedSeries, type PricePins } from './pins.ts';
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
export type FirstPriceChange = (pins: PricePins, outlook: Pick<PriceOutlook, 'iso' | 'timezone'>) => string | undefined;

/** Use one for many runs, since they share most of the work, and do not keep it past an import. */
export function priceChangeFinder(db: Db): FirstPriceChange {
  const [arrivalsAt, today] = [nodeArrivals(db), new Cache<StoredPrices>(Infinity)];
  return (pins, outlook) => {
    const before = new StoredPrices(db, { ...outlook, entry: pins.entry, mostDaysRead: longestStretch(pins) });
    const after = today.get({ key: JSON.stringify(outlook) }, () => new StoredPrices(db, outlook));
    return firstChange(pins, before, after, arrivalsAt);
  };
}

function firstChange(
  { series, entry }: PricePins,
  before: StoredPrices,
  after: StoredPrices,
  arrivalsAt: (node: string) => NodeArrivals,
): string | undefined {
  for (const pinned of series) {
    const { node, market, component, asked } = pinned;
    const [arrivals, clock] = [arrivalsAt(node), after.zoneOf(node)];
    const isOtherNode = arrivals.isClockTouched(entry) && clockOf(before, node) !== clockOf(after, node);
    const isTouched = (day: number): boolean => isOtherNode || arrivals.isDayTouched(market, day, entry);
    // A day in UTC shares hours with the ISO's days on either side.
    const touched = (day: number): [from: number, to: number][] =>
      (asked === 'ofHour' ? [day] : [day - 1, day, day + 1]).filter(isTouched).map((own) => {
        const hourOf = (start: number): number => (clock.startOfDay(start) - day * MS_PER_DAY) / MS_PER_HOUR;
        return asked === 'ofHour' ? [0, Infinity] : [Math.floor(hourOf(own)), hourOf(own + 1)];
      });
    let both: NodePrices[] | undefined;
    for (const [day, hour] of pinnedHours(pinned, touched)) {
      both ??= [before, after].map(({ prices }) => prices({ node, market, component }));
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
