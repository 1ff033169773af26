import { gathered, plus, sequence } from './arrays.ts';
import { radixSort, type Keyed } from './radix.ts';
import { fetched, routeTo } from './route.ts';

/** For each row a whole number below `count`, ordered as the rows' values are. Equal values have equal ranks. */
export interface Ranks {
  ranks: Int32Array;
  count: number;
}

/** The most ranks that one key holds. */
export const MOST_RANKS = 2 ** 31;

export function packPair(high: Int32Array, low: Int32Array, lowCount: number, packed: Int32Array): void {
  for (let row = 0; row < packed.length; row++) packed[row] = Math.imul(high[row], lowCount) + low[row];
}

/** Packs neighbouring keys into as few 31-bit keys as hold them, so that there are fewer to sort and compare. */
function packKeys(keys: readonly Ranks[]): Ranks[] {
  const words: Ranks[] = [];
  for (const { ranks, count } of keys.filter((key) => key.count > 1)) {
    const last = words.at(-1);
    if (!last || last.count * count > MOST_RANKS) {
      words.push({ ranks, count });
      continue;
    }
    const earlier = last.ranks;
    const packed = keys.some((key) => key.ranks === earlier) ? new Int32Array(ranks.length) : earlier;
    packPair(earlier, ranks, count, packed);
    words[words.length - 1] = { ranks: packed, count: last.count * count };
  }
  return words;
}

function isAbove(words: readonly Ranks[], a: number, b: number): boolean {
  for (let word = 0; word < words.length; word++) {
    const { ranks } = words[word];
    if (ranks[a] !== ranks[b]) return ranks[a] > ranks[b];
  }
  return false;
}

/** Rows that are in order already, or are two such runs as the sides of a match often are, need only a merge. */
function mergedRuns(words: readonly Ranks[], count: number): Int32Array | undefined {
  let split = count;
  for (let row = 1; row < count; row++) {
    if (!isAbove(words, row - 1, row)) continue;
    if (split < count) return undefined;
    split = row;
  }
  const order = new Int32Array(count);
  for (let place = 0, first = 0, second = split; place < count; place++) {
    order[place] = first === split || (second < count && isAbove(words, first, second)) ? second++ : first++;
  }
  return order;
}

/** Sorts by each key from the last to the first, and gives the first key's values in the new order too. */
function sortByWords(words: readonly Ranks[], rows: Int32Array | number): Keyed {
  let sorted: Keyed = [new Int32Array(0), typeof rows === 'number' ? sequence(rows) : rows.slice()];
  for (const [place, { ranks, count }] of words.toReversed().entries()) {
    const keys = place === 0 && typeof rows === 'number' ? ranks.slice(0, rows) : gathered(ranks, sorted[1]);
    sorted = radixSort(keys, sorted[1], count);
  }
  return sorted;
}

/** A slab of about this many rows stays in the processor's cache. */
const SLAB_ROWS = 2 ** 15;

/** The end of the slab from `start`. Rows with the same key stay together. */
function slabEnd(keys: Int32Array, start: number): number {
  let end = Math.min(keys.length, start + SLAB_ROWS);
  while (end < keys.length && keys[end] === keys[end - 1]) end++;
  return end;
}

/** Sorts many rows by their first key, and then each slab of them by all keys, so that few reads are at random. */
function sortBySlabs([first, ...rest]: readonly Ranks[], rows: Int32Array | number): Sorted {
  const [firstKeys, order] = sortByWords([first], rows);
  const picks = rest.length > 1 ? routeTo(order) : order;
  const restKeys = rest.map(({ ranks }) => fetched(ranks, picks));
  for (let start = 0, end = 0; start < order.length; start = end) {
    end = slabEnd(firstKeys, start);
    const parts = restKeys.map((keys) => keys.subarray(start, end));
    const leading = {
      ranks: plus(firstKeys.subarray(start, end), -firstKeys[start]),
      count: firstKeys[end - 1] - firstKeys[start] + 1,
    };
    const [, inSlab] = sortByWords(
      packKeys([leading, ...parts.map((ranks, at) => ({ ranks, count: rest[at].count }))]),
      end - start,
    );
    for (const part of [order.subarray(start, end), ...parts]) part.set(gathered(part, inSlab, 0, leading.ranks));
  }
  return { order, keysOf: (word) => (word === 0 ? firstKeys : restKeys[word - 1]) };
}

interface Sorted {
  order: Int32Array;
  /** The values of one of the words, in that order. */
  keysOf(word: number): Int32Array;
}

function sorted(words: readonly Ranks[], rows: Int32Array | number): Sorted {
  const merged = typeof rows === 'number' && words.length > 0 && mergedRuns(words, rows);
  if (merged) return { order: merged, keysOf: (word) => gathered(words[word].ranks, merged) };
  if (words.length > 1 && (typeof rows === 'number' ? rows : rows.length) > 8 * SLAB_ROWS)
    return sortBySlabs(words, rows);
  const [firstKeys, order] = sortByWords(words, rows);
  return { order, keysOf: (word) => (word === 0 ? firstKeys : gathered(words[word].ranks, order)) };
}

/** The rows in the order of their keys, the first key first. Ties keep the order given. */
export const sortRows = (keys: readonly Ranks[], rows: Int32Array | number): Int32Array =>
  sorted(packKeys(keys), rows).order;

function markChanges(keys: Int32Array, starts: Uint8Array): void {
  for (let i = 1; i < keys.length; i++) starts[i] |= Number(keys[i] !== keys[i - 1]);
}

/** Rows in order, with a 1 at each place where a new key starts. */
export interface Grouped {
  order: Int32Array;
  startsGroup: Uint8Array;
}

/** Sorts as `sortRows` does, by one level of keys after another. Each level's groups are equal in it and in those before. */
export function sortNested(levels: readonly (readonly Ranks[])[], rows: Int32Array | number): Grouped[] {
  const words = levels.map(packKeys);
  const { order, keysOf } = sorted(words.flat(), rows);
  let [word, outer] = [0, new Uint8Array(order.length).fill(1, 0, 1)];
  return words.map(({ length }, level) => {
    const startsGroup = (outer = level === 0 ? outer : outer.slice());
    for (const end = word + length; word < end; word++) markChanges(keysOf(word), startsGroup);
    return { order, startsGroup };
  });
}

/** Sorts as `sortRows` does, and marks the groups. */
export const sortGroups = (keys: readonly Ranks[], rows: Int32Array | number): Grouped => sortNested([keys], rows)[0];

/** Ranks each of the rows by the number of its group. */
export function groupRanks({ order, startsGroup }: Grouped): Ranks {
  const ranks = new Int32Array(order.length);
  let count = 0;
  for (let i = 0; i < order.length; i++) ranks[order[i]] = (count += startsGroup[i]) - 1;
  return { ranks, count: Math.max(count, 1) };
}

/** One key that orders and equates rows as the given keys do together. */
export function combineKeys(keys: readonly Ranks[], rowCount: number): Ranks {
  const words = packKeys(keys);
  return words.length > 1
    ? groupRanks(sortGroups(words, rowCount))
    : (words[0] ?? { ranks: new Int32Array(rowCount), count: 1 });
}

/** A key for just these rows, in this order. */
export const ranksAt = ({ ranks, count }: Ranks, rows: Int32Array): Ranks => ({ ranks: gathered(ranks, rows), count });

/** The same key, largest first. */
export const descending = ({ ranks, count }: Ranks): Ranks => ({ ranks: ranks.map((rank) => count - 1 - rank), count });
