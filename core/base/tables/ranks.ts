import { unitsOf } from '../values/units.ts';
import { gathered, joined, sequence } from './arrays.ts';
import { BLANK, entryCount, type Column, type TextColumn, type WideColumn } from './column.ts';
import { entryReader } from './entries.ts';
import { joinColumns } from './reshape.ts';
import { combineKeys, radixSort, type Ranks } from './sort.ts';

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

interface SortedEntries {
  order: Int32Array;
  /** 1 at each place whose text is the same as the one before. */
  repeats: Uint8Array;
}

function markRepeats(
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
function sortEntries(column: TextColumn): SortedEntries {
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

function ranksOfEntries(column: TextColumn, { order, repeats }: SortedEntries): Ranks {
  if (order.length === 1) return { ranks: new Int32Array(column.codes.length), count: 1 };
  const rankOf = new Int32Array(order.length);
  let rank = 0;
  for (let i = 1; i < order.length; i++) rankOf[order[i]] = rank += 1 - repeats[i];
  return { ranks: gathered(rankOf, column.codes), count: rank + 1 };
}

function wideRanks({ text, scale }: WideColumn): Ranks {
  const textOf = entryReader(text);
  const units = Array.from({ length: entryCount(text) }, (_, code) => (code === 0 ? 0n : unitsOf(textOf(code), scale)));
  const order = sequence(units.length);
  order.subarray(1).sort((a, b) => (units[a] < units[b] ? -1 : units[a] > units[b] ? 1 : 0));
  const sorted = { order, repeats: new Uint8Array(order.length) };
  markRepeats(text, sorted, 0, order.length, 0);
  return ranksOfEntries(text, sorted);
}

const DIRECT_RANGE = 2 ** 30;

type Integers = Int32Array | Float64Array;

export function boundsOf(values: Integers, blank: number): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < least && value !== blank) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

function fillDistances(values: Integers, least: number, step: number, ranks: Int32Array): void {
  for (let row = 0; row < values.length; row++) if (values[row] >= least) ranks[row] = (values[row] - least) / step + 1;
}

/** The greatest step that reaches each value from the least, and divides `start`. Time stamps move by seconds or days. */
function commonStep(values: Integers, least: number, start: number): number {
  let step = start;
  for (let row = 0; row < values.length && step > 1; row++) {
    let distance = values[row] - least;
    if (!(distance > 0) || Math.floor(distance / step) * step === distance) continue;
    while (distance > 0) [step, distance] = [distance, step % distance];
  }
  return step;
}

/** Whole numbers rank as their distance from the least, which needs no sort. NaN and `blank` rank 0. */
function integerRanks(parts: readonly Integers[], blank: number): Ranks {
  const bounds = parts.map((part) => boundsOf(part, blank));
  const least = Math.min(...bounds.map(([own]) => own));
  const range = Math.max(...bounds.map(([, own]) => own)) - least;
  const ranks = new Int32Array(parts.reduce((length, part) => length + part.length, 0));
  if (least === Infinity) return { ranks, count: 1 };
  const step = range + 2 <= DIRECT_RANGE ? 1 : parts.reduce((so, part) => commonStep(part, least, so), range);
  if (range / step + 2 <= DIRECT_RANGE) {
    let start = 0;
    for (const part of parts) fillDistances(part, least, step, ranks.subarray(start, (start += part.length)));
    return { ranks, count: range / step + 2 };
  }
  const values = joined(parts);
  const high = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const distance = values[row] >= least ? values[row] - least + 1 : 0;
    high[row] = Math.floor(distance / DIRECT_RANGE);
    ranks[row] = distance % DIRECT_RANGE;
  }
  const halves = [
    { ranks: high, count: Math.ceil((range + 2) / DIRECT_RANGE) },
    { ranks, count: DIRECT_RANGE },
  ];
  const combined = combineKeys(halves, values.length);
  const hasBlank = values.some((value) => !(value >= least));
  return hasBlank ? combined : { ranks: combined.ranks.map((rank) => rank + 1), count: combined.count + 1 };
}

/** Ranks by value for the rows of one column, or of several laid end to end. Rank 0 is the blank, and only that. */
export function rankRows(...columns: Column[]): Ranks {
  if (columns.every((column) => 'values' in column))
    return integerRanks(
      columns.map(({ values }) => values),
      BLANK,
    );
  if (columns.every((column) => column.kind === 'decimal') && columns.every(({ scale }) => scale === columns[0].scale))
    return integerRanks(
      columns.map(({ units }) => units),
      NaN,
    );
  const column = joinColumns(columns);
  if (column.kind === 'text') return ranksOfEntries(column, sortEntries(column));
  return column.kind === 'wide' ? wideRanks(column) : rankRows(column);
}
