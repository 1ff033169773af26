import { startKernel, type Exported } from '../../base/kernel.ts';
import type { Numbers } from '../../base/tables/arrays.ts';
import type { Cells } from './csv-cells.ts';

interface Kernel extends Record<'TEXT' | 'LINE' | 'NUMBER' | 'FIXED_NUMBER' | 'freeFrom' | 'end', Exported> {
  spell(
    columns: number,
    count: number,
    first: number,
    last: number,
    out: number,
    room: number,
    lineEnds: number,
    base: number,
  ): number;
}

const PAGE_BYTES = 2 ** 16;
const PIECE_BYTES = 2 ** 18;
/** The kernel reads and spoils this much past a text's end. */
const SPARE_BYTES = 64;
/** Room for any number, before its scale is added: a sign, 16 digits and a point. */
const NUMBER_BYTES = 18;

/** Lines that were spelled ahead, and are kept in a speller's memory. */
export interface KeptLines {
  bytes: number;
  offsets: number;
  /** None is longer than this. */
  longest: number;
}

/** Several cells of each line at once: the kept line that its code picks. */
export interface Excerpts {
  kind: 'excerpts';
  from: KeptLines;
  codes: Int32Array;
}

/** Writes lines of CSV with `kernels/spell`. Its memory has the lines that it keeps, and then the columns at hand. */
export class Speller {
  readonly #kernel = startKernel<Kernel>('spell');
  #keptEnd = this.#kernel.freeFrom.value;
  #end = this.#keptEnd;
  /** No line spelled so far is longer than this. */
  longestLine = 0;

  get keptBytes(): number {
    return this.#keptEnd - this.#kernel.freeFrom.value;
  }

  get memoryBytes(): number {
    return this.#kernel.memory.buffer.byteLength;
  }

  /** Keeps an array right after the last one, and gives its address. */
  keep(array: Numbers): number {
    const address = this.#put(array, this.#keptEnd);
    this.#keptEnd += array.byteLength;
    return address;
  }

  /** The `count` lines of some columns, in pieces of its memory. `lineEnds` gets the place after each, counted from `base`. */
  *lines(parts: readonly (Cells | Excerpts)[], count: number, lineEnds?: Uint32Array, base = 0): Generator<Uint8Array> {
    const kernel = this.#kernel;
    this.#end = this.#keptEnd;
    const columns = this.#add(Int32Array.from(parts.flatMap((part) => this.#describe(part))));
    const ends = this.#allot(4 * count);
    const longest = parts.reduce((sum, part) => sum + longestCell(part) + 1, 0);
    this.longestLine = Math.max(this.longestLine, longest);
    const out = this.#allot(PIECE_BYTES + longest);
    for (let line = 0, given = base; line < count;) {
      line = kernel.spell(columns, parts.length, line, count, out, PIECE_BYTES, ends, given);
      if (line === count) lineEnds?.set(new Uint32Array(kernel.memory.buffer, ends, count));
      const size = kernel.end.value - out;
      given += size;
      yield new Uint8Array(kernel.memory.buffer, out, size);
    }
  }

  #describe(part: Cells | Excerpts): number[] {
    const { TEXT, LINE, NUMBER, FIXED_NUMBER } = this.#kernel;
    if (part.kind === 'decimal')
      return [(part.fixed ? FIXED_NUMBER : NUMBER).value, this.#add(part.units), part.scale, 0];
    if (part.kind === 'text')
      return [TEXT.value, this.#add(part.codes), this.#add(part.offsets), this.#add(part.bytes)];
    return [LINE.value, this.#add(part.codes), part.from.offsets, part.from.bytes];
  }

  #add(array: Numbers): number {
    return this.#put(array, this.#allot(array.byteLength));
  }

  #allot(bytes: number): number {
    const address = Math.ceil(this.#end / 8) * 8;
    this.#growTo((this.#end = address + bytes));
    return address;
  }

  #put({ buffer, byteOffset, byteLength }: Numbers, address: number): number {
    this.#growTo(address + byteLength);
    new Uint8Array(this.#kernel.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  #growTo(end: number): void {
    const lacking = end + SPARE_BYTES - this.memoryBytes;
    if (lacking > 0) this.#kernel.memory.grow(Math.ceil((lacking + this.memoryBytes / 4) / PAGE_BYTES));
  }
}

/** A dictionary's whole size is a generous bound, but memory that is never written costs nothing. */
const longestCell = (part: Cells | Excerpts): number =>
  part.kind === 'decimal' ? NUMBER_BYTES + part.scale : part.kind === 'text' ? part.bytes.length : part.from.longest;

/** A larger one is left to the garbage collector, since a kernel's memory never shrinks. */
const MOST_IDLE_BYTES = 2 ** 23;
let idle: Speller | undefined;

/** Lends a speller for the making of some pieces, since one takes longer to start than a small sheet to write. */
export function* withSpeller(work: (speller: Speller) => Iterable<Uint8Array>): Generator<Uint8Array> {
  const speller = idle ?? new Speller();
  idle = undefined;
  speller.longestLine = 0;
  yield* work(speller);
  if (speller.keptBytes === 0 && speller.memoryBytes <= MOST_IDLE_BYTES) idle = speller;
}
