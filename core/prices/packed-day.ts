import type { DecimalColumn } from '../base/tables/column.ts';

/**
 * The stored form of the usual day of an ISO's file: one price for each interval, on evenly spaced lines. It is
 * `=scale,first line,line step,` and then the prices' units as little-endian 32-bit integers, in base64.
 */
export interface PackedDay {
  scale: number;
  line: number;
  step: number;
  units: Int32Array;
}

const MARK = '=';
const BYTES_OF_PRICE = Int32Array.BYTES_PER_ELEMENT;
const MOST_INTERVALS = 25 * 12;
const scratch = new Int32Array(MOST_INTERVALS);
const scratchBytes = Buffer.from(scratch.buffer);

/** Gives nothing if a price is blank or too long. */
export function packDay(
  { units, scale }: DecimalColumn,
  rows: Int32Array,
  line: number,
  step: number,
): string | undefined {
  let isExact = true;
  for (let at = 0; at < rows.length; at++) {
    const price = units[rows[at]];
    scratch[at] = price;
    if (scratch[at] !== price) isExact = false;
  }
  if (!isExact) return undefined;
  return `${MARK}${scale},${line},${step},${scratchBytes.toString('base64', 0, rows.length * BYTES_OF_PRICE)}`;
}

/** Gives nothing for points in their plain form. */
export function unpackDay(points: string): PackedDay | undefined {
  if (!points.startsWith(MARK)) return undefined;
  const [scale, line, step, prices = ''] = points.slice(MARK.length).split(',');
  const count = Math.floor(scratchBytes.write(prices, 'base64') / BYTES_OF_PRICE);
  return { scale: Number(scale), line: Number(line), step: Number(step), units: scratch.slice(0, count) };
}
