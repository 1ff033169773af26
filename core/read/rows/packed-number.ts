import { entryText, type TextColumn } from '../../base/tables/column.ts';
import { fixedText } from '../../base/values/units.ts';

/**
 * Most numbers in a file are short and plain, and few repeat. Such a cell skips the dictionary: its digits, places and
 * sign become a negative code, from which the text as written can be rebuilt.
 */

const MOST_DIGITS = 2 ** 27 - 1;
const MOST_PLACES = 7;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

/** The code for text such as `-12.50`, or 0 if it is any other text. */
export function packNumber(bytes: Uint8Array, start: number, end: number): number {
  const negative = bytes[start] === MINUS ? 1 : 0;
  const first = start + negative;
  if (first >= end || end - first > 10) return 0;
  let digits = 0;
  let point = -1;
  for (let i = first; i < end; i++) {
    const digit = bytes[i] - ZERO;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (bytes[i] === POINT && point < 0) point = i;
    else return 0;
  }
  const places = point < 0 ? 0 : end - point - 1;
  const hasLeadingZero = bytes[first] === ZERO && first + 1 < end && point !== first + 1;
  if (digits > MOST_DIGITS || places > MOST_PLACES || point === first || point === end - 1 || hasLeadingZero) return 0;
  return ~((digits << 4) | (places << 1) | negative);
}

const scratch = new Uint8Array(16);

export function packText(text: string): number {
  if (text.length > scratch.length) return 0;
  for (let i = 0; i < text.length; i++) scratch[i] = Math.min(text.charCodeAt(i), 255);
  return packNumber(scratch, 0, text.length);
}

export const packedPlaces = (code: number): number => (~code >> 1) & 7;

/** The digits as a whole number, with their sign. */
export function packedUnits(code: number): number {
  // With no test of the sign, which a processor cannot foresee in a column of prices.
  const negative = ~code & 1;
  return ((~code >> 4) ^ -negative) + negative;
}

export const packedText = (code: number): string => (~code & 1 ? '-' : '') + fixedText(~code >> 4, packedPlaces(code));

/** A cell of a raw column, as written. */
export function rawText(column: TextColumn, row: number): string {
  const code = column.codes[row];
  return code < 0 ? packedText(code) : entryText(column, code);
}
