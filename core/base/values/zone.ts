import { oncePerDay } from '../once.ts';
import { isoDate, MS_PER_DAY, MS_PER_HOUR } from './days.ts';

export const EASTERN = 'America/New_York';

/** A time zone's days and hours. Instants are milliseconds since 1970, UTC. */
export class Zone {
  readonly name: string;
  #clock: Intl.DateTimeFormat | undefined;
  readonly #offsetAtUtcMidnight = oncePerDay((day) => this.#lookUpOffset(day * MS_PER_DAY));
  readonly #startsOfDays = new Map<number, number>();

  constructor(name: string) {
    this.name = name;
  }

  #lookUpOffset(instant: number): number {
    // Made on first use: loading the zone data costs more than a small reconciliation.
    this.#clock ??= new Intl.DateTimeFormat('en-US', { timeZone: this.name, timeZoneName: 'longOffset' });
    const found = /GMT([+-])(\d\d):(\d\d)/.exec(this.#clock.format(instant));
    return found ? (found[1] === '-' ? -60_000 : 60_000) * (Number(found[2]) * 60 + Number(found[3])) : 0;
  }

  /** Milliseconds ahead of UTC at an instant. */
  offsetAt(instant: number): number {
    const day = Math.floor(instant / MS_PER_DAY);
    const offset = this.#offsetAtUtcMidnight(day);
    return offset === this.#offsetAtUtcMidnight(day + 1) ? offset : this.#lookUpOffset(instant);
  }

  /** The instants at which the local clock shows this time: none in spring's gap, two in autumn's repeated hour. */
  instantsOf(day: number, time: number): number[] {
    const wall = day * MS_PER_DAY + time;
    const offsets = new Set([this.#offsetAtUtcMidnight(day - 1), this.#offsetAtUtcMidnight(day + 2)]);
    return [...offsets].map((offset) => wall - offset).filter((instant) => instant + this.offsetAt(instant) === wall);
  }

  startOfDay(day: number): number {
    let start = this.#startsOfDays.get(day);
    if (start !== undefined) return start;
    start = this.instantsOf(day, 0)[0] ?? day * MS_PER_DAY - this.#offsetAtUtcMidnight(day - 1);
    this.#startsOfDays.set(day, start);
    return start;
  }

  dayOf(instant: number): number {
    return Math.floor((instant + this.offsetAt(instant)) / MS_PER_DAY);
  }

  /** The ordinal hour of its local day, from 1, that holds an instant. */
  hourOf(instant: number): number {
    return Math.floor((instant - this.startOfDay(this.dayOf(instant))) / MS_PER_HOUR) + 1;
  }

  hoursIn(day: number): number {
    return Math.ceil((this.startOfDay(day + 1) - this.startOfDay(day)) / MS_PER_HOUR);
  }

  /** The wall-clock hour-ending label of each ordinal hour: 1, 2, 4, … in spring and 1, 2, 2, 3, … in autumn. */
  clockLabels(day: number): number[] {
    const start = this.startOfDay(day);
    return Array.from({ length: this.hoursIn(day) }, (_, index) => {
      const instant = start + index * MS_PER_HOUR;
      return Math.floor((instant + this.offsetAt(instant) - day * MS_PER_DAY) / MS_PER_HOUR) + 1;
    });
  }
}

export function isTimeZone(name: string): boolean {
  try {
    return name === EASTERN || Number.isFinite(new Zone(name).offsetAt(0));
  } catch {
    return false;
  }
}

/** The date in a time zone, in ISO form. */
export const todayIn = (zone: string, now: Date): string => isoDate(new Zone(zone).dayOf(now.getTime()));
