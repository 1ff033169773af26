import { boundsOf, isAllSame, joined, sequence } from './arrays.ts';
import {
  BLANK,
  blankTexts,
  entryCount,
  rowCountOf,
  type Column,
  type IntegerColumn,
  type NumberColumn,
  type TextColumn,
} from './column.ts';
import { numbersFromTexts, numberTexts, rescaled } from './numbers.ts';
import { fetched, type Picks } from './route.ts';
import { copyBytes, wordsOf } from './text-builder.ts';

const isAllBlankText = (column: TextColumn): boolean =>
  entryCount(column) === 1 && !column.codes[0] && isAllSame(column.codes);

function shiftCodes(codes: Int32Array, by: number): Int32Array {
  for (let row = 0; row < codes.length; row++) codes[row] += by & (-codes[row] >> 31);
  return codes;
}

/** One text column after another. Codes of 0 or less are kept as they are. */
export function joinTexts(parts: readonly TextColumn[]): TextColumn {
  if (parts.length === 1) return parts[0];
  if (parts.every(isAllBlankText)) return blankTexts(parts.reduce((rows, { codes }) => rows + codes.length, 0));
  const codes = joined(parts.map((part) => part.codes));
  const offsets = new Uint32Array(parts.reduce((count, part) => count + entryCount(part) - 1, 2));
  let row = 0;
  let lastCode = 0;
  for (const part of parts) {
    const own = codes.subarray(row, (row += part.codes.length));
    if (lastCode > 0 && entryCount(part) > 1) shiftCodes(own, lastCode);
    const start = offsets[lastCode + 1];
    for (let code = 1; code < entryCount(part); code++) offsets[lastCode + code + 1] = start + part.offsets[code + 1];
    lastCode += entryCount(part) - 1;
  }
  return { kind: 'text', codes, bytes: joined(parts.map((part) => part.bytes)), offsets };
}

function joinNumbers(parts: readonly NumberColumn[]): NumberColumn {
  const scale = Math.max(...parts.map((part) => part.scale));
  const scaled = parts.map((part) => rescaled(part, scale));
  if (!scaled.every((part) => part !== undefined)) return numbersFromTexts(joinTexts(parts.map(numberTexts)));
  return { kind: 'decimal', scale, units: joined(scaled.map((part) => part.units)) };
}

/** One column after another. They hold the same type of field. */
export function joinColumns(parts: readonly Column[]): Column {
  const [first] = parts;
  if (parts.length === 1) return first;
  if (first.kind === 'text') return joinTexts(parts as TextColumn[]);
  if (first.kind === 'decimal' || first.kind === 'wide') return joinNumbers(parts as NumberColumn[]);
  return { kind: first.kind, values: joined((parts as IntegerColumn[]).map((part) => part.values)) };
}

const COPY_BATCH = 256;
const touched = new Uint8Array(COPY_BATCH);

/** Notes where each row's entry starts, and its length two places on in `lengths`. */
function placeEntries(offsets: Uint32Array, codes: Int32Array, starts: Uint32Array, lengths: Uint32Array): void {
  for (let i = 0; i < codes.length; i++) lengths[i + 2] = offsets[codes[i] + 1] - (starts[i] = offsets[codes[i]]);
}

/** Gives each row that is not blank an entry of its own, turning those lengths into offsets. Gives their whole size. */
function renumberEntries(codes: Int32Array, starts: Uint32Array, offsets: Uint32Array): [count: number, size: number] {
  let count = 0;
  let size = 0;
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] === 0) continue;
    starts[count] = starts[i];
    offsets[count + 2] = size += offsets[i + 2];
    codes[i] = ++count;
  }
  return [count, size];
}

/** Reads the first bytes of some entries. In so short a loop the processor waits for many cache misses at once. */
function touchEntries(bytes: Uint8Array, starts: Uint32Array, first: number, end: number): void {
  for (let i = first; i < end; i++) touched[i - first] = bytes[starts[i]];
}

function copyEntries(
  from: DataView,
  starts: Uint32Array,
  offsets: Uint32Array,
  to: DataView,
  first: number,
  end: number,
): void {
  for (let i = first; i < end; i++) copyBytes(from, starts[i], offsets[i + 2] - offsets[i + 1], to, offsets[i + 1]);
}

/** A few rows must not keep a large dictionary alive, so they get one of their own, with an entry for each. */
function pickTexts(column: TextColumn, rows: Picks): TextColumn {
  if (entryCount(column) === 1) return blankTexts(rows.length);
  const codes = fetched(column.codes, rows);
  if (rows.length >= entryCount(column)) return { ...column, codes };
  const starts = new Uint32Array(codes.length);
  const offsets = new Uint32Array(codes.length + 2);
  placeEntries(column.offsets, codes, starts, offsets);
  const [count, size] = renumberEntries(codes, starts, offsets);
  if (size > column.bytes.length) return { ...column, codes: fetched(column.codes, rows, 0, codes) };
  const bytes = new Uint8Array(size);
  const [from, to] = [wordsOf(column.bytes), wordsOf(bytes)];
  for (let first = 0; first < count; first += COPY_BATCH) {
    touchEntries(column.bytes, starts, first, Math.min(count, first + COPY_BATCH));
    copyEntries(from, starts, offsets, to, first, Math.min(count, first + COPY_BATCH));
  }
  return { kind: 'text', codes, bytes, offsets: offsets.subarray(0, count + 2) };
}

/** The cells of the given rows, in that order; a blank for each negative row. */
export function pickRows<C extends Column>(column: C, rows: Picks): C;
export function pickRows(column: Column, rows: Picks): Column {
  if (column.kind === 'text') return pickTexts(column, rows);
  if (column.kind === 'wide') return { ...column, text: pickTexts(column.text, rows) };
  if (column.kind === 'decimal') return { ...column, units: fetched(column.units, rows, NaN) };
  return { kind: column.kind, values: fetched(column.values, rows, BLANK) };
}

/** The offsets of entries `first` to `last`, as those of a dictionary of their own. */
function offsetsBetween(offsets: Uint32Array, first: number, last: number): Uint32Array {
  const own = new Uint32Array(last - first + 3);
  for (let code = first; code <= last; code++) own[code - first + 2] = offsets[code + 1] - offsets[first];
  return own;
}

function sliceTexts(column: TextColumn, start: number, end: number): TextColumn {
  const { bytes, offsets } = column;
  const codes = column.codes.subarray(start, end);
  const [first, last] = boundsOf(codes, 0);
  if (last <= 0) return blankTexts(codes.length);
  if (last - first >= codes.length) return pickTexts({ ...column, codes }, sequence(codes.length));
  return {
    kind: 'text',
    codes: first === 1 ? codes : shiftCodes(codes.slice(), 1 - first),
    bytes: bytes.subarray(offsets[first], offsets[last + 1]),
    offsets: first === 1 ? offsets.subarray(0, last + 2) : offsetsBetween(offsets, first, last),
  };
}

/** The cells of the rows `[start, end)`. Text keeps only their own stretch of its dictionary. */
export function sliceRows<C extends Column>(column: C, start: number, end: number): C;
export function sliceRows(column: Column, start: number, end: number): Column {
  if (end - start === rowCountOf(column)) return column;
  if (column.kind === 'text') return sliceTexts(column, start, end);
  if (column.kind === 'wide') return { ...column, text: sliceTexts(column.text, start, end) };
  if (column.kind === 'decimal') return { ...column, units: column.units.subarray(start, end) };
  return { ...column, values: column.values.subarray(start, end) };
}
