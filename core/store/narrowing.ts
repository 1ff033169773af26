import { isAllSame, type Numbers } from '../base/tables/arrays.ts';
import { asBuffer, BLANK } from '../base/tables/column.ts';

/**
 * Most columns hold small or slowly rising numbers in wide cells. Stored in narrow ones, they give the compressor a
 * third of the bytes. Nothing is lost: an array that fits no form is kept as it is.
 */

/** How the stored bytes give an array of `length` items. These names are part of the workspace's format. */
export type Narrowing = { length: number } & (
  | /** The first item's bytes, which all have. */ { as: 'same' }
  | /** A byte for each item: what it adds to the one before. */ { as: 'steps' }
  | /** Each item's distance above `base`, in one or two bytes; 0 for a blank. */ { as: 'above'; base: number }
  | /** Whole doubles as 32-bit integers. */ { as: 'integers' }
);

/** Smaller arrays share a chunk, and gain nothing. */
const LEAST_ITEMS = 2 ** 12;
const scratch = new Int32Array(LEAST_ITEMS);

const bytesIn = (array: Numbers): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

function asIntegers(doubles: Float64Array): Int32Array | undefined {
  const integers = new Int32Array(doubles.length);
  for (let i = 0; i < doubles.length; i++) {
    const value = doubles[i];
    if ((integers[i] = value | 0) === value && value !== BLANK && (value !== 0 || 1 / value > 0)) continue;
    if (!Number.isNaN(value)) return undefined;
    integers[i] = BLANK;
  }
  return integers;
}

function asSteps(integers: Int32Array): Uint8Array | undefined {
  const steps = new Uint8Array(integers.length);
  for (let i = 0, before = 0; i < integers.length; before = integers[i++]) {
    const step = (integers[i] - before) | 0;
    if (step >>> 8 !== 0) return undefined;
    steps[i] = step;
  }
  return steps;
}

/** One less than the least item, and how far above that the greatest is. It stops once that passes two bytes. */
function spanOf(integers: Int32Array): [base: number, span: number] {
  let least = 2 ** 31 - 1;
  let most = -least;
  for (let i = 0; i < integers.length; i++) {
    const value = integers[i];
    if (value === BLANK || (value >= least && value <= most)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
    if (most - least > 2 ** 16) break;
  }
  return [least - 1, most - least + 1];
}

function fillDistances(part: Int32Array, base: number): Int32Array {
  for (let i = 0; i < part.length; i++) scratch[i] = part[i] === BLANK ? 0 : part[i] - base;
  return scratch.subarray(0, part.length);
}

function narrowedIntegers(integers: Int32Array): [Uint8Array, Narrowing] | undefined {
  const { length } = integers;
  const steps = asSteps(integers.subarray(0, LEAST_ITEMS)) && asSteps(integers);
  if (steps) return [steps, { length, as: 'steps' }];
  const [base, span] = spanOf(integers);
  if (span >= 2 ** 16) return undefined;
  const distances = span < 2 ** 8 ? new Uint8Array(length) : new Uint16Array(length);
  for (let at = 0; at < length; at += LEAST_ITEMS)
    distances.set(fillDistances(integers.subarray(at, at + LEAST_ITEMS), base), at);
  return [bytesIn(distances), { length, as: 'above', base }];
}

/** The bytes to store for an array, and their form if they are not its own. */
export function narrowed(array: Numbers): [bytes: Uint8Array, form?: Narrowing] {
  const { length, buffer, byteOffset, BYTES_PER_ELEMENT: width } = array;
  const own = bytesIn(array);
  if (length < LEAST_ITEMS) return [own];
  if (isAllSame(array)) return [own.subarray(0, width), { length, as: 'same' }];
  if (width === 4) return narrowedIntegers(new Int32Array(buffer, byteOffset, length)) ?? [own];
  const integers = array instanceof Float64Array && asIntegers(array);
  if (!integers) return [own];
  return narrowedIntegers(integers) ?? [bytesIn(integers), { length, as: 'integers' }];
}

function addSteps(steps: Uint8Array, into: Int32Array): void {
  for (let i = 0, value = 0; i < into.length; i++) into[i] = value = (value + steps[i]) | 0;
}

function addBase(integers: Int32Array, base: number): void {
  for (let i = 0; i < integers.length; i++) integers[i] = integers[i] === 0 ? BLANK : integers[i] + base;
}

function fillDoubles(integers: Int32Array, into: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] = integers[i] === BLANK ? NaN : integers[i];
}

/** Fills an array from what `narrowed` gave. `stored` is the whole of its buffer. */
export function widen(stored: Uint8Array, form: Narrowing, into: Numbers): void {
  if (form.as === 'same') {
    // Memory that is never written costs nothing.
    if (stored.some((byte) => byte !== 0)) asBuffer(bytesIn(into)).fill(stored);
    return;
  }
  const isDoubles = into instanceof Float64Array;
  const integers = new Int32Array(
    form.as === 'integers' ? stored.buffer : isDoubles ? new ArrayBuffer(4 * form.length) : into.buffer,
  );
  if (form.as === 'steps') addSteps(stored, integers);
  if (form.as === 'above') {
    integers.set(stored.length > form.length ? new Uint16Array(stored.buffer) : stored);
    addBase(integers, form.base);
  }
  if (isDoubles) fillDoubles(integers, into);
}
