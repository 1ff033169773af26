import { sequence } from './arrays.ts';
import { entryCount, type TextColumn } from './column.ts';
import { radixSort } from './radix.ts';

/** Compares two entries as UTF-8 bytes, which is the order of their code points, skipping `depth` shared bytes. */
export function compareEntries({ bytes, offsets }: TextColumn, a: number, b: number, depth = 0): number {
  const endA = offsets[a + 1];
  const endB = offsets[b + 1];
  let i = offsets[a] + depth;
  let j = offsets[b] + depth;
  for (; i < endA && j < endB; i++, j++) if (bytes[i] !== bytes[j]) return bytes[i] - bytes[j];
  return endA - i - (endB - j);
}

const SMALL_RANGE = 24;
const RADIX_RANGE = 128;

function insertionSort(column: TextColumn, order: Int32Array, start: number, end: number, depth: number): void {
  for (let i = start + 1; i < end; i++) {
    const code = order[i];
    let at = i;
    for (; at > start && compareEntries(column, order[at - 1], code, depth) > 0; at--) order[at] = order[at - 1];
    order[at] = code;
  }
}

export interface SortedEntries {
  order: Int32Array;
  /** 1 at each place whose text is the same as the one before. */
  repeats: Uint8Array;
}

export function markRepeats(
  column: TextColumn,
  { order, repeats }: SortedEntries,
  start: number,
  end: number,
  depth: number,
): void {
  for (let i = start + 1; i < end; i++)
    repeats[i] = Number(compareEntries(column, order[i - 1], order[i], depth) === 0);
}

/** Each entry's three bytes from `depth`. The low bits say how many were left, so that a text sorts before its longer twin. */
function keysAt({ bytes, offsets }: TextColumn, codes: Int32Array, depth: number): Int32Array {
  const keys = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    const at = offsets[codes[i]] + depth;
    const left = Math.min(offsets[codes[i] + 1] - at, 3);
    const three =
      (left > 0 ? bytes[at] << 16 : 0) | (left > 1 ? bytes[at + 1] << 8 : 0) | (left > 2 ? bytes[at + 2] : 0);
    keys[i] = (three << 2) | left;
  }
  return keys;
}

function endOfRun(keys: Int32Array, start: number): number {
  let end = start + 1;
  while (end < keys.length && keys[end] === keys[start]) end++;
  return end;
}

/** Places of the order whose entries share their first `depth` bytes. */
type Range = [start: number, end: number, depth: number];

function sortFew(column: TextColumn, sorted: SortedEntries, [start, end, depth]: Range): void {
  if (end - start <= SMALL_RANGE) insertionSort(column, sorted.order, start, end, depth);
  else sorted.order.subarray(start, end).sort((a, b) => compareEntries(column, a, b, depth));
  markRepeats(column, sorted, start, end, depth);
}

/** Sorts a range by three more bytes, and adds to `ranges` each part of it that needs more. */
function sortMany(
  column: TextColumn,
  { order, repeats }: SortedEntries,
  [start, end, depth]: Range,
  ranges: Range[],
): void {
  const unsorted = order.slice(start, end);
  const [keys, codes] = radixSort(keysAt(column, unsorted, depth), unsorted, 2 ** 26);
  order.set(codes, start);
  for (let from = 0, to = 0; from < keys.length; from = to) {
    if ((to = endOfRun(keys, from)) - from === 1) continue;
    if ((keys[from] & 3) === 3) ranges.push([start + from, start + to, depth + 3]);
    else repeats.fill(1, start + from + 1, start + to);
  }
}

/** The codes in the order of their texts: a radix sort on three bytes at a time. */
export function sortEntries(column: TextColumn): SortedEntries {
  const count = entryCount(column);
  const sorted = { order: sequence(count), repeats: new Uint8Array(count) };
  const ranges: Range[] = [[0, count, 0]];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    if (range[1] - range[0] <= RADIX_RANGE) sortFew(column, sorted, range);
    else sortMany(column, sorted, range, ranges);
  }
  return sorted;
}
