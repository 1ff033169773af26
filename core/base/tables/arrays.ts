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

// A random read waits long for memory, and the waits overlap only while the processor need not guess. So these test
// nothing: a negative index reads item 0, and makes their answer negative. The runtime compiles a function for the
// kinds of array that it has seen, so the two busiest kinds have one each.
function gatherIntegers(from: Int32Array, indexes: Int32Array, to: Int32Array): number {
  let bits = 0;
  for (let i = 0; i < indexes.length; i++) {
    const index = indexes[i];
    to[i] = from[index & ~(index >> 31)];
    bits |= index;
  }
  return bits;
}

function gatherDoubles(from: Float64Array, indexes: Int32Array, to: Float64Array): number {
  let bits = 0;
  for (let i = 0; i < indexes.length; i++) {
    const index = indexes[i];
    to[i] = from[index & ~(index >> 31)];
    bits |= index;
  }
  return bits;
}

function gatherAny(from: Numbers, indexes: Int32Array, to: Numbers): number {
  for (let i = 0; i < indexes.length; i++) to[i] = from[Math.max(0, indexes[i])];
  return -1;
}

function fillMissing(picked: Numbers, indexes: Int32Array, missing: number): void {
  for (let i = 0; i < indexes.length; i++) if (indexes[i] < 0) picked[i] = missing;
}

/** The items at the given indexes; `missing` where an index is negative. `picked` is an array to use again. */
export function gathered<T extends Numbers>(
  array: T,
  indexes: Int32Array,
  missing = 0,
  picked = sameKind(array, indexes.length),
): T {
  if (array.length === 0) return picked.fill(missing) as T;
  const bits =
    array instanceof Int32Array
      ? gatherIntegers(array, indexes, picked as Int32Array)
      : array instanceof Float64Array
        ? gatherDoubles(array, indexes, picked as Float64Array)
        : gatherAny(array, indexes, picked);
  if (bits < 0) fillMissing(picked, indexes, missing);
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

  /** The items so far, sharing the list's memory. */
  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
