import { Fraction, ZERO } from '../../base/values/fraction.ts';
import { MAX_UNITS } from '../../base/values/units.ts';
import { gridOf, type PriceGrid } from '../grid.ts';
import { SECONDS_PER_HOUR, type Point } from '../points.ts';
import { soleWinner } from '../precedence.ts';
import { resolveDay, withoutRepeats, type HourPrice, type Publication } from '../resolve.ts';
import type { Minutes } from '../series.ts';

/** What stands of one series on one day. Hours count from 0, and seconds from the day's start. */
export interface DayPrices {
  minutes: Minutes;
  /** Roughly the memory that it holds. */
  bytes: number;
  stateOf(hour: number): HourPrice['state'];
  /** The exact mean over some of an hour whose state is `ok`. */
  mean(start: number, seconds: number): Fraction;
  /** The sum of such an hour's prices, each times a whole number, if it has one for each and doubles hold the sum. */
  weighted?(hour: number, weights: Float64Array): Fraction | undefined;
}

function weightedMean(points: readonly Omit<Point, 'line'>[], start: number, seconds: number): Fraction {
  let sum = ZERO;
  for (const point of points) {
    const shared = Math.min(start + seconds, point.start + point.seconds) - Math.max(start, point.start);
    if (shared === seconds) return Fraction.ofText(point.price);
    if (shared > 0) sum = sum.plus(Fraction.ofText(point.price).times(new Fraction(shared)));
  }
  return sum.over(new Fraction(seconds));
}

const [BYTES_OF_DAY, BYTES_OF_QUOTE] = [500, 150];

function resolvedDay(publications: readonly Publication[]): DayPrices {
  const hours = resolveDay(publications).map(({ state, standing }) => ({ state, points: withoutRepeats(standing) }));
  return {
    minutes: publications[0].minutes,
    bytes: hours.reduce((bytes, { points }) => bytes + (1 + points.length) * BYTES_OF_QUOTE, BYTES_OF_DAY),
    stateOf: (hour) => hours[hour]?.state ?? 'none',
    mean: (start, seconds) => weightedMean(hours[Math.floor(start / SECONDS_PER_HOUR)].points, start, seconds),
  };
}

/** The usual day: one publication stands, with every interval once. It needs no object for each price. */
class GridDay implements DayPrices {
  readonly minutes: Minutes;
  readonly bytes: number;
  readonly #grid: PriceGrid;

  constructor(grid: PriceGrid, minutes: Minutes) {
    this.minutes = minutes;
    this.bytes = BYTES_OF_DAY + grid.units.byteLength;
    this.#grid = grid;
  }

  stateOf(hour: number): HourPrice['state'] {
    return hour * 60 < this.#grid.units.length * this.minutes ? 'ok' : 'none';
  }

  mean(start: number, seconds: number): Fraction {
    const { units, scale } = this.#grid;
    const length = this.minutes * 60;
    const end = start + seconds;
    let at = Math.floor(start / length);
    if (end <= (at + 1) * length) return Fraction.ofUnits(units[at], scale);
    // Weights are whole intervals where they can be, which keeps later products within doubles.
    const step = start % length === 0 && seconds % length === 0 ? length : 1;
    let sum = 0;
    for (; at * length < end; at++)
      sum += units[at] * ((Math.min(end, (at + 1) * length) - Math.max(start, at * length)) / step);
    return Fraction.ofUnits(sum, scale).times(new Fraction(1, seconds / step));
  }

  weighted(hour: number, weights: Float64Array): Fraction | undefined {
    if (weights.length * this.minutes !== 60) return undefined;
    const { units, scale } = this.#grid;
    let sum = 0;
    let size = 0;
    for (let at = 0; at < weights.length; at++) {
      const product = units[hour * weights.length + at] * weights[at];
      sum += product;
      size += Math.abs(product);
    }
    return size <= MAX_UNITS ? Fraction.ofUnits(sum, scale) : undefined;
  }
}

export function dayPrices(publications: readonly Publication[]): DayPrices {
  const winner = soleWinner(publications);
  // A wide row may hold a price past the end of its day, which no grid replaces.
  const grid = winner && publications.every((of) => of === winner || of.iso !== '') && gridOf(winner);
  return grid ? new GridDay(grid, winner.minutes) : resolvedDay(publications);
}
