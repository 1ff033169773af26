type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float64Array;

export function sameKind<T extends Numbers>(array: T, length: number): T {
  return new (array.constructor as new (length: number) => T)(length);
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

/** The items at the given indexes; `missing` where an index is negative. */
export function gathered<T extends Numbers>(array: T, indexes: Int32Array, missing = 0): T {
  const picked = sameKind(array, indexes.length);
  // The runtime compiles a loop for the kinds of array that it has seen, so the two busiest have a loop each.
  if (array instanceof Int32Array) {
    for (let i = 0; i < indexes.length; i++) picked[i] = indexes[i] < 0 ? missing | 0 : array[indexes[i]];
  } else if (array instanceof Float64Array) {
    for (let i = 0; i < indexes.length; i++) picked[i] = indexes[i] < 0 ? +missing : array[indexes[i]];
  } else for (let i = 0; i < indexes.length; i++) picked[i] = indexes[i] < 0 ? missing : array[indexes[i]];
  return picked;
}

/** 0, 1, 2, … */
export function sequence(length: number): Int32Array {
  const indexes = new Int32Array(length);
  for (let i = 0; i < length; i++) indexes[i] = i;
  return indexes;
}

/** The indexes below `length` that pass a test. */
export function indexesWhere(length: number, test: (index: number) => boolean): Int32Array {
  const indexes = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) indexes[count++] = i;
  return count === length ? indexes : indexes.slice(0, count);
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
