import { fixedText, POWERS_OF_TEN, unitsText } from '../../base/values/units.ts';

/** Numbers as bytes, four digits at a step. A write may spoil a few bytes past its end. */

/** Room for any number, before its scale is added: a sign, 16 digits, a point, and the bytes spoilt. */
export const NUMBER_BYTES = 22;
const MINUS = 45;
const POINT = 46;
const FOUR = 10_000;
const EIGHT = FOUR * FOUR;

/** For each number below 10,000: its four digits as one word, and how many of them are zeros at each end. */
const WORDS = new Int32Array(FOUR);
const LEADING = new Uint8Array(FOUR);
const TRAILING = new Uint8Array(FOUR);
WORDS[0] = 0x30303030;
TRAILING[0] = 4;
LEADING[0] = 3;
for (let value = 1; value < FOUR; value++) {
  const [rest, digit] = [Math.floor(value / 10), value % 10];
  WORDS[value] = (WORDS[rest] >> 8) | ((0x30 + digit) << 24);
  LEADING[value] = rest === 0 ? 3 : LEADING[rest] - 1;
  TRAILING[value] = digit === 0 ? TRAILING[rest] + 1 : 0;
}
const POWERS = Float64Array.from(POWERS_OF_TEN);

function writeShort(value: number, out: DataView, at: number): number {
  out.setInt32(at, WORDS[value] >> (8 * LEADING[value]), true);
  return at + 4 - LEADING[value];
}

function writeWhole(whole: number, out: DataView, start: number): number {
  if (whole < FOUR) return writeShort(whole, out, start);
  const high = (whole / FOUR) | 0;
  const at = writeShort(high, out, start);
  out.setInt32(at, WORDS[whole - high * FOUR], true);
  return at + 4;
}

/** Writes `scale` digits, and gives how many are left without the zeros at their end. */
function writeFraction(fraction: number, scale: number, out: DataView, at: number): number {
  if (scale <= 4) {
    const four = (fraction * POWERS[4 - scale]) | 0;
    out.setInt32(at, WORDS[four], true);
    return 4 - TRAILING[four];
  }
  const eight = (fraction * POWERS[8 - scale]) | 0;
  const high = (eight / FOUR) | 0;
  const low = eight - high * FOUR;
  out.setInt32(at, WORDS[high], true);
  out.setInt32(at + 4, WORDS[low], true);
  return low === 0 ? 4 - TRAILING[high] : 8 - TRAILING[low];
}

function writeText(text: string, out: DataView, at: number): number {
  for (let i = 0; i < text.length; i++) out.setUint8(at + i, text.charCodeAt(i));
  return at + text.length;
}

/** Writes a plain decimal at `start`, and gives its end. */
export function writeUnits(units: number, scale: number, fixed: boolean, out: DataView, start: number): number {
  const size = Math.abs(units);
  if (scale > 8 || size >= EIGHT * POWERS[scale])
    return writeText((fixed ? fixedText : unitsText)(units, scale), out, start);
  const whole = (size / POWERS[scale]) | 0;
  out.setUint8(start, MINUS);
  const at = writeWhole(whole, out, units < 0 ? start + 1 : start);
  if (scale === 0) return at;
  out.setUint8(at, POINT);
  const places = writeFraction(size - whole * POWERS[scale], scale, out, at + 1);
  // With no places there is no point either. A test for that would often be mispredicted.
  return fixed ? at + 1 + scale : at + places + ((places + 15) >> 4);
}
