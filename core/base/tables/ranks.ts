import { unitsOf } from '../values/units.ts';
import { boundsOf, joined, plus, sequence } from './arrays.ts';
import { BLANK, entryCount, rowCountOf, type Column, type TextColumn, type WideColumn } from './column.ts';
import { entryReader } from './entries.ts';
import { joinColumns, joinTexts } from './reshape.ts';
import { markRepeats, sortEntries, type SortedEntries } from './entry-order.ts';
import { combineKeys, MOST_RANKS, packPair, type Ranks } from './sort.ts';

/** One field's ranks, not yet written out, so that several fields can go straight into one key. */
interface Ranker {
  count: number;
  /** Makes each number of `key` that number times `count`, plus its row's rank. */
  addTo(key: Int32Array): void;
}

function addLookedUp(codes: Int32Array, rankOf: Int32Array, count: number, key: Int32Array): void {
  for (let row = 0; row < codes.length; row++) key[row] = Math.imul(key[row], count) + rankOf[codes[row]];
}

/** `sorted` is of the parts' entries end to end, under one blank. */
function entryRanker(parts: readonly TextColumn[], { order, repeats }: SortedEntries): Ranker {
  const rankOf = new Int32Array(order.length);
  let rank = 0;
  for (let i = 1; i < order.length; i++) rankOf[order[i]] = rank += 1 - repeats[i];
  const addTo = (key: Int32Array): void => {
    let [row, lastCode] = [0, 0];
    for (const part of parts) {
      const own = rankOf.slice(lastCode, lastCode + entryCount(part)).fill(0, 0, 1);
      addLookedUp(part.codes, own, rank + 1, key.subarray(row));
      row += part.codes.length;
      lastCode += entryCount(part) - 1;
    }
  };
  return { count: rank + 1, addTo };
}

function textRanker(parts: readonly TextColumn[]): Ranker {
  const entries = joinTexts(parts.map((part) => ({ ...part, codes: new Int32Array(0) })));
  return entryRanker(parts, sortEntries(entries));
}

function wideRanker({ text, scale }: WideColumn): Ranker {
  const textOf = entryReader(text);
  const units = Array.from({ length: entryCount(text) }, (_, code) => (code === 0 ? 0n : unitsOf(textOf(code), scale)));
  const order = sequence(units.length);
  order.subarray(1).sort((a, b) => (units[a] < units[b] ? -1 : units[a] > units[b] ? 1 : 0));
  const sorted = { order, repeats: new Uint8Array(order.length) };
  markRepeats(text, sorted, 0, order.length, 0);
  return entryRanker([text], sorted);
}

const DIRECT_RANGE = 2 ** 30;

type Integers = Int32Array | Float64Array;

function addDistances(values: Integers, least: number, count: number, key: Int32Array): void {
  for (let row = 0; row < values.length; row++)
    key[row] = Math.imul(key[row], count) + (values[row] >= least ? (values[row] - least + 1) | 0 : 0);
}

function addSteps(values: Integers, least: number, step: number, count: number, key: Int32Array): void {
  for (let row = 0; row < values.length; row++)
    key[row] = Math.imul(key[row], count) + (values[row] >= least ? (values[row] - least) / step + 1 : 0);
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

/** For whole numbers that lie too far apart to rank as their distances. */
function spreadRanks(values: Integers, least: number, range: number): Ranks {
  const [high, low] = [new Int32Array(values.length), new Int32Array(values.length)];
  for (let row = 0; row < values.length; row++) {
    const distance = values[row] >= least ? values[row] - least + 1 : 0;
    high[row] = Math.floor(distance / DIRECT_RANGE);
    low[row] = distance % DIRECT_RANGE;
  }
  const halves = [
    { ranks: high, count: Math.ceil((range + 2) / DIRECT_RANGE) },
    { ranks: low, count: DIRECT_RANGE },
  ];
  const combined = combineKeys(halves, values.length);
  const hasBlank = values.some((value) => !(value >= least));
  return hasBlank ? combined : { ranks: plus(combined.ranks, 1), count: combined.count + 1 };
}

/** Whole numbers rank as their distance from the least, which needs no sort. NaN and `blank` rank 0. */
function integerRanker(parts: readonly Integers[], blank: number): Ranker {
  const bounds = parts.map((part) => boundsOf(part, blank));
  const least = Math.min(...bounds.map(([own]) => own));
  const range = Math.max(...bounds.map(([, own]) => own)) - least;
  if (least === Infinity) return { count: 1, addTo: () => undefined };
  const step = range + 2 <= DIRECT_RANGE ? 1 : parts.reduce((so, part) => commonStep(part, least, so), range);
  if (range / step + 2 > DIRECT_RANGE) {
    const { ranks, count } = spreadRanks(joined(parts), least, range);
    return { count, addTo: (key) => packPair(key, ranks, count, key) };
  }
  const count = range / step + 2;
  const addTo = (key: Int32Array): void => {
    let row = 0;
    for (const part of parts) {
      const own = key.subarray(row, (row += part.length));
      if (step === 1) addDistances(part, least, count, own);
      else addSteps(part, least, step, count, own);
    }
  };
  return { count, addTo };
}

function rankerOf(columns: readonly Column[]): Ranker {
  if (columns.every((column) => column.kind === 'text')) return textRanker(columns);
  if (columns.every((column) => 'values' in column))
    return integerRanker(
      columns.map(({ values }) => values),
      BLANK,
    );
  if (columns.every((column) => column.kind === 'decimal') && columns.every(({ scale }) => scale === columns[0].scale))
    return integerRanker(
      columns.map(({ units }) => units),
      NaN,
    );
  const column = joinColumns(columns);
  return column.kind === 'wide' ? wideRanker(column) : rankerOf([column]);
}

/**
 * Ranks by several fields, packed into as few keys as hold them; at least one. Each field is one column, or several laid
 * end to end.
 */
export function rankFields(fields: readonly (readonly Column[])[]): Ranks[] {
  const keys: Ranks[] = [];
  for (const columns of fields) {
    const { count, addTo } = rankerOf(columns);
    const rowCount = columns.reduce((sum, column) => sum + rowCountOf(column), 0);
    // Fresh memory that is read before it is written costs twice.
    if (keys.length === 0 || keys[keys.length - 1].count * count > MOST_RANKS)
      keys.push({ ranks: new Int32Array(rowCount).fill(0), count: 1 });
    const key = keys[keys.length - 1];
    if (count > 1) addTo(key.ranks);
    key.count *= count;
  }
  return keys;
}

/** Ranks by value for the rows of one column, or of several laid end to end. Rank 0 is the blank, and only that. */
export const rankRows = (...columns: Column[]): Ranks => rankFields([columns])[0];
