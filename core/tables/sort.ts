import { sequence } from './arrays.ts';

/** For each row a whole number below `count`, ordered as the rows' values are. Equal values have equal ranks. */
export interface Ranks {
  ranks: Int32Array;
  count: number;
}

const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;
const WORD = 2 ** 31;

/** Sorts `keys` (from 0, below `count`) and `rows` together, stably. Both are consumed; use the pair returned. */
export function radixSort(keys: Int32Array, rows: Int32Array, count: number): [keys: Int32Array, rows: Int32Array] {
  const length = rows.length;
  let spareKeys: Int32Array = new Int32Array(length);
  let spareRows: Int32Array = new Int32Array(length);
  const starts = new Int32Array(DIGIT_MASK + 1);
  for (let shift = 0; 2 ** shift < count; shift += DIGIT_BITS) {
    starts.fill(0);
    for (let i = 0; i < length; i++) starts[(keys[i] >>> shift) & DIGIT_MASK]++;
    if (starts[(keys[0] >>> shift) & DIGIT_MASK] === length) continue;
    for (let digit = 0, start = 0; digit <= DIGIT_MASK; digit++) {
      const size = starts[digit];
      starts[digit] = start;
      start += size;
    }
    for (let i = 0; i < length; i++) {
      const to = starts[(keys[i] >>> shift) & DIGIT_MASK]++;
      spareKeys[to] = keys[i];
      spareRows[to] = rows[i];
    }
    [keys, spareKeys, rows, spareRows] = [spareKeys, keys, spareRows, rows];
  }
  return [keys, rows];
}

/** Packs neighbouring keys into as few 31-bit keys as hold them, so that there are fewer to sort and compare. */
export function packKeys(keys: readonly Ranks[]): Ranks[] {
  const words: Ranks[] = [];
  for (const { ranks, count } of keys.filter((key) => key.count > 1)) {
    const last = words.at(-1);
    if (!last || last.count * count > WORD) {
      words.push({ ranks, count });
      continue;
    }
    const earlier = last.ranks;
    const packed = keys.some((key) => key.ranks === earlier) ? new Int32Array(ranks.length) : earlier;
    for (let row = 0; row < packed.length; row++) packed[row] = earlier[row] * count + ranks[row];
    words[words.length - 1] = { ranks: packed, count: last.count * count };
  }
  return words;
}

/** The rows in the order of their keys, the first key first. Ties keep the order given. */
export function sortRows(keys: readonly Ranks[], rows: Int32Array | number): Int32Array {
  let order = typeof rows === 'number' ? sequence(rows) : rows.slice();
  for (const { ranks, count } of packKeys(keys).toReversed()) {
    const word = new Int32Array(order.length);
    for (let i = 0; i < word.length; i++) word[i] = ranks[order[i]];
    order = radixSort(word, order, count)[1];
  }
  return order;
}

/** One key that orders and equates rows as the given keys do together. */
export function combineKeys(keys: readonly Ranks[], rowCount: number): Ranks {
  const words = packKeys(keys);
  if (words.length <= 1) return words[0] ?? { ranks: new Int32Array(rowCount), count: 1 };
  const order = sortRows(words, rowCount);
  const differs = new Uint8Array(rowCount);
  for (const { ranks } of words) {
    for (let i = 1; i < rowCount; i++) if (ranks[order[i]] !== ranks[order[i - 1]]) differs[i] = 1;
  }
  const ranks = new Int32Array(rowCount);
  let rank = 0;
  for (let i = 0; i < rowCount; i++) ranks[order[i]] = rank += differs[i];
  return { ranks, count: rank + 1 };
}

/** The same key, largest first. */
export const descending = ({ ranks, count }: Ranks): Ranks => ({ ranks: ranks.map((rank) => count - 1 - rank), count });
