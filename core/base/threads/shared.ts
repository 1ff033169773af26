import { isAllSame, type Numbers } from '../tables/arrays.ts';
import { threadCount } from './pool.ts';

/** Whether a table of so many rows is worth handing to another thread. */
export const isWorthSharing = (rowCount: number): boolean => rowCount >= 200_000 && threadCount() > 1;

/** A smaller array is as quickly copied with a message. */
const LEAST_SHARED_BYTES = 2 ** 16;

export function sharedCopy(array: Numbers): Numbers {
  const buffer = new SharedArrayBuffer(array.byteLength);
  // Memory that is never written costs nothing.
  if (array[0] !== 0 || !isAllSame(array))
    Buffer.from(array.buffer, array.byteOffset, array.byteLength).copy(new Uint8Array(buffer));
  return new (array.constructor as new (buffer: ArrayBufferLike, at: number, length: number) => Numbers)(
    buffer,
    0,
    array.length,
  );
}

/** Plain data with its large arrays in memory that all threads can read. What was one object stays one. */
export function shared<T>(value: T, copies = new Map<unknown, unknown>()): T {
  if (typeof value !== 'object' || value === null) return value;
  if (!copies.has(value))
    copies.set(
      value,
      copyOf(value, (item) => shared(item, copies)),
    );
  return copies.get(value) as T;
}

function copyOf(value: object, share: (item: unknown) => unknown): unknown {
  if (ArrayBuffer.isView(value))
    return value.buffer instanceof ArrayBuffer && value.byteLength >= LEAST_SHARED_BYTES
      ? sharedCopy(value as Numbers)
      : value;
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, share(item)]));
  if (Array.isArray(value)) return value.map(share);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, share(item)]));
}
