import { gathered, joined } from './arrays.ts';
import { BLANK, entryCount, type Column, type IntegerColumn, type NumberColumn, type TextColumn } from './column.ts';
import { numbersFromTexts, numberTexts, rescaled } from './numbers.ts';

/** One text column after another. Codes of 0 or less are kept as they are. */
export function joinTexts(parts: readonly TextColumn[]): TextColumn {
  if (parts.length === 1) return parts[0];
  const codes = joined(parts.map((part) => part.codes));
  const offsets = new Uint32Array(parts.reduce((count, part) => count + entryCount(part) - 1, 2));
  let row = 0;
  let lastCode = 0;
  for (const part of parts) {
    for (const end = row + part.codes.length; row < end; row++) if (codes[row] > 0) codes[row] += lastCode;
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

const COPY_BATCH = 512;
type Indexes = Int32Array | Uint32Array;

function copyEntries(
  from: Uint8Array,
  starts: Indexes,
  ends: Indexes,
  codes: Indexes,
  to: Uint8Array,
  offsets: Uint32Array,
): void {
  // First bytes first: in so short a loop the processor waits for many cache misses at once.
  for (let i = 0; i < codes.length; i++) if (codes[i] !== 0) to[offsets[codes[i]]] = from[starts[i]];
  for (let i = 0; i < codes.length; i++) {
    for (let byte = starts[i] + 1, end = ends[i], at = offsets[codes[i]] + 1; byte < end; byte++) to[at++] = from[byte];
  }
}

/** A few rows must not keep a large dictionary alive, so they get one of their own, with an entry for each. */
function pickTexts(column: TextColumn, rows: Int32Array): TextColumn {
  const codes = gathered(column.codes, rows);
  if (rows.length >= entryCount(column)) return { ...column, codes };
  const starts = gathered(column.offsets, codes);
  const ends = gathered(column.offsets.subarray(1), codes);
  let size = 0;
  for (let i = 0; i < codes.length; i++) size += ends[i] - starts[i];
  if (size > column.bytes.length) return { ...column, codes };
  const bytes = new Uint8Array(size);
  const offsets = new Uint32Array(codes.length + 2);
  let count = 0;
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] === 0) continue;
    codes[i] = ++count;
    offsets[count + 1] = offsets[count] + ends[i] - starts[i];
  }
  for (let i = 0; i < codes.length; i += COPY_BATCH) {
    const batch = [starts, ends, codes].map((all) => all.subarray(i, i + COPY_BATCH));
    copyEntries(column.bytes, batch[0], batch[1], batch[2], bytes, offsets);
  }
  return { kind: 'text', codes, bytes, offsets: offsets.subarray(0, count + 2) };
}

/** The cells of the given rows, in that order; a blank for each negative row. */
export function pickRows<C extends Column>(column: C, rows: Int32Array): C;
export function pickRows(column: Column, rows: Int32Array): Column {
  if (column.kind === 'text') return pickTexts(column, rows);
  if (column.kind === 'wide') return { ...column, text: pickTexts(column.text, rows) };
  if (column.kind === 'decimal') return { ...column, units: gathered(column.units, rows, NaN) };
  return { kind: column.kind, values: gathered(column.values, rows, BLANK) };
}
