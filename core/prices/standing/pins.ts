import type { NodePrices, PriceName } from '../../engine/formulas/prices.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';

/** The hours of one series that were asked for in one way, whether or not they had a price. */
export interface PinnedSeries extends PriceName {
  asked: Exclude<keyof NodePrices, 'weighted'>;
  /** Stretches of days, each with a bit for every hour of them. They are the ISO's days for `ofHour`, and else UTC's. */
  days: [from: string, to: string, hours: number][];
}

/** Which prices a run stands on. */
export interface PricePins {
  /** The audit entry of the last import or withdrawal that it saw. */
  entry: number;
  series: PinnedSeries[];
}

export class AskedHours {
  readonly #byDay = new Map<number, number>();
  /** The day that was last asked for, whose hours are not yet in the map. */
  #day: number | undefined;
  #hours = 0;

  /** `hour` counts from 0. */
  add(day: number, hour: number): void {
    if (day !== this.#day) {
      this.#keepDay();
      this.#day = day;
      this.#hours = this.#byDay.get(day) ?? 0;
    }
    this.#hours |= 1 << hour;
  }

  #keepDay(): void {
    if (this.#day !== undefined) this.#byDay.set(this.#day, this.#hours);
  }

  get days(): PinnedSeries['days'] {
    this.#keepDay();
    const stretches: [from: number, to: number, hours: number][] = [];
    for (const [day, hours] of [...this.#byDay].sort(([a], [b]) => a - b)) {
      const last = stretches.at(-1);
      if (last?.[1] === day - 1 && last[2] === hours) last[1] = day;
      else stretches.push([day, day, hours]);
    }
    return stretches.map(([from, to, hours]) => [isoDate(from), isoDate(to), hours]);
  }
}

/** In days. */
export const longestStretch = ({ series }: PricePins): number =>
  series.flatMap(({ days }) => days).reduce((most, [from, to]) => Math.max(most, dayOfIso(to) - dayOfIso(from) + 1), 1);

/** Each pinned hour, from 0, that is in one of the stretches which `wanted` gives for its day. */
export function* pinnedHours(
  { days }: PinnedSeries,
  wanted: (day: number) => [from: number, before: number][],
): Generator<[day: number, hour: number]> {
  for (const [from, to, hours] of days) {
    for (let day = dayOfIso(from), last = dayOfIso(to); day <= last; day++) {
      for (const [first, end] of wanted(day))
        for (let hour = Math.max(0, first); hour < end && hours >> hour !== 0; hour++)
          if (hours & (1 << hour)) yield [day, hour];
    }
  }
}
