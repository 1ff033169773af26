import { codeOf, knownCode, LONGEST_KNOWN } from './known-texts';
import { packNumber } from './numbers';
import { bounds, MARGIN, STRETCH_BYTES } from './stretch';

/** Gives codes to one column of the rows last split. Its cells are alike, so the processor foresees each step. */

export const codes = memory.data(4 * STRETCH_BYTES, 4);
/** What `listCells` found: the texts end to end, and where each of them ends. */
export const entryBytes = memory.data(STRETCH_BYTES + MARGIN, 16);
export const entryEnds = memory.data(4 * STRETCH_BYTES, 4);

/** The rows whose cell is not blank. Blanks may fall at random, so listing the others costs less than a test of each. */
const filledRows = memory.data(4 * STRETCH_BYTES + 4, 4);

/** Gives a code to each cell that is a short, plain number. Says whether any other is not blank. */
function packNumbers(first: usize, stride: usize, rows: i32): bool {
  let end = filledRows;
  for (let row = 0, cell = first; row < rows; row++, cell += stride) {
    store<i32>(end, row);
    end += 4 * <usize>(load<usize>(cell) !== load<usize>(cell, 4));
  }
  let allCodes = -1;
  for (let at = filledRows; at < end; at += 4) {
    const row = load<usize>(at);
    const code = inline.always(packNumber(load<usize>(first + stride * row), load<usize>(first + stride * row, 4)));
    store<i32>(codes + 4 * row, code);
    allCodes &= code;
  }
  return allCodes >= 0;
}

/** Fills `codes`, and counts the cells that were looked up as text. */
export function codeCells(position: i32, width: i32, rows: i32, isNumeric: bool, dictionary: i32): i32 {
  let cell = bounds + 8 * position;
  memory.fill(codes, 0, 4 * rows);
  if (isNumeric && !packNumbers(cell, 8 * width, rows)) return 0;
  let lookups = 0;
  for (let code = codes; code < codes + 4 * rows; code += 4, cell += 8 * width) {
    const from = load<usize>(cell);
    const to = load<usize>(cell, 4);
    if (from === to || load<i32>(code) !== 0) continue;
    store<i32>(code, to - from > LONGEST_KNOWN ? codeOf(from, to) : inline.always(knownCode(from, to, dictionary)));
    lookups++;
  }
  return lookups;
}

/** Fills `codes` for a dictionary that seeks no repeats: each text is a new entry, from `firstCode`. Counts them. */
export function listCells(position: i32, width: i32, rows: i32, isNumeric: bool, firstCode: i32): i32 {
  let cell = bounds + 8 * position;
  memory.fill(codes, 0, 4 * rows);
  if (isNumeric && !packNumbers(cell, 8 * width, rows)) return 0;
  let count = 0;
  let size: usize = 0;
  for (let code = codes; code < codes + 4 * rows; code += 4, cell += 8 * width) {
    const from = load<usize>(cell);
    const length = load<usize>(cell, 4) - from;
    if (length === 0 || load<i32>(code) !== 0) continue;
    for (let at: usize = 0; at < length; at += 16) v128.store(entryBytes + size + at, v128.load(from + at));
    store<usize>(entryEnds + 4 * count, (size += length));
    store<i32>(code, firstCode + count++);
  }
  return count;
}
