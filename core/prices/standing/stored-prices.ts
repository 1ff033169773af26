import type { PriceName, Prices } from '../../engine/formulas/prices.ts';
import type { NodeQuotes, QuotedHour, StandingQuote } from '../../engine/formulas/quotes.ts';
import { Lack } from '../../engine/formulas/value.ts';
import { MS_PER_HOUR } from '../../base/values/days.ts';
import { Zone } from '../../base/values/zone.ts';
import type { Db } from '../../store/workspace.ts';
import { resolveDay } from '../resolve.ts';
import { dayPrices } from './day.ts';
import { findNode, publishedOn, type StoredNode } from './node.ts';
import { SeriesPrices } from './node-prices.ts';
import type { PinnedSeries, PricePins } from './pins.ts';
import { latestPriceEntry, snapshotOf, type Imported, type Snapshot } from './snapshot.ts';

export interface PriceOutlook {
  /** An audit entry. By default, the prices are today's. */
  entry?: number;
  iso?: string;
  /** Tells the day and hour of a node that the store does not know. */
  timezone: string;
  /** For a caller that will ask about no more days in a row than this. */
  mostDaysRead?: number;
  /** Narrows the store to some of its publications. */
  only?: (publication: Imported) => boolean;
}

/** A standing quote, and where it was published. An energy price that was worked out cites the total's line. */
export interface CitedQuote extends StandingQuote {
  import: number;
  /** The file, and the member or sheet in it. */
  file: string;
  line: number;
}

/** Past this, the days in memory are let go, and read again when asked for. */
const MOST_BYTES_HELD = 2 ** 27;
/** A query costs far more than a row, so days are read some at a time. */
const DAYS_READ = 16;
const BYTES_OF_ENTRY = 100;

const WAYS: readonly PinnedSeries['asked'][] = ['ofHour', 'ofHourAt', 'over'];

const keyOf = ({ node, market, component }: PriceName): string => `${node}|${market}|${component}`;

/** The stored prices as of one audit entry. Nothing is read until it is asked for. */
export class StoredPrices {
  readonly entry: number;
  readonly #db: Db;
  readonly #outlook: PriceOutlook;
  readonly #nodes = new Map<string, StoredNode | Lack>();
  readonly #zones = new Map<string, Zone>();
  readonly #series = new Map<string, SeriesPrices>();
  readonly #holders = new Set<Map<number, unknown>>();
  #bytesHeld = 0;
  #opened: Snapshot | undefined;

  constructor(db: Db, outlook: PriceOutlook) {
    this.entry = outlook.entry ?? latestPriceEntry(db);
    this.#db = db;
    this.#outlook = outlook;
  }

  readonly prices: Prices = (name) => {
    const key = keyOf(name);
    let series = this.#series.get(key);
    if (!series) this.#series.set(key, (series = this.#open(name)));
    return series;
  };

  /** The quotes behind the prices, with no arithmetic done. Keep what it gives: it holds the days that it has read. */
  readonly quotes = (name: PriceName): NodeQuotes<CitedQuote> => {
    const node = this.nodeOf(name.node);
    if (node instanceof Lack) return { ofHour: () => node, ofHourAt: () => node };
    const zone = this.zoneOf(name.node);
    const quotesOn = this.#heldByDay(
      node,
      name,
      (byLength, day) => citedHours(byLength, zone.startOfDay(day)),
      (hours) => hours.flat().length * 2 * BYTES_OF_ENTRY,
    );
    const ofHour = (day: number, hour: number): QuotedHour<CitedQuote> => ({
      start: zone.startOfDay(day) + (hour - 1) * MS_PER_HOUR,
      quotes: quotesOn(day)[hour - 1] ?? [],
    });
    return { ofHour, ofHourAt: (instant) => ofHour(zone.dayOf(instant), zone.hourOf(instant)) };
  };

  /** What `prices` has been asked for so far; undefined if nothing. */
  pins(): PricePins | undefined {
    const series = [...this.#series]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, { name, asked: hours }]) =>
        WAYS.map((asked): PinnedSeries => ({ ...name, asked, days: hours[asked].days })),
      )
      .filter(({ days }) => days.length > 0);
    return series.length > 0 ? { entry: this.entry, series } : undefined;
  }

  nodeOf(name: string): StoredNode | Lack {
    const node = this.#nodes.get(name) ?? findNode(this.#snapshot, name, this.#outlook.iso?.toUpperCase());
    this.#nodes.set(name, node);
    return node;
  }

  get #snapshot(): Snapshot {
    return (this.#opened ??= snapshotOf(this.#db, this.entry, this.#outlook.only));
  }

  zoneOf(nodeName: string): Zone {
    const node = this.nodeOf(nodeName);
    const name = (node instanceof Lack ? undefined : node.timezone) ?? this.#outlook.timezone;
    const zone = this.#zones.get(name) ?? new Zone(name);
    this.#zones.set(name, zone);
    return zone;
  }

  #open(name: PriceName): SeriesPrices {
    const node = this.nodeOf(name.node);
    const zone = this.zoneOf(name.node);
    if (node instanceof Lack) return new SeriesPrices({ name, iso: '', zone, pricesOn: () => node });
    const pricesOn = this.#heldByDay(
      node,
      name,
      (byLength) => byLength.map(dayPrices),
      (all) => all.reduce((sum, { bytes }) => sum + bytes, 0),
    );
    return new SeriesPrices({ name, iso: node.iso, zone, pricesOn });
  }

  #heldByDay<Held>(
    node: StoredNode,
    name: PriceName,
    digest: (byLength: Imported[][], day: number) => Held,
    bytesOf: (held: Held) => number,
  ): (day: number) => Held {
    const stretches = new Map<number, Held[]>();
    const daysRead = Math.min(DAYS_READ, this.#outlook.mostDaysRead ?? Infinity);
    const read = (from: number): Held[] => {
      if (this.#bytesHeld > MOST_BYTES_HELD) {
        for (const holder of this.#holders) holder.clear();
        this.#holders.clear();
        this.#bytesHeld = 0;
      }
      const published = publishedOn(this.#snapshot, node, name, [from, from + daysRead - 1]);
      const days = published.map((byLength, step) => digest(byLength, from + step));
      this.#holders.add(stretches.set(from, days));
      for (const held of days) this.#bytesHeld += BYTES_OF_ENTRY + bytesOf(held);
      return days;
    };
    return (day) => {
      const from = Math.floor(day / daysRead) * daysRead;
      return (stretches.get(from) ?? read(from))[day - from];
    };
  }
}

function citedHours(byLength: readonly Imported[][], dayStart: number): CitedQuote[][] {
  const hours: CitedQuote[][] = [];
  for (const publications of byLength) {
    for (const [hour, { standing }] of resolveDay(publications).entries()) {
      for (const { start, seconds, price, line, of } of standing) {
        const { minutes, source: file, import: number } = of as Imported;
        (hours[hour] ??= []).push({
          start: dayStart + start * 1000,
          seconds,
          price,
          minutes,
          import: number,
          file,
          line,
        });
      }
    }
  }
  return hours;
}
