import { isSame, SHORT_BYTES, wordsOf, type TextBuilder } from '../../../base/tables/text-builder.ts';
import { packNumber } from '../../rows/packed-number.ts';
import { CR, LF } from '../text-blocks.ts';

/**
 * One stretch of delimited text at a time, split into cells. It stays in the processor's cache until they are stored.
 * The arrays are constants of the module, which the runtime reads about twice as fast as an object's.
 */

export const STRETCH_BYTES = 2 ** 15;
const QUOTE = 34;
const SPACE = 32;
const FIRST_NON_ASCII = 128;

const text = new Uint8Array(STRETCH_BYTES + 4);
const words = wordsOf(text);
const isStop = new Uint8Array(256);
/** The place of each separator, quote and line end. */
const stops = new Int32Array(STRETCH_BYTES + 5);
/** The start and end of each cell, row after row. */
const bounds = new Int32Array(2 * STRETCH_BYTES + 2);
const codes = new Int32Array(STRETCH_BYTES);
/** The first stop that is not yet passed, and the number of cells of the line last split. */
const cursor = { stop: 0, cellCount: 0 };

/** It has no branch on the text, so none to mispredict. */
function findStops(length: number): void {
  let count = 0;
  for (let at = 0; at < length; at += 4) {
    const word = words.getInt32(at, true);
    stops[count] = at;
    count = (count + isStop[word & 255]) | 0;
    stops[count] = at + 1;
    count = (count + isStop[(word >> 8) & 255]) | 0;
    stops[count] = at + 2;
    count = (count + isStop[(word >> 16) & 255]) | 0;
    stops[count] = at + 3;
    count = (count + isStop[word >>> 24]) | 0;
  }
}

/** Starts a stretch with as many whole lines from `start` as fit, and gives their length. */
export function startStretch(block: Buffer, start: number, separator: number): number {
  let end = Math.min(start + STRETCH_BYTES, block.length);
  while (end > start && block[end - 1] !== LF && (block[end - 1] !== CR || block[end] === LF)) end--;
  block.copy(text, 0, start, end);
  text.fill(0, end - start, end - start + 4);
  isStop.fill(0);
  for (const byte of [separator, QUOTE, CR, LF]) isStop[byte] = 1;
  findStops(end - start);
  cursor.stop = 0;
  return end - start;
}

/** Goes to a line that starts at `start`. */
export function seekLine(start: number): void {
  while (cursor.stop > 0 && stops[cursor.stop - 1] >= start) cursor.stop--;
  while (stops[cursor.stop] < start) cursor.stop++;
}

export const lastCellCount = (): number => cursor.cellCount;

/** Splits the line at `start` into `width` cells, from the cell `first`. Gives the place after the line, or -1. */
export function splitLine(start: number, first: number, width: number, separator: number): number {
  const last = first + width - 1;
  let stop = cursor.stop;
  let from = start;
  for (let cell = first; ; cell++) {
    let at = stops[stop++];
    let to = at;
    let byte = text[at];
    if (byte === QUOTE) {
      if (at !== from++) return -1;
      do to = stops[stop++];
      while (text[to] === separator);
      if (text[to] !== QUOTE || (at = stops[stop++]) !== to + 1) return -1;
      byte = text[at];
    }
    if (cell <= last) {
      bounds[2 * cell] = from;
      bounds[2 * cell + 1] = to;
    } else if (to > from) return -1;
    from = at + 1;
    if (byte === separator) continue;
    if (byte === QUOTE || cell < last) return -1;
    const isPair = byte === CR && text[from] === LF;
    cursor.cellCount = cell - first + 1;
    cursor.stop = isPair ? stop + 1 : stop;
    return isPair ? from + 1 : from;
  }
}

export function startsVisibly(cell: number): boolean {
  const from = bounds[2 * cell];
  return from < bounds[2 * cell + 1] && text[from] > SPACE && text[from] < FIRST_NON_ASCII;
}

/** `longest` is by the cell's first byte. */
export function isLongerThan(cell: number, longest: Int32Array): boolean {
  const from = bounds[2 * cell];
  return bounds[2 * cell + 1] - from > longest[text[from]];
}

export function storeNumbers(builder: TextBuilder, first: number, width: number, rows: number): void {
  for (let row = 0, cell = first; row < rows; row++, cell += width) {
    const from = bounds[2 * cell];
    const to = bounds[2 * cell + 1];
    codes[row] = from === to ? 0 : packNumber(text, from, to) || builder.codeOfBytes(words, from, to);
  }
  builder.addCodes(codes, rows);
}

/** In a sorted file, a long cell such as a time stamp is often that of the row above, which saves hashing it. */
export function storeTexts(builder: TextBuilder, first: number, width: number, rows: number): void {
  let above = 0;
  let aboveLength = -1;
  for (let row = 0, cell = first; row < rows; row++, cell += width) {
    const from = bounds[2 * cell];
    const length = bounds[2 * cell + 1] - from;
    codes[row] =
      length > SHORT_BYTES && length === aboveLength && isSame(words, from, words, above, length)
        ? codes[row - 1]
        : builder.codeOfBytes(words, from, from + length);
    above = from;
    aboveLength = length;
  }
  builder.addCodes(codes, rows);
}
