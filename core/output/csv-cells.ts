import { BLANK, entryCount, integerText, type IntegerColumn, type TextColumn } from '../tables/column.ts';
import { mapEntries } from '../tables/entries.ts';
import { TextBuilder } from '../tables/text-builder.ts';
import { fixedText, POWERS_OF_TEN, unitsOf } from '../values/units.ts';
import type { SheetColumn } from './sheet.ts';

/** Text as a CSV cell. What a spreadsheet would run gets an apostrophe; a negative number stays a number. */
export function csvCell(text: string): string {
  const inert = /^[=+\-@\t\r]/.test(text) && !/^-(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const byteSet = (characters: string): Uint8Array => {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
};
const NEEDS_QUOTES = byteSet('",\r\n');
const STARTS_FORMULA = byteSet('=+-@\t');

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

const WORD = 4;
const LONGEST_UNITS = 19;
const [MINUS, POINT, ZERO] = [45, 46, 48];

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

function writeUnits(units: number, scale: number, fixed: boolean, out: DataView, start: number): number {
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

/**
 * One column's cells for a block of lines. Lines come in canonical order and rows lie in file order, so fetching a
 * column at a time lets the processor overlap the cache misses that fetching a line at a time would wait for.
 */
export class CellBlock {
  readonly #fixed: boolean;
  readonly #scale: number = 0;
  readonly #units: Float64Array | undefined;
  readonly #codes: Int32Array = new Int32Array(0);
  readonly #offsets: Uint32Array = new Uint32Array(0);
  /** The dictionary with a word of padding, so that it can be copied a word at a time. */
  readonly #bytes: DataView = new DataView(new ArrayBuffer(0));
  readonly #gatheredUnits: Float64Array;
  readonly #starts: Uint32Array;
  readonly #ends: Uint32Array;
  readonly #firstWords: Int32Array;

  constructor({ data, fixed = false }: SheetColumn, capacity: number) {
    this.#fixed = fixed;
    this.#gatheredUnits = new Float64Array(capacity);
    this.#starts = new Uint32Array(capacity);
    this.#ends = new Uint32Array(capacity);
    this.#firstWords = new Int32Array(capacity);
    if (data.kind === 'decimal') {
      this.#units = data.units;
      this.#scale = data.scale;
      return;
    }
    let text: TextColumn;
    if (data.kind === 'text') text = escaped(data);
    else if (data.kind === 'wide') {
      text = fixed ? mapEntries(data.text, (value) => fixedText(unitsOf(value, data.scale), data.scale)) : data.text;
    } else text = spelled(data);
    this.#codes = text.codes;
    this.#offsets = text.offsets;
    const padded = new Uint8Array(text.bytes.length + WORD);
    padded.set(text.bytes);
    this.#bytes = new DataView(padded.buffer);
  }

  /** Fetches the cells of these rows, and gives the most bytes that writing them can take. */
  gather(rows: Int32Array): number {
    const units = this.#units;
    if (units) {
      for (let i = 0; i < rows.length; i++) this.#gatheredUnits[i] = rows[i] < 0 ? NaN : units[rows[i]];
      return rows.length * (LONGEST_UNITS + this.#scale);
    }
    const [codes, offsets, starts, ends] = [this.#codes, this.#offsets, this.#starts, this.#ends];
    for (let i = 0; i < rows.length; i++) starts[i] = rows[i] < 0 ? 0 : codes[rows[i]];
    let room = WORD;
    for (let i = 0; i < rows.length; i++) room += (ends[i] = offsets[starts[i] + 1]) - (starts[i] = offsets[starts[i]]);
    for (let i = 0; i < rows.length; i++) this.#firstWords[i] = this.#bytes.getInt32(starts[i], true);
    return room;
  }

  /** Writes a fetched cell, and gives the place after it. */
  write(index: number, out: DataView, at: number): number {
    if (this.#units) {
      const units = this.#gatheredUnits[index];
      return Number.isNaN(units) ? at : writeUnits(units, this.#scale, this.#fixed, out, at);
    }
    const start = this.#starts[index];
    const length = this.#ends[index] - start;
    out.setInt32(at, this.#firstWords[index], true);
    for (let i = WORD; i < length; i += WORD) out.setInt32(at + i, this.#bytes.getInt32(start + i, true), true);
    return at + length;
  }
}
