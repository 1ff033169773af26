export type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float64Array;

function sameKind<T extends Numbers>(array: T, length: number): T {
  return new (array.constructor as new (length: number) => T)(length);
}

export function isAllSame({ buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: width }: Numbers): boolean {
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  return bytes.subarray(width).equals(bytes.subarray(0, -width));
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
// these test nothing and take four at a time, and say how far they got. The runtime compiles a function for the kinds
// of array that it has seen, so the two busiest kinds have one each.
function gatherIntegers(from: Int32Array, indexes: Int32Array, to: Int32Array): number {
  let i = 0;
  for (; i + 4 <= indexes.length; i += 4) {
    const a = from[indexes[i]];
    const b = from[indexes[i + 1]];
    const c = from[indexes[i + 2]];
    const d = from[indexes[i + 3]];
    to[i] = a;
    to[i + 1] = b;
    to[i + 2] = c;
    to[i + 3] = d;
  }
  return i;
}

function gatherDoubles(from: Float64Array, indexes: Int32Array, to: Float64Array): number {
  let i = 0;
  for (; i + 4 <= indexes.length; i += 4) {
    const a = from[indexes[i]];
    const b = from[indexes[i + 1]];
    const c = from[indexes[i + 2]];
    const d = from[indexes[i + 3]];
    to[i] = a;
    to[i + 1] = b;
    to[i + 2] = c;
    to[i + 3] = d;
  }
  return i;
}

function gatherInto(from: Numbers, indexes: Int32Array, to: Numbers): void {
  let done = 0;
  if (from instanceof Int32Array) done = gatherIntegers(from, indexes, to as Int32Array);
  if (from instanceof Float64Array) done = gatherDoubles(from, indexes, to as Float64Array);
  for (let i = done; i < indexes.length; i++) to[i] = from[indexes[i]];
}

function hasNegative(indexes: Int32Array): boolean {
  let bits = 0;
  for (let i = 0; i < indexes.length; i++) bits |= indexes[i];
  return bits < 0;
}

function atLeastZero(indexes: Int32Array): Int32Array {
  const clamped = new Int32Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) clamped[i] = indexes[i] & ~(indexes[i] >> 31);
  return clamped;
}

function fillMissing(picked: Numbers, indexes: Int32Array, missing: number): void {
  for (let i = 0; i < indexes.length; i++) if (indexes[i] < 0) picked[i] = missing;
}

const MANY_INDEXES = 2 ** 14;

/** The items at the given indexes; `missing` where an index is negative. `picked` is an array to use again. */
export function gathered<T extends Numbers>(
  array: T,
  indexes: Int32Array,
  missing = 0,
  picked = sameKind(array, indexes.length),
): T {
  if (array.length === 0) return picked.fill(missing) as T;
  const hasGaps = hasNegative(indexes);
  // Many a column is blank throughout. For many rows, finding that out is cheaper than fetching them.
  if (indexes.length > Math.max(MANY_INDEXES, array.length / 16) && isAllSame(array)) picked.fill(array[0]);
  else gatherInto(array, hasGaps ? atLeastZero(indexes) : indexes, picked);
  if (hasGaps) fillMissing(picked, indexes, missing);
  return picked;
}

/** 0, 1, 2, … */
export function sequence(length: number): Int32Array {
  const indexes = new Int32Array(length);
  for (let i = 0; i < length; i++) indexes[i] = i;
  return indexes;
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
