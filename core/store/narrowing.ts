import { startKernel, type Exported } from '../base/kernel.ts';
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

type Places = 'BATCH_ITEMS' | 'doubles' | 'integers' | 'narrowed';

interface Kernel extends Record<Places | 'least' | 'most' | 'hasSmallSteps', Exported> {
  makeIntegers(count: number): number;
  measure(count: number): void;
  writeSteps(count: number): void;
  writeDistances(count: number, base: number, width: number): void;
}

let started: (Kernel & { memory: WebAssembly.Memory }) | undefined;
const kernel = (): NonNullable<typeof started> => (started ??= startKernel<Kernel>('narrow'));

const bytesIn = (array: Numbers): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

type Items = Int32Array | Float64Array;

/**
 * Puts each batch of the items in the kernel as integers, with the last repeated up to the `count` that it needs. Ends
 * early, and gives false, when `visit` does or an item is no such integer.
 */
function eachBatch(items: Items, visit: (count: number, start: number) => boolean): boolean {
  const { memory, BATCH_ITEMS, doubles, integers, makeIntegers } = kernel();
  const isDoubles = items instanceof Float64Array;
  const withLast = new Int32Array(memory.buffer, integers.value - 4).fill(0, 0, 1);
  const inlet = isDoubles ? new Float64Array(memory.buffer, doubles.value) : withLast.subarray(1);
  for (let start = 0; start < items.length; start += BATCH_ITEMS.value) {
    const batch = items.subarray(start, start + BATCH_ITEMS.value);
    const count = Math.ceil(batch.length / 16) * 16;
    inlet.set(batch);
    inlet.fill(batch[batch.length - 1], batch.length, count);
    if ((isDoubles && !makeIntegers(count)) || !visit(count, start)) return false;
    withLast[0] = withLast[count];
  }
  return true;
}

/** `write` leaves each batch at `place` in the kernel, in cells of `width` bytes. */
function written(items: Items, width: number, place: Places, write?: (count: number) => void): Uint8Array {
  const bytes = new Uint8Array(items.length * width);
  const outlet = new Uint8Array(kernel().memory.buffer, kernel()[place].value);
  eachBatch(items, (count, start) => {
    write?.(count);
    bytes.set(outlet.subarray(0, Math.min(count, items.length - start) * width), start * width);
    return true;
  });
  return bytes;
}

function narrowedItems(items: Items): [Uint8Array, Narrowing] | undefined {
  const { length } = items;
  const { measure, writeSteps, writeDistances, ...found } = kernel();
  let [least, most, hasSmallSteps] = [2 ** 31 - 1, -(2 ** 31), true];
  const hasSmallSpan = (): boolean => most - least + 1 < 2 ** 16;
  const mayShrink = eachBatch(items, (count) => {
    measure(count);
    [least, most] = [Math.min(least, found.least.value), Math.max(most, found.most.value)];
    hasSmallSteps &&= found.hasSmallSteps.value === 1;
    return hasSmallSteps || hasSmallSpan() || items instanceof Float64Array;
  });
  if (!mayShrink) return undefined;
  if (hasSmallSteps) return [written(items, 1, 'narrowed', writeSteps), { length, as: 'steps' }];
  if (!hasSmallSpan()) return [written(items, 4, 'integers'), { length, as: 'integers' }];
  const [base, width] = [least - 1, most - least + 1 < 2 ** 8 ? 1 : 2];
  return [
    written(items, width, 'narrowed', (count) => writeDistances(count, base, width)),
    { length, as: 'above', base },
  ];
}

/** The bytes to store for an array, and their form if they are not its own. */
export function narrowed(array: Numbers): [bytes: Uint8Array, form?: Narrowing] {
  const { length, buffer, byteOffset, BYTES_PER_ELEMENT: width } = array;
  const own = bytesIn(array);
  if (length < LEAST_ITEMS) return [own];
  if (isAllSame(array)) return [own.subarray(0, width), { length, as: 'same' }];
  if (width < 4) return [own];
  return narrowedItems(array instanceof Float64Array ? array : new Int32Array(buffer, byteOffset, length)) ?? [own];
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
