import { MAX_UNITS, POWERS_OF_TEN } from '../base/values/units.ts';
import { unpackDay } from './packed-day.ts';
import { SECONDS_PER_HOUR, type Fragment } from './points.ts';

/** A day with exactly one price for each of its intervals. */
export interface PriceGrid {
  units: Float64Array | Int32Array;
  scale: number;
}

const [COMMA, MINUS, POINT, ZERO, SEMICOLON] = Array.from(',-.0;', (sign) => sign.charCodeAt(0));

/** So that an hour's sum, weighted by seconds, is exact in a double. */
const MOST_UNITS = MAX_UNITS / SECONDS_PER_HOUR;
const MOST_PLACES = 12;

/** Reads a fragment's text straight into numbers. Gives nothing for a day that is uneven, partial or too precise. */
export function gridOf({ points, hours, minutes }: Fragment): PriceGrid | undefined {
  const packed = unpackDay(points);
  if (packed) return packed;
  const units = new Float64Array((hours * 60) / minutes);
  let [count, scale] = [0, 0];
  for (let at = 0; at < points.length; at++) {
    if (count === units.length) return undefined;
    const sign = points.charCodeAt(at) === MINUS ? -1 : 1;
    let value = 0;
    let point = -1;
    for (at += sign < 0 ? 1 : 0; at < points.length; at++) {
      const code = points.charCodeAt(at);
      if (code === COMMA || code === SEMICOLON) break;
      if (code === POINT) point = at;
      else value = value * 10 + (code - ZERO);
    }
    const places = point < 0 ? 0 : at - point - 1;
    if (places > MOST_PLACES) return undefined;
    for (; scale < places; scale++) for (let earlier = 0; earlier < count; earlier++) units[earlier] *= 10;
    units[count++] = sign * value * POWERS_OF_TEN[scale - places];
    if (points.charCodeAt(at) !== COMMA) continue;
    for (at++; at < points.length; at++) {
      const code = points.charCodeAt(at);
      if (code === SEMICOLON) break;
      if (code === COMMA) return undefined;
    }
  }
  for (let at = 0; at < count; at++) if (Math.abs(units[at]) > MOST_UNITS) return undefined;
  return count === units.length ? { units, scale } : undefined;
}

export function isSameGrid(a: PriceGrid, b: PriceGrid): boolean {
  if (a.scale > b.scale) return isSameGrid(b, a);
  const factor = POWERS_OF_TEN[b.scale - a.scale];
  return a.units.length === b.units.length && a.units.every((units, at) => units * factor === b.units[at]);
}
