/** Splits a stretch of delimited text into cells. Every place is an address in this module's memory. */

export const STRETCH_BYTES = 1 << 15;
/** Text is read many bytes at a time, so this much on each side of it is read too, and ignored. */
export const MARGIN = 64;
const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;

export const text = memory.data(STRETCH_BYTES + 2 * MARGIN, 16) + MARGIN;
/** The start and end of each cell, row after row. */
export const bounds = memory.data(8 * (STRETCH_BYTES + 1), 8);
/** The cells that must start with visible ASCII for a row to be plainly data. The list ends with -1. */
export const guards = memory.data(4 * STRETCH_BYTES, 4);
/** The cells that may show a row to be no header. The list ends with -1. */
export const witnesses = memory.data(4 * STRETCH_BYTES, 4);
/** By its first byte, how long a cell may be and yet be a column's name. */
export const longestName = memory.data(4 * 256, 4);

/** Of the rows last split: the place after them, and how many cells each has. */
export let end: usize = 0;
export let cellCount = 0;

/** The place of each separator, quote and line end. */
const stops = memory.data(4 * (STRETCH_BYTES + 2 * MARGIN), 4);
let nextStop: usize = stops;
let textEnd: usize = text;
let separator = 0;
let lineCellCount = 0;

function stopBits(at: usize, separators: v128): u64 {
  const bytes = v128.load(at);
  const marks = v128.or(i8x16.eq(bytes, separators), i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)));
  const lineEnds = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>LF)), i8x16.eq(bytes, i8x16.splat(<i8>CR)));
  return <u64>i8x16.bitmask(v128.or(marks, lineEnds));
}

/** Starts on the `length` bytes of whole lines that have been put in `text`. */
export function findStops(length: i32, separatorByte: i32): void {
  const separators = i8x16.splat(<i8>separatorByte);
  const limit = text + length;
  memory.fill(limit, 0, MARGIN);
  let to = stops;
  for (let at = text; at < limit; at += 64) {
    let bits = stopBits(at, separators) | (stopBits(at + 16, separators) << 16);
    bits |= (stopBits(at + 32, separators) << 32) | (stopBits(at + 48, separators) << 48);
    const after = to + 4 * <usize>popcnt(bits);
    // Four at a time, whether or not there are so many: the loop's end is then easier to foresee.
    for (; to < after; to += 16) {
      store<usize>(to, at + <usize>ctz(bits), 0);
      store<usize>(to, at + <usize>ctz((bits &= bits - 1)), 4);
      store<usize>(to, at + <usize>ctz((bits &= bits - 1)), 8);
      store<usize>(to, at + <usize>ctz((bits &= bits - 1)), 12);
      bits &= bits - 1;
    }
    to = after;
  }
  separator = separatorByte;
  textEnd = limit;
  nextStop = stops;
}

/** Goes to the line that starts at `start`. */
export function seekLine(start: usize): void {
  while (nextStop > stops && load<usize>(nextStop - 4) >= start) nextStop -= 4;
  while (load<usize>(nextStop) < start) nextStop += 4;
}

function byteAt(at: usize): i32 {
  return load<u8>(at);
}

/** Splits the line at `start` into the `width` cells at `row`. Gives the place after the line, or 0 if it is not plain. */
function splitLine(start: usize, row: usize, width: i32): usize {
  const between = separator;
  let stop = nextStop;
  let from = start;
  for (let cell = 0; ; cell++, stop += 4) {
    let at = load<usize>(stop);
    let to = at;
    let byte = byteAt(at);
    if (byte === QUOTE) {
      if (at !== from++) return 0;
      do to = load<usize>((stop += 4));
      while (byteAt(to) === between);
      if (byteAt(to) !== QUOTE || (at = load<usize>((stop += 4))) !== to + 1) return 0;
      byte = byteAt(at);
    }
    if (cell < width) {
      store<usize>(row + 8 * cell, from);
      store<usize>(row + 8 * cell, to, 4);
    } else if (to > from) return 0;
    from = at + 1;
    if (byte === between) continue;
    if (byte === QUOTE || cell + 1 < width) return 0;
    const isPair = byte === CR && byteAt(from) === LF;
    lineCellCount = cell + 1;
    nextStop = stop + (isPair ? 8 : 4);
    return from + <usize>isPair;
  }
}

function isData(row: usize): bool {
  for (let guard = guards; load<i32>(guard) >= 0; guard += 4) {
    const cell = row + 8 * load<i32>(guard);
    if (load<usize>(cell) === load<usize>(cell, 4) || load<i8>(load<usize>(cell)) <= <i8>SPACE) return false;
  }
  for (let witness = witnesses; load<i32>(witness) >= 0; witness += 4) {
    const cell = row + 8 * load<i32>(witness);
    if (load<i32>(cell, 4) - load<i32>(cell) > load<i32>(longestName + 4 * byteAt(load<usize>(cell)))) return true;
  }
  return false;
}

/** Splits the plain data rows from `start` that have equally many cells, and counts them. */
export function splitRows(start: usize, width: i32): i32 {
  let rows = 0;
  let at = start;
  for (let row = bounds; at < textEnd; rows++, row += 8 * width) {
    const next = inline.always(splitLine(at, row, width));
    if (next === 0 || !isData(row) || (rows > 0 && lineCellCount !== cellCount)) break;
    cellCount = lineCellCount;
    at = next;
  }
  end = at;
  return rows;
}
