import { unitsText } from '../base/values/units.ts';
import { unpackDay } from './packed-day.ts';
import type { Series } from './series.ts';

export const SECONDS_PER_HOUR = 3600;

/** One published price. */
export interface Point {
  /** Seconds since the start of the operating day. */
  start: number;
  seconds: number;
  price: string;
  line: number;
}

/** What one table of a file says of one series on one day, at one create date and version. */
export interface Fragment extends Series {
  day: number;
  /** The number of hours in the day. */
  hours: number;
  /** Null for an ISO's file, whose create date is the time of import. */
  created: number | null;
  version: number | null;
  /** From a `PointWriter`, or from `packDay`. */
  points: string;
  /** Set on a new fragment that has exactly one price for each interval of its day. */
  isWhole?: boolean;
}

export function decodePoints({ points, minutes }: Pick<Fragment, 'points' | 'minutes'>): Point[] {
  const packed = unpackDay(points);
  if (packed) {
    return Array.from(packed.units, (units, at) => ({
      start: at * minutes * 60,
      seconds: minutes * 60,
      price: unitsText(units, packed.scale),
      line: packed.line + at * packed.step,
    }));
  }
  let [line, next] = [0, 0];
  return (points === '' ? [] : points.split(';')).map((text) => {
    const [price, step = 0, start = next, seconds = minutes * 60] = text.includes(',') ? text.split(',') : [text];
    line += Number(step);
    next = Number(start) + Number(seconds);
    return { start: Number(start), seconds: Number(seconds), price, line };
  });
}
