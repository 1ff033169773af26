import { firstEquals } from '../../base/tables/equals.ts';
import { noHashes, type Hashes } from './hashes.ts';

/** For each hash, the first that equals it. */
export const firstEqualHashes = ({ high, low }: Hashes): Int32Array => firstEquals(low, (a, b) => high[a] === high[b]);

const READ_AHEAD = 256;
const touched = new Int32Array(READ_AHEAD);

/** Gives a slot to each of the distinct hashes from `start`, up to `READ_AHEAD` of them. */
function fillSlots(slots: Int32Array, low: Int32Array, start: number, count: number): void {
  const mask = slots.length - 1;
  const end = Math.min(count, start + READ_AHEAD);
  // This only brings the slots into the cache: being short, the loop waits for many misses at once.
  for (let at = start; at < end; at++) touched[at - start] = slots[low[at] & mask];
  for (let at = start; at < end; at++) {
    let slot = low[at] & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = at + 1;
  }
}

/** Numbers the distinct hashes from 0, in the order in which they are added. */
export class HashIndex {
  size: number;
  readonly #keys: Hashes;
  /** Made when first needed, since many an index is only listed. */
  #slots: Int32Array | undefined;

  /** Takes how many hashes it must have room for, or all of them, each once. */
  constructor(content: number | Hashes) {
    this.#keys = typeof content === 'number' ? noHashes(content) : content;
    this.size = typeof content === 'number' ? 0 : content.low.length;
  }

  #makeSlots(): Int32Array {
    const { low } = this.#keys;
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(low.length * 1.5 + 2)));
    for (let start = 0; start < this.size; start += READ_AHEAD) fillSlots(slots, low, start, this.size);
    return slots;
  }

  #slotOf(slots: Int32Array, high: number, low: number): number {
    const keys = this.#keys;
    let slot = low & (slots.length - 1);
    for (let held = slots[slot]; held !== 0; held = slots[(slot = (slot + 1) & (slots.length - 1))])
      if (keys.low[held - 1] === low && keys.high[held - 1] === high) break;
    return slot;
  }

  /** The number of a row's hash, or -1. */
  find({ high, low }: Hashes, row: number): number {
    if (this.size === 0) return -1;
    const slots = (this.#slots ??= this.#makeSlots());
    return slots[this.#slotOf(slots, high[row], low[row])] - 1;
  }

  add({ high, low }: Hashes, row: number): number {
    const slots = (this.#slots ??= this.#makeSlots());
    const slot = this.#slotOf(slots, high[row], low[row]);
    if (slots[slot] === 0) {
      this.#keys.high[this.size] = high[row];
      this.#keys.low[this.size] = low[row];
      slots[slot] = ++this.size;
    }
    return slots[slot] - 1;
  }

  /** The hashes, each at its number. */
  get keys(): Hashes {
    return { high: this.#keys.high.subarray(0, this.size), low: this.#keys.low.subarray(0, this.size) };
  }
}

const MOST_TRIES = 8;

/** Rows waiting under their hashes, first come first served. */
export class WaitingRows {
  readonly #index: HashIndex;
  readonly #first: Int32Array;
  readonly #next: Int32Array;
  readonly #rows: Int32Array;

  constructor(hashes: Hashes, rows: Int32Array) {
    this.#index = new HashIndex(rows.length);
    this.#first = new Int32Array(rows.length).fill(-1);
    this.#next = new Int32Array(rows.length);
    this.#rows = rows;
    for (let place = rows.length - 1; place >= 0; place--) {
      const key = this.#index.add(hashes, rows[place]);
      this.#next[place] = this.#first[key];
      this.#first[key] = place;
    }
  }

  /** Removes and gives the next row that waits under this hash; -1 if none does. With `fits`, it tries the first few. */
  take(hashes: Hashes, row: number, fits?: (waiting: number) => boolean): number {
    const key = this.#index.find(hashes, row);
    let [before, place] = [-1, key < 0 ? -1 : this.#first[key]];
    for (let tries = 1; place >= 0 && fits && !fits(this.#rows[place]); tries++)
      [before, place] = [place, tries < MOST_TRIES ? this.#next[place] : -1];
    if (place < 0) return -1;
    if (before < 0) this.#first[key] = this.#next[place];
    else this.#next[before] = this.#next[place];
    return this.#rows[place];
  }
}
