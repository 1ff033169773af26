import { writeUnits } from './digits';

/** Writes lines of CSV from columns that `core/present/output/speller.ts` has put in this module's memory. */

/** A column is described by four words: its kind, its values, and then its offsets and bytes, or its scale. */
const COLUMN_BYTES = 16;
/** Entries of a dictionary, already fit for CSV. */
export const TEXT = 0;
/** The same, but each entry is a line of its own with a line end, and they are too many for the cache. */
export const LINE = 1;
export const NUMBER = 2;
export const FIXED_NUMBER = 3;

const COMMA: u8 = 44;
const LF: u8 = 10;
const LINES_AT_ONCE = 64;

/** Where the memory that the caller may use starts. */
export const freeFrom = __heap_base;
/** The place after the lines last written. */
export let end: usize = 0;
/** Exported only so that the compiler keeps the reads of `fetchLines`. */
export let fetched = 0;

function offsetAt(column: usize, line: i32): usize {
  return load<usize>(column, 8) + 4 * load<i32>(load<usize>(column, 4) + 4 * line);
}

/** Brings entries into the cache. In loops this short, the processor waits for many at once. */
function fetchLines(column: usize, first: i32, last: i32): void {
  const bytes = load<usize>(column, 12);
  let sum = 0;
  for (let line = first; line < last; line++) sum += load<i32>(inline.always(offsetAt(column, line)));
  for (let line = first; line < last; line++) {
    const offset = inline.always(offsetAt(column, line));
    sum += load<u8>(bytes + load<usize>(offset)) + load<u8>(bytes + load<usize>(offset, 4));
  }
  fetched = sum;
}

function writeCell(column: usize, line: i32, at: usize): usize {
  const kind = load<i32>(column);
  if (kind >= NUMBER) {
    const units = load<f64>(load<usize>(column, 4) + 8 * line);
    return isNaN(units) ? at : inline.always(writeUnits(units, load<i32>(column, 8), kind === FIXED_NUMBER, at));
  }
  const offset = inline.always(offsetAt(column, line));
  const from = load<usize>(column, 12) + load<usize>(offset);
  const length = load<usize>(offset, 4) - load<usize>(offset);
  v128.store(at, v128.load(from));
  for (let done: usize = 16; done < length; done += 32) {
    v128.store(at + done, v128.load(from + done));
    v128.store(at + done, v128.load(from + done, 16), 16);
  }
  return at + length - <usize>(kind === LINE);
}

/**
 * Writes the lines from `first` up to `last` at `out`, until they pass `room` bytes, and gives the line that comes next.
 * `lineEnds` gets the place after each, as if `out` were at `base`.
 */
export function spell(
  columns: usize,
  columnCount: i32,
  first: i32,
  last: i32,
  out: usize,
  room: usize,
  lineEnds: usize,
  base: usize,
): i32 {
  const columnsEnd = columns + COLUMN_BYTES * columnCount;
  let at = out;
  let line = first;
  for (; line < last && at - out < room; line++) {
    for (let column = columns; line % LINES_AT_ONCE === 0 && column < columnsEnd; column += COLUMN_BYTES)
      if (load<i32>(column) === LINE) fetchLines(column, line, min(last, line + LINES_AT_ONCE));
    for (let column = columns; column < columnsEnd; column += COLUMN_BYTES) {
      at = inline.always(writeCell(column, line, at));
      store<u8>(at++, COMMA);
    }
    store<u8>(at - 1, LF);
    store<usize>(lineEnds + 4 * line, at - out + base);
  }
  end = at;
  return line;
}
