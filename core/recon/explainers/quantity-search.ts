import { Fraction, ZERO } from '../../base/values/fraction.ts';
import { slotOf } from '../../engine/calculation/amounts.ts';
import type { Calculator } from '../../engine/calculation/calculator.ts';
import type { ComparedLine } from './compared-lines.ts';
import type { Inquiry } from './inquiry.ts';
import { nodesOf } from './node-hours.ts';

/** A node and hour, with the line that each of a determinant's charges puts it on, and its price there. */
export interface NodeHour {
  node: string;
  day: number;
  hour: number;
  lines: ComparedLine[];
  prices: Fraction[];
  /** The most that the best quantity leaves of any line's gap, roughly: it ranks, and decides no fit. */
  miss: number;
}

/** What was found for one break. */
export interface Searched {
  /** Those that may fit, nearest first, up to `MOST_FITS` and one more. */
  near: NodeHour[];
  /** The least `miss` of the others. */
  nextMiss: number;
  /** Node-hours that could not be tried, for want of a price or of a line to hold them to. */
  untried: number;
}

export const MOST_FITS = 500;
const HALF_CENT = new Fraction(5, 1000);
/** Rounding moves a line by under a cent, and the rest covers the error of doubles. */
const ROUGH_SLACK = 0.0101;

export const roughly = (value: Fraction): number =>
  Number.isNaN(value.top) ? Number(value.text(12)) : value.top / value.bottom;

/** A quick sieve in doubles, which lets through all that the exact test would. */
function sieve(lines: readonly ComparedLine[], prices: readonly Fraction[]): { mayFit: boolean; miss: number } {
  const [gaps, rates] = [lines.map(({ gap }) => roughly(gap)), prices.map(roughly)];
  let [low, high, along, squares] = [-Infinity, Infinity, 0, 0];
  rates.forEach((rate, at) => {
    const room = roughly(lines[at].tolerance) + ROUGH_SLACK;
    if (rate === 0 && Math.abs(gaps[at]) > room) low = Infinity;
    if (rate === 0) return;
    low = Math.max(low, gaps[at] / rate - room / Math.abs(rate));
    high = Math.min(high, gaps[at] / rate + room / Math.abs(rate));
    [along, squares] = [along + gaps[at] * rate, squares + rate * rate];
  });
  const miss = rates.reduce(
    (most, rate, at) => Math.max(most, Math.abs(gaps[at] - (rate * along) / (squares || 1))),
    0,
  );
  return { mayFit: squares > 0 && low <= high, miss };
}

/** The quantity that best gives their lines, if any brings them all within their tolerance once the hour is rounded. */
export function bestQuantity(inquiry: Inquiry, { day, hour, lines, prices }: NodeHour): Fraction | undefined {
  let [along, squares] = [ZERO, ZERO];
  let low: Fraction | undefined;
  let high: Fraction | undefined;
  for (const [at, line] of lines.entries()) {
    const [price, wanted] = [prices[at], line.gap.minus(inquiry.roundedAway(line, day, hour))];
    const room = line.tolerance.plus(HALF_CENT);
    const ends = [wanted.minus(room), wanted.plus(room)];
    if (price.sign === 0 && ends[0].sign * ends[1].sign > 0) return undefined;
    if (price.sign === 0) continue;
    const [from, to] = (price.sign > 0 ? ends : ends.toReversed()).map((end) => end.over(price));
    if (!low || from.minus(low).sign > 0) low = from;
    if (!high || to.minus(high).sign < 0) high = to;
    [along, squares] = [along.plus(wanted.times(price)), squares.plus(price.times(price))];
  }
  if (!low || !high || low.minus(high).sign > 0) return undefined;
  const best = along.over(squares);
  return best.minus(low).sign < 0 ? low : best.minus(high).sign > 0 ? high : best;
}

/** Finds the line of some name that covers an hour. */
function lineFinder(lines: readonly ComparedLine[]) {
  const byName = new Map<string, Map<number, ComparedLine>>();
  for (const line of lines) {
    for (const name of line.names) {
      const slots = byName.get(name) ?? new Map<number, ComparedLine>();
      byName.set(name, slots);
      for (let day = line.from; day <= line.to; day++) slots.set(slotOf(day, line.hour), line);
    }
  }
  return (name: string, day: number, hour: number): ComparedLine | undefined =>
    byName.get(name)?.get(slotOf(day, hour)) ?? byName.get(name)?.get(slotOf(day, 0));
}

/** Tries every node and hour of a determinant that bears on a break. */
export function searchNodeHours(
  inquiry: Inquiry,
  calculator: Calculator,
  determinant: string,
): Map<ComparedLine, Searched> {
  const found = new Map<ComparedLine, Searched>();
  const lineAt = lineFinder(inquiry.lines);
  const { period, zone } = calculator;
  const hoursIn = Array.from({ length: period.to - period.from + 1 }, (_, at) => zone.hoursIn(period.from + at));
  const trim = (searched: Searched): void => {
    searched.near = searched.near.sort((a, b) => a.miss - b.miss).slice(0, MOST_FITS + 1);
  };
  for (const { node, names, pricesAt } of nodesOf(calculator, determinant)) {
    for (let day = period.from; day <= period.to; day++) {
      for (let hour = 1; hour <= hoursIn[day - period.from]; hour++) {
        const own = names.map((name) => lineAt(name, day, hour));
        if (!own.some((line) => line?.isBreak)) continue;
        const lines = [...new Set(own)].filter((line) => line !== undefined);
        const each = own.includes(undefined) ? undefined : pricesAt(day, hour);
        // Charges that share a line act on it as one price.
        const prices =
          lines.length === own.length
            ? each
            : each &&
              lines.map((line) => each.reduce((sum, one, at) => (own[at] === line ? sum.plus(one) : sum), ZERO));
        const sifted = prices && sieve(lines, prices);
        for (const line of lines) {
          if (!line.isBreak) continue;
          const searched = found.get(line) ?? { near: [], nextMiss: Infinity, untried: 0 };
          found.set(line, searched);
          if (!sifted) searched.untried++;
          else if (!sifted.mayFit) searched.nextMiss = Math.min(searched.nextMiss, sifted.miss);
          else if (searched.near.push({ node, day, hour, lines, prices, miss: sifted.miss }) > 4 * MOST_FITS)
            trim(searched);
        }
      }
    }
  }
  found.forEach(trim);
  return found;
}
