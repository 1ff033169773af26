import { countsToStarts } from './arrays.ts';

/** A pass writes to one place for each value of its digit, and more than this many overflow the cache. */
const MOST_DIGIT_BITS = 12;

function isRising(keys: Int32Array): boolean {
  for (let i = 1; i < keys.length; i++) if (keys[i - 1] > keys[i]) return false;
  return true;
}

function countDigits(keys: Int32Array, shift: number, counts: Int32Array): void {
  const mask = counts.length - 1;
  for (let i = 0; i < keys.length; i++) counts[(keys[i] >>> shift) & mask]++;
}

export type Keyed = [keys: Int32Array, rows: Int32Array];

function scatter([keys, rows]: Keyed, shift: number, starts: Int32Array, [toKeys, toRows]: Keyed): void {
  const mask = starts.length - 1;
  for (let i = 0; i < keys.length; i++) {
    const to = starts[(keys[i] >>> shift) & mask]++;
    toKeys[to] = keys[i];
    toRows[to] = rows[i];
  }
}

/** Sorts `keys` (from 0, below `count`) and `rows` together, stably. Both are consumed; use the pair returned. */
export function radixSort(keys: Int32Array, rows: Int32Array, count: number): Keyed {
  let sorted: Keyed = [keys, rows];
  if (isRising(keys)) return sorted;
  let spare: Keyed = [new Int32Array(keys.length), new Int32Array(keys.length)];
  const bits = 32 - Math.clz32(count - 1);
  const digitBits = Math.ceil(bits / Math.ceil(bits / MOST_DIGIT_BITS));
  const starts = new Int32Array(2 ** digitBits);
  for (let shift = 0; shift < bits; shift += digitBits) {
    countDigits(sorted[0], shift, starts.fill(0));
    if (starts.includes(keys.length)) continue;
    countsToStarts(starts);
    scatter(sorted, shift, starts, spare);
    [sorted, spare] = [spare, sorted];
  }
  return sorted;
}
