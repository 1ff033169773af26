import {
  asBuffer,
  BLANK,
  entryCount,
  integerText,
  type Column,
  type DecimalColumn,
  type IntegerColumn,
  type TextColumn,
} from '../../base/tables/column.ts';
import { grown } from '../../base/tables/arrays.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import { csvCell, FORMULA_MARKS } from '../../base/values/inert-cell.ts';
import { fixedText, unitsOf } from '../../base/values/units.ts';
import { NUMBER_BYTES, writeUnits } from './digits.ts';

/**
 * Cells are written for a batch of lines at a time. Each step is a short loop of its own, so that the waits for memory
 * overlap. The arrays are constants of the module, which the runtime reads about twice as fast as an object's.
 */

export const BATCH_LINES = 256;
/** For each line of the batch: its row, or -1; and where its text ends so far. */
export const batch = { rows: new Int32Array(BATCH_LINES), ends: new Int32Array(BATCH_LINES) };
const { rows, ends } = batch;
const entries = new Int32Array(BATCH_LINES);
const starts = new Int32Array(BATCH_LINES);
const lengths = new Int32Array(BATCH_LINES);
const touched = new Uint8Array(BATCH_LINES);
const values = new Float64Array(BATCH_LINES);

const COMMA = 44;
/** Text is copied in whole words, so this much past its end is read and spoilt. */
export const SPARE_BYTES = 4;
const CACHED_BYTES = 2 ** 19;

/** A column's cells, ready to write. */
export interface Cells {
  /** The most bytes that a cell and its comma may touch. */
  width: number;
  /** Adds a cell and a comma to each of the batch's first `count` lines. */
  write(count: number, out: DataView): void;
}

/** Copies the text of each line from its place in `starts` and `lengths`. */
function writeTexts(words: DataView, count: number, out: DataView): void {
  for (let n = 0; n < count; n++) {
    const start = starts[n];
    const length = lengths[n];
    const at = ends[n];
    for (let i = 0; i < length; i += 4) out.setInt32(at + i, words.getInt32(start + i, true), true);
    out.setUint8(at + length, COMMA);
    ends[n] = at + length + 1;
  }
}

function placeEntries(offsets: Uint32Array, count: number): void {
  for (let n = 0; n < count; n++) lengths[n] = offsets[entries[n] + 1] - (starts[n] = offsets[entries[n]]);
}

/** Reads each text's ends and middle, which fetches many from memory at once. */
function touchTexts(words: DataView, count: number): void {
  for (let n = 0; n < count; n++) {
    const start = starts[n];
    touched[n] = words.getUint8(start) ^ words.getUint8(start + (lengths[n] >> 1)) ^ words.getUint8(start + lengths[n]);
  }
}

function longestEntry(offsets: Uint32Array): number {
  let longest = 0;
  for (let code = 1; code < offsets.length; code++)
    if (offsets[code] - offsets[code - 1] > longest) longest = offsets[code] - offsets[code - 1];
  return longest;
}

/** `place` fills `starts` and `lengths` for the batch's rows. */
function entryCells({ bytes, offsets }: Pick<TextColumn, 'bytes' | 'offsets'>, place: (count: number) => void): Cells {
  const hasSpare = bytes.buffer.byteLength - bytes.byteOffset - bytes.length >= SPARE_BYTES;
  const { buffer, byteOffset } = hasSpare ? bytes : grown(bytes, bytes.length + SPARE_BYTES);
  const words = new DataView(buffer, byteOffset);
  const isLarge = bytes.length > CACHED_BYTES;
  return {
    width: longestEntry(offsets) + SPARE_BYTES,
    write(count, out) {
      place(count);
      if (isLarge) touchTexts(words, count);
      writeTexts(words, count, out);
    },
  };
}

function placeCodes({ codes, offsets }: TextColumn, count: number): void {
  for (let n = 0; n < count; n++) entries[n] = rows[n] < 0 ? 0 : codes[rows[n]];
  placeEntries(offsets, count);
}

const textCells = (text: TextColumn): Cells => entryCells(text, (count) => placeCodes(text, count));

/** Lines of CSV, one for each row, to stand as parts of longer lines. */
export const spelledCells = (bytes: Uint8Array, offsets: Uint32Array): Cells =>
  entryCells({ bytes, offsets }, (count) => {
    for (let n = 0; n < count; n++) lengths[n] = offsets[rows[n] + 1] - 1 - (starts[n] = offsets[rows[n]]);
  });

const STARTS_FORMULA = new Uint8Array(256);
for (const mark of FORMULA_MARKS) STARTS_FORMULA[mark.charCodeAt(0)] = 1;

function escaped(column: TextColumn): TextColumn {
  const { bytes, offsets } = column;
  let found = Number([...'",\r\n'].some((mark) => asBuffer(bytes).includes(mark)));
  for (let code = entryCount(column) - 1; code > 0; code--) found |= STARTS_FORMULA[bytes[offsets[code]]];
  return found ? mapEntries(column, csvCell) : column;
}

function pickIntegers(integers: Int32Array, least: number, codes: Int32Array, count: number): void {
  for (let n = 0; n < count; n++) entries[n] = rows[n] < 0 ? BLANK : integers[rows[n]];
  for (let n = 0; n < count; n++) entries[n] = entries[n] === BLANK ? 0 : codes[entries[n] - least];
}

/** Dates, hours and contracts, each distinct value spelled once. */
function integerCells({ kind, values: integers }: IntegerColumn): Cells {
  let least = -BLANK;
  let most = BLANK;
  for (let row = 0; row < integers.length; row++) {
    if (integers[row] < least && integers[row] !== BLANK) least = integers[row];
    if (integers[row] > most) most = integers[row];
  }
  const builder = new TextBuilder();
  const codes = new Int32Array(Math.max(0, most - least + 1));
  for (let row = 0; row < integers.length; row++) {
    const value = integers[row];
    if (value !== BLANK) codes[value - least] ||= builder.codeOf(integerText(kind, value));
  }
  const spelled = builder.finish();
  return entryCells(spelled, (count) => {
    pickIntegers(integers, least, codes, count);
    placeEntries(spelled.offsets, count);
  });
}

function writeNumbers({ units, scale }: DecimalColumn, fixed: boolean, count: number, out: DataView): void {
  for (let n = 0; n < count; n++) values[n] = rows[n] < 0 ? NaN : units[rows[n]];
  for (let n = 0; n < count; n++) {
    const end = Number.isNaN(values[n]) ? ends[n] : writeUnits(values[n], scale, fixed, out, ends[n]);
    out.setUint8(end, COMMA);
    ends[n] = end + 1;
  }
}

export function cellsOf(data: Column, fixed: boolean): Cells {
  if (data.kind === 'decimal')
    return { width: NUMBER_BYTES + data.scale, write: (count, out) => writeNumbers(data, fixed, count, out) };
  if (data.kind === 'text') return textCells(escaped(data));
  if (data.kind !== 'wide') return integerCells(data);
  return textCells(
    fixed ? mapEntries(data.text, (value) => fixedText(unitsOf(value, data.scale), data.scale)) : data.text,
  );
}
