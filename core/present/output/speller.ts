import { startKernel, type Exported } from '../../base/kernel.ts';
import type { Numbers } from '../../base/tables/arrays.ts';
import type { TextColumn } from '../../base/tables/column.ts';

interface Kernel extends Record<'TEXT' | 'NUMBER' | 'FIXED_NUMBER' | 'freeFrom' | 'end', Exported> {
  spell(columns: number, columnCount: number, first: number, last: number, out: number, limit: number): number;
}

const PAGE_BYTES = 2 ** 16;
const PIECE_BYTES = 2 ** 17;
/** The kernel reads and spoils this much past a text's end. */
const SPARE_BYTES = 16;
/** Room for any number, before its scale is added: a sign, 16 digits and a point. */
const NUMBER_BYTES = 18;
/** A larger speller is left to the garbage collector, since a kernel's memory never shrinks. */
const MOST_IDLE_BYTES = 2 ** 25;

export type Dictionary = Pick<TextColumn, 'bytes' | 'offsets'>;

/** Writes a block of CSV lines with `kernels/spell`, from columns that are made straight in its memory. */
export class Speller {
  static #idle: Speller | undefined;
  readonly #kernel = startKernel<Kernel>('spell');
  #lineCount = 0;
  #end = 0;
  #columns: number[][] = [];
  /** A dictionary's whole size stands for its longest entry. Memory that is never written costs nothing. */
  #mostLineBytes = 0;

  /** One takes longer to start than a small sheet takes to write, so one is kept. */
  static borrow(): Speller {
    const speller = Speller.#idle ?? new Speller();
    Speller.#idle = undefined;
    return speller;
  }

  giveBack(): void {
    if (this.#kernel.memory.buffer.byteLength <= MOST_IDLE_BYTES) Speller.#idle = this;
  }

  /** The bytes that the block's columns take so far. */
  get size(): number {
    return this.#end;
  }

  startBlock(lineCount: number): void {
    this.#lineCount = lineCount;
    this.#end = this.#kernel.freeFrom.value;
    this.#columns = [];
    this.#mostLineBytes = 0;
  }

  /** `fill` writes each line's units, or NaN. */
  addNumbers(scale: number, isFixed: boolean, fill: (units: Float64Array) => void): void {
    const address = this.#allot(8 * this.#lineCount);
    fill(new Float64Array(this.#kernel.memory.buffer, address, this.#lineCount));
    this.#columns.push([this.#kernel[isFixed ? 'FIXED_NUMBER' : 'NUMBER'].value, address, scale, 0]);
    this.#mostLineBytes += NUMBER_BYTES + scale + 1;
  }

  /** `fill` writes each line's code, and gives their dictionary, whose entries are fit for CSV as they are. */
  addTexts(fill: (codes: Int32Array) => Dictionary): void {
    const address = this.#allot(4 * this.#lineCount);
    const { offsets, bytes } = fill(new Int32Array(this.#kernel.memory.buffer, address, this.#lineCount));
    this.#columns.push([this.#kernel.TEXT.value, address, this.#copy(offsets), this.#copy(bytes)]);
    this.#mostLineBytes += bytes.length + 1;
  }

  /** The block's lines, in pieces. Each is overwritten by the next. */
  *lines(): Generator<Uint8Array> {
    const kernel = this.#kernel;
    const columns = this.#copy(Int32Array.from(this.#columns.flat()));
    const out = this.#allot(PIECE_BYTES + this.#mostLineBytes);
    for (let line = 0; line < this.#lineCount;) {
      line = kernel.spell(columns, this.#columns.length, line, this.#lineCount, out, out + PIECE_BYTES);
      yield new Uint8Array(kernel.memory.buffer, out, kernel.end.value - out);
    }
  }

  #copy({ buffer, byteOffset, byteLength }: Numbers): number {
    const address = this.#allot(byteLength);
    new Uint8Array(this.#kernel.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  #allot(bytes: number): number {
    const { memory } = this.#kernel;
    const address = Math.ceil(this.#end / 8) * 8;
    const lacking = (this.#end = address + bytes) + SPARE_BYTES - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil((lacking + memory.buffer.byteLength / 2) / PAGE_BYTES));
    return address;
  }
}
