import { gathered } from '../../base/tables/arrays.ts';
import {
  BLANK,
  entryCount,
  rowCountOf,
  type Column,
  type DecimalColumn,
  type IntegerColumn,
  type TextColumn,
  type WideColumn,
} from '../../base/tables/column.ts';
import { entryReader } from '../../base/tables/entries.ts';
import { MAX_UNITS, placesOf } from '../../base/values/units.ts';

/**
 * A 64-bit hash for each row, of its values and not of how they are stored. Break ids are made of these and stand in
 * workspaces and in letters, so the arithmetic here can never change.
 */
export interface Hashes {
  high: Int32Array;
  low: Int32Array;
}

export const noHashes = (count: number): Hashes => ({ high: new Int32Array(count), low: new Int32Array(count) });

/** Fresh memory that is read before it is written costs twice. */
const zeroed = (count: number): Hashes => ({ high: new Int32Array(count).fill(0), low: new Int32Array(count).fill(0) });

export const hashesAt = ({ high, low }: Hashes, rows: Int32Array): Hashes => ({
  high: gathered(high, rows),
  low: gathered(low, rows),
});

function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Mixes two words into a row's hash. */
export function absorb({ high, low }: Hashes, row: number, first: number, second: number): void {
  const upper = scramble(((high[row] ^ first) + 0x9e3779b9) | 0);
  const lower = scramble(((low[row] ^ second) + upper) | 0);
  high[row] = upper + Math.imul(lower, 0x27d4eb2f);
  low[row] = lower;
}

function absorbBytes(into: Hashes, row: number, bytes: Uint8Array, start: number, end: number): void {
  let first = 0x811c9dc5 | 0;
  let second = end - start;
  for (let i = start; i < end; i++) {
    first = Math.imul(first ^ bytes[i], 0x01000193);
    second = Math.imul((second << 5) | (second >>> 27), 0x5bd1e995) ^ first;
  }
  absorb(into, row, first, second);
}

export function absorbText(into: Hashes, row: number, text: string): void {
  const bytes = new TextEncoder().encode(text);
  absorbBytes(into, row, bytes, 0, bytes.length);
}

/** `10` and `10.00` are one value, so trailing zeros go first. */
function absorbDecimal(into: Hashes, row: number, units: number, scale: number): void {
  for (; scale > 0 && units % 10 === 0; scale--) units /= 10;
  absorb(into, row, (Math.floor(units * 2 ** -32) * 64 + scale) | 0, units | 0);
}

/** A hash for each entry of the dictionary. */
export function textHashes(column: TextColumn): Hashes {
  const entries = noHashes(entryCount(column));
  const { bytes, offsets } = column;
  for (let code = 1; code < offsets.length - 1; code++)
    absorbBytes(entries, code, bytes, offsets[code], offsets[code + 1]);
  return entries;
}

function wideHashes({ text }: WideColumn): Hashes {
  const entries = noHashes(entryCount(text));
  const textOf = entryReader(text);
  for (let code = 1; code < entries.low.length; code++) {
    const units = Number(textOf(code).replace('.', ''));
    if (Math.abs(units) <= MAX_UNITS) absorbDecimal(entries, code, units, placesOf(textOf(code)));
    else absorbText(entries, code, textOf(code));
  }
  return entries;
}

function absorbDecimals({ units, scale }: DecimalColumn, hashes: Hashes): void {
  for (let row = 0; row < units.length; row++)
    if (!Number.isNaN(units[row])) absorbDecimal(hashes, row, units[row], scale);
}

function absorbIntegers({ values }: IntegerColumn, hashes: Hashes): void {
  for (let row = 0; row < values.length; row++) if (values[row] !== BLANK) absorb(hashes, row, 0, values[row]);
}

/** `hashes` are all zero. */
function hashNumbers(column: DecimalColumn | IntegerColumn, hashes: Hashes): Hashes {
  if (column.kind === 'decimal') absorbDecimals(column, hashes);
  else absorbIntegers(column, hashes);
  return hashes;
}

/** A blank hashes to zero, in a column of any kind. */
export function hashColumn(column: Column): Hashes {
  if (column.kind === 'text') return hashesAt(textHashes(column), column.codes);
  if (column.kind === 'wide') return hashesAt(wideHashes(column), column.text.codes);
  return hashNumbers(column, noHashes(rowCountOf(column)));
}

/** Mixes one hash into each row's: the row's own, or the one that its code picks. */
function absorbAll(into: Hashes, { high, low }: Hashes, codes?: Int32Array): Hashes {
  for (let row = 0; row < into.low.length; row++) {
    const at = codes ? codes[row] : row;
    absorb(into, row, high[at], low[at]);
  }
  return into;
}

/** One hash for each row, of several in order. */
export const combined = (count: number, parts: readonly Hashes[]): Hashes =>
  parts.reduce((into, part) => absorbAll(into, part), zeroed(count));

/** Fresh memory costs more than hashing does, so numbers are hashed a few at a time. */
const ROWS_AT_ONCE = 2 ** 13;

function absorbColumn(into: Hashes, column: Column): Hashes {
  if (column.kind === 'text') return absorbAll(into, textHashes(column), column.codes);
  if (column.kind === 'wide') return absorbAll(into, wideHashes(column), column.text.codes);
  const own = noHashes(Math.min(into.low.length, ROWS_AT_ONCE));
  for (let start = 0; start < into.low.length; start += ROWS_AT_ONCE) {
    const end = start + ROWS_AT_ONCE;
    const cells =
      column.kind === 'decimal'
        ? { ...column, units: column.units.subarray(start, end) }
        : { ...column, values: column.values.subarray(start, end) };
    own.high.fill(0);
    own.low.fill(0);
    absorbAll({ high: into.high.subarray(start, end), low: into.low.subarray(start, end) }, hashNumbers(cells, own));
  }
  return into;
}

/** One hash for each row, of several columns in order, going on from `hashes`. */
export const hashRows = (count: number, columns: readonly Column[], hashes = zeroed(count)): Hashes =>
  columns.reduce(absorbColumn, hashes);

const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');

export const idText = ({ high, low }: Hashes, row: number): string => hex(high[row]) + hex(low[row]);

export const idsFromText = (ids: readonly string[]): Hashes => ({
  high: Int32Array.from(ids, (id) => Number.parseInt(id.slice(0, 8), 16)),
  low: Int32Array.from(ids, (id) => Number.parseInt(id.slice(8), 16)),
});

/** The ids as a column, without a string for each. */
export function idColumn({ high, low }: Hashes): TextColumn {
  const digits = new TextEncoder().encode('0123456789abcdef');
  const bytes = new Uint8Array(low.length * 16);
  const [codes, offsets] = [new Int32Array(low.length), new Uint32Array(low.length + 2)];
  for (let row = 0; row < low.length; row++) {
    for (let digit = 0; digit < 8; digit++) {
      bytes[row * 16 + digit] = digits[(high[row] >>> (28 - 4 * digit)) & 15];
      bytes[row * 16 + 8 + digit] = digits[(low[row] >>> (28 - 4 * digit)) & 15];
    }
    codes[row] = row + 1;
    offsets[row + 2] = (row + 1) * 16;
  }
  return { kind: 'text', codes, bytes, offsets };
}
