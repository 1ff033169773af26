import type { NodePrices, PriceName } from '../../engine/formulas/prices.ts';
import { Lack } from '../../engine/formulas/value.ts';
import { quoted } from '../../base/problem.ts';
import { isoDate, MS_PER_HOUR } from '../../base/values/days.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import type { Zone } from '../../base/values/zone.ts';
import { SECONDS_PER_HOUR } from '../points.ts';
import { MEAN_PLACES } from '../resolve.ts';
import { seriesTitle } from '../series.ts';
import type { DayPrices } from './day.ts';
import { AskedHours } from './pins.ts';

export interface PriceGround {
  name: PriceName;
  iso: string;
  zone: Zone;
  /** A day's prices for each length of interval, from the shortest. */
  pricesOn(day: number): DayPrices[] | Lack;
}

const HOURS_PER_UTC_DAY = 24;

/** One node's prices of a market and component. It notes each hour that it is asked for. */
export class SeriesPrices implements NodePrices {
  readonly name: PriceName;
  readonly asked = { ofHour: new AskedHours(), ofHourAt: new AskedHours(), over: new AskedHours() };
  readonly #ground: PriceGround;
  /** The day and the hour that were last asked for, since the next question is mostly about them too. */
  #day = NaN;
  #dayStart = NaN;
  #dayEnd = NaN;
  #hourStart = NaN;
  #finest: DayPrices | Lack | undefined;
  #latest: { day: number; all: DayPrices[] | Lack } | undefined;

  constructor(ground: PriceGround) {
    this.name = ground.name;
    this.#ground = ground;
  }

  ofHour(day: number, hour: number): Fraction | Lack {
    this.asked.ofHour.add(day, hour - 1);
    return this.#hourly(day, hour - 1);
  }

  ofHourAt(instant: number): Fraction | Lack {
    const hour = this.#moveTo(instant, this.asked.ofHourAt);
    return this.#hourly(this.#day, hour);
  }

  over(instant: number, seconds: number): Fraction | Lack {
    const finest = this.#finestAt(instant);
    if (finest instanceof Lack) return finest;
    if (instant + seconds * 1000 <= this.#hourStart + MS_PER_HOUR)
      return finest.mean((instant - this.#dayStart) / 1000, seconds);
    return new Lack(`the hours of the ${this.#title} do not start when the model's do`);
  }

  weighted(instant: number, weights: Float64Array): Fraction | undefined {
    const finest = this.#finestAt(instant);
    if (finest instanceof Lack || instant !== this.#hourStart) return undefined;
    return finest.weighted?.((instant - this.#dayStart) / MS_PER_HOUR, weights);
  }

  #finestAt(instant: number): DayPrices | Lack {
    if (this.#finest && instant >= this.#hourStart && instant < this.#hourStart + MS_PER_HOUR) return this.#finest;
    const hour = this.#moveTo(instant, this.asked.over);
    return (this.#finest = this.#choose(this.#day, hour, false));
  }

  /** Gives the hour of the node's day, from 0. */
  #moveTo(instant: number, asked: AskedHours): number {
    const utcHour = Math.floor(instant / MS_PER_HOUR);
    const utcDay = Math.floor(utcHour / HOURS_PER_UTC_DAY);
    asked.add(utcDay, utcHour - utcDay * HOURS_PER_UTC_DAY);
    if (!(instant >= this.#dayStart && instant < this.#dayEnd)) {
      const { zone } = this.#ground;
      this.#day = zone.dayOf(instant);
      [this.#dayStart, this.#dayEnd] = [zone.startOfDay(this.#day), zone.startOfDay(this.#day + 1)];
    }
    const hour = Math.floor((instant - this.#dayStart) / MS_PER_HOUR);
    this.#hourStart = this.#dayStart + hour * MS_PER_HOUR;
    this.#finest = undefined;
    return hour;
  }

  #hourly(day: number, hour: number): Fraction | Lack {
    const prices = this.#choose(day, hour, true);
    if (prices instanceof Lack) return prices;
    const mean = prices.mean(hour * SECONDS_PER_HOUR, SECONDS_PER_HOUR);
    return prices.minutes === 60 ? mean : mean.rounded(MEAN_PLACES);
  }

  /** The series that prices an hour. One that has any of the hour is never passed over for another. */
  #choose(day: number, hour: number, prefersHourly: boolean): DayPrices | Lack {
    if (this.#latest?.day !== day) this.#latest = { day, all: this.#ground.pricesOn(day) };
    const { all } = this.#latest;
    if (all instanceof Lack) return all;
    let chosen: DayPrices | undefined;
    for (let at = 0; at < all.length; at++) {
      const prices = all[at];
      const state = prices.stateOf(hour);
      if (state !== 'gap' && state !== 'none' && (!chosen || (prefersHourly && prices.minutes === 60))) chosen = prices;
    }
    const state = chosen?.stateOf(hour);
    if (chosen && state === 'ok') return chosen;
    const fault = !chosen ? 'is not stored' : state === 'conflict' ? 'is in conflict' : 'has intervals missing';
    const topic = `the ${this.#title} ${fault}`;
    return new Lack(`${topic} for ${isoDate(day)} hour ${hour + 1}`, topic);
  }

  get #title(): string {
    const { name, iso } = this.#ground;
    return `${seriesTitle({ ...name, iso, minutes: 60 })} price at ${quoted(name.node)}`;
  }
}
