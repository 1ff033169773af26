import { grown } from './arrays.ts';
import type { TextColumn } from './column.ts';

/** Past this many entries, a column whose values hardly repeat stops looking for repeats: the lookups would all miss. */
const REPEAT_TRIAL = 2 ** 16;
const MOST_BYTES_AHEAD = 2 ** 28;
/**
 * A slot has an entry's code and size, then its first, middle and last four bytes. Those cover all of a short text, so
 * that finding one reads a single place in memory.
 */
const SLOT = 4;
const SHORT_BYTES = 12;

export const wordsOf = ({ buffer, byteOffset, byteLength }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, byteLength);

const mixed = (hash: number, word: number): number => {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
};

/** Texts are hashed, compared and copied four bytes at a time. The last four may overlap the ones before. */
export function hashBytes(words: DataView, start: number, end: number): number {
  let hash = end - start;
  if (end - start < 4) for (let i = start; i < end; i++) hash = (hash << 8) | words.getUint8(i);
  else {
    for (let i = start; i < end - 4; i += 4) hash = mixed(hash, words.getInt32(i, true));
    hash = mixed(hash, words.getInt32(end - 4, true));
  }
  return mixed(hash, 0);
}

const hashOfThree = (a: number, b: number, c: number): number => mixed(mixed(mixed(0, a), b), c);

/** For texts of at least four bytes. */
function isSame(a: DataView, atA: number, b: DataView, atB: number, length: number): boolean {
  for (let i = 0; i < length - 4; i += 4) if (a.getInt32(atA + i, true) !== b.getInt32(atB + i, true)) return false;
  return a.getInt32(atA + length - 4, true) === b.getInt32(atB + length - 4, true);
}

export function copyBytes(from: DataView, start: number, length: number, to: DataView, at: number): void {
  if (length < 4) for (let i = 0; i < length; i++) to.setUint8(at + i, from.getUint8(start + i));
  else {
    for (let i = 0; i < length - 4; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true);
    to.setInt32(at + length - 4, from.getInt32(start + length - 4, true), true);
  }
}

let scratch = Buffer.allocUnsafeSlow(1024);
let scratchWords = wordsOf(scratch);

let builderCount = 0;

export class TextBuilder {
  /** Tells it from the others on this thread. */
  readonly id = ++builderCount;
  /** How many texts have been sought in it. Whoever remembers its answers counts those too. */
  lookups = 0;
  #codes: Int32Array;
  #rowCount = 0;
  #bytes = new Uint8Array(256);
  #words = wordsOf(this.#bytes);
  #offsets = new Uint32Array(64);
  #entryCount = 1;
  #slots = new Int32Array(256);
  #findsRepeats = true;

  constructor(expectedRows = 16) {
    this.#codes = new Int32Array(expectedRows);
  }

  get findsRepeats(): boolean {
    return this.#findsRepeats;
  }

  get entryCount(): number {
    return this.#entryCount;
  }

  /** Once it finds no repeats: makes an entry of each of `count` texts that lie end to end. */
  addEntries(bytes: Uint8Array, ends: Int32Array, count: number): void {
    if (count === 0) return;
    const first = this.#entryCount;
    const at = this.#offsets[first];
    this.#makeRoom((this.#entryCount += count), at + ends[count - 1]);
    this.#bytes.set(bytes.subarray(0, ends[count - 1]), at);
    const offsets = this.#offsets;
    for (let entry = 0; entry < count; entry++) offsets[first + entry + 1] = at + ends[entry];
  }

  /** The code for some UTF-8, without adding a row. */
  codeOfBytes(source: DataView, start: number, end: number): number {
    const length = end - start;
    if (length === 0) return 0;
    if (!this.#findsRepeats) return this.#append(source, start, end);
    this.lookups++;
    const isWords = length >= 4;
    const half = start + ((isWords ? length - 4 : length) >> 1);
    const head = isWords ? source.getInt32(start, true) : source.getUint8(start);
    const middle = isWords ? source.getInt32(half, true) : source.getUint8(half);
    const tail = isWords ? source.getInt32(end - 4, true) : source.getUint8(end - 1);
    const isShort = length <= SHORT_BYTES;
    const size = isShort ? length : SHORT_BYTES + 1;
    const slots = this.#slots;
    const mask = slots.length - SLOT;
    let slot = (isShort ? hashOfThree(head, middle, tail) : hashBytes(source, start, end)) & mask;
    for (let held = slots[slot]; held !== 0; held = slots[(slot = (slot + SLOT) & mask)]) {
      if (slots[slot + 1] !== head || slots[slot + 2] !== middle || slots[slot + 3] !== tail || (held & 15) !== size)
        continue;
      if (isShort || this.#holds(held >>> 4, source, start, length)) return held >>> 4;
    }
    const code = this.#append(source, start, end);
    slots[slot] = (code << 4) | size;
    slots[slot + 1] = head;
    slots[slot + 2] = middle;
    slots[slot + 3] = tail;
    if (code * SLOT * 3 > mask) this.#spread();
    return code;
  }

  codeOf(text: string): number {
    if (scratch.length < text.length * 3) scratchWords = wordsOf((scratch = Buffer.allocUnsafeSlow(text.length * 3)));
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit > 127) return this.codeOfBytes(scratchWords, 0, scratch.write(text));
      scratch[i] = unit;
    }
    return this.codeOfBytes(scratchWords, 0, text.length);
  }

  addCode(code: number): void {
    if (this.#rowCount === this.#codes.length) this.#codes = grown(this.#codes, this.#rowCount + 1);
    // Memory that is never written costs nothing, and many a column is all blank.
    if (code !== 0) this.#codes[this.#rowCount] = code;
    this.#rowCount++;
  }

  addBlanks(count: number): void {
    if ((this.#rowCount += count) > this.#codes.length) this.#codes = grown(this.#codes, this.#rowCount);
  }

  addCodes(codes: Int32Array, count: number): void {
    const first = this.#rowCount;
    this.addBlanks(count);
    let blanks = 0;
    while (blanks < count && codes[blanks] === 0) blanks++;
    if (blanks < count) this.#codes.set(codes.subarray(0, count), first);
  }

  add(text: string): void {
    this.addCode(this.codeOf(text));
  }

  finish(): TextColumn {
    return {
      kind: 'text',
      codes: this.#codes.subarray(0, this.#rowCount),
      bytes: this.#bytes.subarray(0, this.#offsets[this.#entryCount]),
      offsets: this.#offsets.subarray(0, this.#entryCount + 1),
    };
  }

  #makeRoom(entries: number, bytes: number): void {
    if (entries >= this.#offsets.length) this.#offsets = grown(this.#offsets, entries + 1);
    if (bytes > this.#bytes.length) this.#words = wordsOf((this.#bytes = grown(this.#bytes, bytes)));
  }

  #append(source: DataView, start: number, end: number): number {
    const code = this.#entryCount++;
    const at = this.#offsets[code];
    this.#makeRoom(code + 1, at + end - start);
    copyBytes(source, start, end - start, this.#words, at);
    this.#offsets[code + 1] = at + end - start;
    return code;
  }

  #holds(code: number, source: DataView, start: number, length: number): boolean {
    const at = this.#offsets[code];
    return this.#offsets[code + 1] - at === length && isSame(this.#words, at, source, start, length);
  }

  #expectEntryForEachRow(): void {
    const rows = this.#codes.length;
    this.#slots = new Int32Array(0);
    this.#offsets = grown(this.#offsets, rows + 2);
    const bytes = Math.ceil((this.#offsets[this.#entryCount] * rows) / Math.max(this.#entryCount, this.#rowCount));
    this.#words = wordsOf((this.#bytes = grown(this.#bytes, Math.min(bytes, MOST_BYTES_AHEAD))));
  }

  #spread(): void {
    this.#findsRepeats = this.#entryCount < REPEAT_TRIAL || this.#entryCount * 2 < this.lookups;
    if (!this.#findsRepeats) return this.#expectEntryForEachRow();
    const old = this.#slots;
    const slots = (this.#slots = new Int32Array(old.length * 2));
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from] === 0) continue;
      const code = old[from] >>> 4;
      let slot =
        (old[from] & 15) <= SHORT_BYTES
          ? hashOfThree(old[from + 1], old[from + 2], old[from + 3]) & mask
          : hashBytes(this.#words, this.#offsets[code], this.#offsets[code + 1]) & mask;
      while (slots[slot] !== 0) slot = (slot + SLOT) & mask;
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
  }
}

export function textColumn(texts: Iterable<string>): TextColumn {
  const builder = new TextBuilder();
  for (const text of texts) builder.add(text);
  return builder.finish();
}
