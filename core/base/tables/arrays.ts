export type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float64Array;

export function sameKind<T extends Numbers>(array: T, length: number): T {
  return new (array.constructor as new (length: number) => T)(length);
}

export function isAllSame({ buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: width }: Numbers): boolean {
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  return bytes.subarray(width).equals(bytes.subarray(0, -width));
}

/** The least item that is not `blank`, and the greatest of all. */
export function boundsOf(values: Int32Array | Float64Array, blank: number): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < least && value !== blank) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

/** A copy with room for at least `length` items. */
export function grown<T extends Numbers>(array: T, length: number): T {
  const larger = sameKind(array, Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}

export function joined<T extends Numbers>(parts: readonly T[]): T {
  if (parts.length === 1) return parts[0];
  const whole = sameKind(
    parts[0],
    parts.reduce((length, part) => length + part.length, 0),
  );
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

// A random read waits long for memory, and the fewer steps lie between two reads, the more of the waits overlap. So
// these have no branch, and take four at a time. A negative index reads the first item, and makes the result negative.
// The runtime compiles a function for the kinds of array that it has seen, so the two busiest kinds have one each.
function gatherIntegers(from: Int32Array, indexes: Int32Array, to: Int32Array, count: number): number {
  let signs = 0;
  for (let i = 0; i < count; i += 4) {
    const a = indexes[i];
    const b = indexes[i + 1];
    const c = indexes[i + 2];
    const d = indexes[i + 3];
    signs |= a | b | c | d;
    to[i] = from[a & ~(a >> 31)];
    to[i + 1] = from[b & ~(b >> 31)];
    to[i + 2] = from[c & ~(c >> 31)];
    to[i + 3] = from[d & ~(d >> 31)];
  }
  return signs;
}

function gatherDoubles(from: Float64Array, indexes: Int32Array, to: Float64Array, count: number): number {
  let signs = 0;
  for (let i = 0; i < count; i += 4) {
    const a = indexes[i];
    const b = indexes[i + 1];
    const c = indexes[i + 2];
    const d = indexes[i + 3];
    signs |= a | b | c | d;
    to[i] = from[a & ~(a >> 31)];
    to[i + 1] = from[b & ~(b >> 31)];
    to[i + 2] = from[c & ~(c >> 31)];
    to[i + 3] = from[d & ~(d >> 31)];
  }
  return signs;
}

function gatherAny(from: Numbers, indexes: Int32Array, to: Numbers, start: number, missing: number): void {
  for (let i = start; i < indexes.length; i++) to[i] = indexes[i] < 0 ? missing : from[indexes[i]];
}

function fillMissing(picked: Numbers, indexes: Int32Array, missing: number): void {
  for (let i = 0; i < indexes.length; i++) if (indexes[i] < 0) picked[i] = missing;
}

function signsOf(indexes: Int32Array): number {
  let signs = 0;
  for (let i = 0; i < indexes.length; i++) signs |= indexes[i];
  return signs;
}

const MANY_INDEXES = 2 ** 14;

/** The items at the given indexes; `missing` where an index is negative. `given` is an array to use again; it may be `indexes` if none is negative. */
export function gathered<T extends Numbers>(array: T, indexes: Int32Array, missing = 0, given?: T): T {
  const picked = given ?? sameKind(array, indexes.length);
  if (array.length === 0) return picked.fill(missing) as T;
  let done = indexes.length & ~3;
  let signs = 0;
  // Many a column is blank throughout. For many rows, finding that out is cheaper than fetching them.
  if (indexes.length > Math.max(MANY_INDEXES, array.length / 16) && isAllSame(array)) {
    // Memory that is never written costs nothing.
    if (given || !Object.is(array[0], 0)) picked.fill(array[0]);
    signs = Object.is(array[0], missing) ? 0 : signsOf(indexes);
  } else if (array instanceof Int32Array) signs = gatherIntegers(array, indexes, picked as Int32Array, done);
  else if (array instanceof Float64Array) signs = gatherDoubles(array, indexes, picked as Float64Array, done);
  else done = 0;
  if (signs < 0) fillMissing(picked, indexes, missing);
  gatherAny(array, indexes, picked, done, missing);
  return picked;
}

/** The reverse of `gathered`: `length` items, with the given ones at their indexes, and -1 elsewhere. */
export function scattered(items: Int32Array, indexes: Int32Array, length: number): Int32Array {
  const placed = new Int32Array(length);
  if (indexes.length < length) placed.fill(-1);
  for (let i = 0; i < indexes.length; i++) placed[indexes[i]] = items[i];
  return placed;
}

/** Each item with a number added. */
export function plus(items: Int32Array, added: number): Int32Array {
  const sums = new Int32Array(items.length);
  for (let i = 0; i < items.length; i++) sums[i] = items[i] + added;
  return sums;
}

/** Turns each count into the sum of those before it, in place, and gives the sum of all. */
export function countsToStarts(counts: Int32Array): number {
  let sum = 0;
  for (let i = 0; i < counts.length; i++) counts[i] = (sum += counts[i]) - counts[i];
  return sum;
}

/** 0, 1, 2, … */
export function sequence(length: number): Int32Array {
  const indexes = new Int32Array(length);
  for (let i = 0; i < length; i++) indexes[i] = i;
  return indexes;
}

export function isSequence(indexes: Int32Array): boolean {
  for (let i = 0; i < indexes.length; i++) if (indexes[i] !== i) return false;
  return true;
}

/** Most tests pass hardly any of a million rows, or nearly all. */
const FEW_INDEXES = 2 ** 16;

/** The indexes below `length` that pass a test. */
export function indexesWhere(length: number, test: (index: number) => boolean): Int32Array {
  let count = 0;
  let indexes = new Int32Array(Math.min(length, FEW_INDEXES));
  for (let i = 0; i < length; i++) {
    if (!test(i)) continue;
    if (count === indexes.length) indexes = grown(indexes, count + length - i);
    indexes[count++] = i;
  }
  return count * 2 > indexes.length ? indexes.subarray(0, count) : indexes.slice(0, count);
}

/** The indexes of the items from `least` to `most`. It is several times quicker than a test of each. */
export function indexesBetween(items: Uint8Array, least: number, most: number): Int32Array {
  const indexes = new Int32Array(items.length);
  let count = 0;
  for (let i = 0; i < items.length; i++) {
    indexes[count] = i;
    count += ~((items[i] - least) | (most - items[i])) >>> 31;
  }
  return indexes.subarray(0, count);
}

/** A list of integers that grows without boxing them. */
export class IntList {
  items: Int32Array;
  length = 0;

  constructor(capacity = 16) {
    this.items = new Int32Array(capacity);
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, this.length + 1);
    this.items[this.length++] = item;
  }

  /** Adds `first` and the numbers after it, `count` in all. */
  pushRange(first: number, count: number): void {
    const start = this.length;
    if ((this.length += count) > this.items.length) this.items = grown(this.items, this.length);
    const { items } = this;
    for (let i = 0; i < count; i++) items[start + i] = first + i;
  }

  /** The items so far, sharing the list's memory. */
  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
