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
const RADIX_RANGE = 512;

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

/** The codes in the order of their texts: a radix sort on three bytes at a time. */
export function sortEntries(column: TextColumn): SortedEntries {
  const { bytes, offsets } = column;
  const order = sequence(entryCount(column));
  const sorted = { order, repeats: new Uint8Array(order.length) };
  const ranges = [[0, order.length, 0]];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const [start, end, depth] = range;
    if (end - start <= RADIX_RANGE) {
      if (end - start <= SMALL_RANGE) insertionSort(column, order, start, end, depth);
      else order.subarray(start, end).sort((a, b) => compareEntries(column, a, b, depth));
      markRepeats(column, sorted, start, end, depth);
    } else {
      const unsorted = new Int32Array(end - start);
      for (let i = start; i < end; i++) {
        const at = offsets[order[i]] + depth;
        const left = Math.min(offsets[order[i] + 1] - at, 3);
        const three =
          (left > 0 ? bytes[at] << 16 : 0) | (left > 1 ? bytes[at + 1] << 8 : 0) | (left > 2 ? bytes[at + 2] : 0);
        // The low bits say how many bytes were left, so that a text sorts before its longer twin.
        unsorted[i - start] = (three << 2) | left;
      }
      const [keys, codes] = radixSort(unsorted, order.slice(start, end), 2 ** 26);
      order.set(codes, start);
      for (let from = 0, to = 1; from < keys.length; from = to++) {
        while (to < keys.length && keys[to] === keys[from]) to++;
        if (to - from === 1) continue;
        if ((keys[from] & 3) === 3) ranges.push([start + from, start + to, depth + 3]);
        else sorted.repeats.fill(1, start + from + 1, start + to);
      }
    }
  }
  return sorted;
}
