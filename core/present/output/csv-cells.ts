import {
  BLANK,
  entryCount,
  integerText,
  type Column,
  type DecimalColumn,
  type IntegerColumn,
  type TextColumn,
} from '../../base/tables/column.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { copyBytes, TextBuilder, wordsOf } from '../../base/tables/text-builder.ts';
import { fixedText, POWERS_OF_TEN, unitsOf } from '../../base/values/units.ts';
import { csvCell, FORMULA_MARKS } from '../../base/values/inert-cell.ts';

const byteSet = (characters: string): Uint8Array => {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
};
const NEEDS_QUOTES = byteSet('",\r\n');
const STARTS_FORMULA = byteSet(FORMULA_MARKS);

function escaped(column: TextColumn): TextColumn {
  const { bytes, offsets } = column;
  let found = 0;
  for (let i = 0; i < bytes.length; i++) found |= NEEDS_QUOTES[bytes[i]];
  for (let code = 1; code < entryCount(column); code++) found |= STARTS_FORMULA[bytes[offsets[code]]];
  return found ? mapEntries(column, csvCell) : column;
}

/** Dates, hours and contracts as text, each distinct value spelled once. */
function spelled({ kind, values }: IntegerColumn): TextColumn {
  let least = -BLANK;
  let most = BLANK;
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least && values[row] !== BLANK) least = values[row];
    if (values[row] > most) most = values[row];
  }
  const builder = new TextBuilder();
  const known = new Int32Array(Math.max(0, most - least + 1));
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== BLANK) codes[row] = known[value - least] ||= builder.codeOf(integerText(kind, value));
  }
  return { ...builder.finish(), codes };
}

const LONGEST_UNITS = 19;
const [COMMA, MINUS, POINT, ZERO] = [44, 45, 46, 48];

function writeDigits(value: number, count: number, out: DataView, at: number): void {
  let rest = value;
  let i = at + count - 1;
  for (; rest > 0x7fffffff; i--, rest = Math.floor(rest / 10)) out.setUint8(i, ZERO + (rest % 10));
  for (let small = rest | 0; i >= at; i--) {
    const next = (small / 10) | 0;
    out.setUint8(i, ZERO + small - next * 10);
    small = next;
  }
}

/** Writes a plain decimal at `start`, and gives its end. */
export function writeUnits(units: number, scale: number, fixed: boolean, out: DataView, start: number): number {
  let at = start;
  if (units < 0) out.setUint8(at++, MINUS);
  const size = Math.abs(units);
  const one = POWERS_OF_TEN[Math.min(scale, 16)];
  const whole = Math.floor(size / one);
  let length = 1;
  while (whole >= POWERS_OF_TEN[length]) length++;
  writeDigits(whole, length, out, at);
  at += length;
  const fraction = size - whole * one;
  if (fixed ? scale === 0 : fraction === 0) return at;
  out.setUint8(at++, POINT);
  writeDigits(fraction, scale, out, at);
  at += scale;
  if (!fixed) while (out.getUint8(at - 1) === ZERO) at--;
  return at;
}

/** A column's cells, ready to write. */
export interface Cells {
  /** The most bytes of a cell, with its comma. */
  width: number;
  /** Adds the cell of line `first + n` and a comma at `ends[n]`, and moves that on. */
  write(first: number, ends: Int32Array, out: DataView): void;
}

function writeNumbers(
  { units, scale }: DecimalColumn,
  fixed: boolean,
  first: number,
  ends: Int32Array,
  out: DataView,
): void {
  for (let n = 0; n < ends.length; n++) {
    const value = units[first + n];
    const end = Number.isNaN(value) ? ends[n] : writeUnits(value, scale, fixed, out, ends[n]);
    out.setUint8(end, COMMA);
    ends[n] = end + 1;
  }
}

function writeTexts(
  { codes, offsets }: TextColumn,
  words: DataView,
  first: number,
  ends: Int32Array,
  out: DataView,
): void {
  for (let n = 0; n < ends.length; n++) {
    const code = codes[first + n];
    const start = offsets[code] | 0;
    const length = (offsets[code + 1] - start) | 0;
    const at = ends[n];
    copyBytes(words, start, length, out, at);
    out.setUint8(at + length, COMMA);
    ends[n] = at + length + 1;
  }
}

function textCells(text: TextColumn): Cells {
  const { bytes, offsets } = text;
  let longest = 0;
  for (let code = 1; code < entryCount(text); code++) longest = Math.max(longest, offsets[code + 1] - offsets[code]);
  const words = wordsOf(bytes);
  return { width: longest + 1, write: (first, ends, out) => writeTexts(text, words, first, ends, out) };
}

export function cellsOf(data: Column, fixed: boolean): Cells {
  if (data.kind === 'decimal') {
    return {
      width: LONGEST_UNITS + data.scale,
      write: (first, ends, out) => writeNumbers(data, fixed, first, ends, out),
    };
  }
  if (data.kind === 'text') return textCells(escaped(data));
  if (data.kind !== 'wide') return textCells(spelled(data));
  return textCells(
    fixed ? mapEntries(data.text, (value) => fixedText(unitsOf(value, data.scale), data.scale)) : data.text,
  );
}
