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
  /** From `encodePoints`. */
  points: string;
}

/**
 * Points as `price,line,start,seconds` joined by semicolons. The line counts from the point before; the span is left
 * out if it follows on with the usual length, and then so is a line step of 0. A whole wide row is little more than its
 * prices.
 */
export function encodePoints(points: readonly Point[], minutes: number): string {
  let [line, next] = [0, 0];
  const texts = points.map((point) => {
    const step = point.line - line;
    const followsOn = point.start === next && point.seconds === minutes * 60;
    [line, next] = [point.line, point.start + point.seconds];
    if (!followsOn) return `${point.price},${step},${point.start},${point.seconds}`;
    return step === 0 ? point.price : `${point.price},${step}`;
  });
  return texts.join(';');
}

export function decodePoints({ points, minutes }: Pick<Fragment, 'points' | 'minutes'>): Point[] {
  let [line, next] = [0, 0];
  return (points === '' ? [] : points.split(';')).map((text) => {
    const [price, step = 0, start = next, seconds = minutes * 60] = text.includes(',') ? text.split(',') : [text];
    line += Number(step);
    next = Number(start) + Number(seconds);
    return { start: Number(start), seconds: Number(seconds), price, line };
  });
}
