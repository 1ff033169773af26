import { writeUnits } from './digits';

/** Writes lines of CSV from columns that `core/present/output/speller.ts` has put in this module's memory. */

/** A column is described by four words: its kind, its values, and then its offsets and bytes, or its scale. */
const COLUMN_BYTES = 16;
/** Entries of a dictionary, already fit for CSV. */
export const TEXT = 0;
export const NUMBER = 1;
export const FIXED_NUMBER = 2;

const COMMA: u8 = 44;
const LF: u8 = 10;

/** Where the memory that the caller may use starts. */
export const freeFrom = __heap_base;
/** The place after the lines last written. */
export let end: usize = 0;

function writeNumber(column: usize, line: i32, at: usize): usize {
  const units = load<f64>(load<usize>(column, 4) + 8 * line);
  return isNaN(units)
    ? at
    : inline.always(writeUnits(units, load<i32>(column, 8), load<i32>(column) === FIXED_NUMBER, at));
}

function writeText(column: usize, line: i32, at: usize): usize {
  const offset = load<usize>(column, 8) + 4 * load<i32>(load<usize>(column, 4) + 4 * line);
  const from = load<usize>(column, 12) + load<usize>(offset);
  const length = load<usize>(offset, 4) - load<usize>(offset);
  v128.store(at, v128.load(from));
  for (let done: usize = 16; done < length; done += 16) v128.store(at + done, v128.load(from + done));
  return at + length;
}

/** Writes the lines from `first` up to `last` at `out`, until they pass `limit`, and gives the line that comes next. */
export function spell(columns: usize, columnCount: i32, first: i32, last: i32, out: usize, limit: usize): i32 {
  const columnsEnd = columns + COLUMN_BYTES * columnCount;
  let at = out;
  let line = first;
  for (; line < last && at < limit; line++) {
    for (let column = columns; column < columnsEnd; column += COLUMN_BYTES) {
      at =
        load<i32>(column) === TEXT
          ? inline.always(writeText(column, line, at))
          : inline.always(writeNumber(column, line, at));
      store<u8>(at++, COMMA);
    }
    store<u8>(at - 1, LF);
  }
  end = at;
  return line;
}
