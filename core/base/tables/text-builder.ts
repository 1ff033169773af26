import { grown } from './arrays.ts';
import type { TextColumn } from './column.ts';

/** Past this many entries, a column whose values hardly repeat stops looking for repeats: the lookups would all miss. */
const REPEAT_TRIAL = 2 ** 16;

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

function isSame(a: DataView, atA: number, b: DataView, atB: number, length: number): boolean {
  if (length < 4) {
    for (let i = 0; i < length; i++) if (a.getUint8(atA + i) !== b.getUint8(atB + i)) return false;
    return true;
  }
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

export class TextBuilder {
  #codes: Int32Array;
  #rowCount = 0;
  #bytes = new Uint8Array(256);
  #words = wordsOf(this.#bytes);
  #offsets = new Uint32Array(64);
  #entryCount = 1;
  #slots = new Int32Array(256);
  #findsRepeats = true;
  #lookups = 0;

  constructor(expectedRows = 16) {
    this.#codes = new Int32Array(expectedRows);
  }

  /** The code for some UTF-8, without adding a row. */
  codeOfBytes(source: DataView, start: number, end: number): number {
    if (start === end) return 0;
    if (!this.#findsRepeats) return this.#append(source, start, end);
    this.#lookups++;
    const slots = this.#slots;
    const offsets = this.#offsets;
    const mask = slots.length - 1;
    let slot = hashBytes(source, start, end) & mask;
    for (let code = slots[slot]; code !== 0; code = slots[(slot = (slot + 1) & mask)]) {
      const at = offsets[code];
      if (offsets[code + 1] - at === end - start && isSame(this.#words, at, source, start, end - start)) return code;
    }
    const code = (slots[slot] = this.#append(source, start, end));
    if (code * 4 > mask) this.#spread();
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

  #append(source: DataView, start: number, end: number): number {
    const code = this.#entryCount++;
    if (code + 1 === this.#offsets.length) this.#offsets = grown(this.#offsets, code + 2);
    const at = this.#offsets[code];
    if (at + end - start > this.#bytes.length)
      this.#words = wordsOf((this.#bytes = grown(this.#bytes, at + end - start)));
    copyBytes(source, start, end - start, this.#words, at);
    this.#offsets[code + 1] = at + end - start;
    return code;
  }

  #spread(): void {
    this.#findsRepeats = this.#entryCount < REPEAT_TRIAL || this.#entryCount * 2 < this.#lookups;
    const slots = new Int32Array(this.#findsRepeats ? this.#slots.length * 2 : 0);
    this.#slots = slots;
    for (let code = 1; this.#findsRepeats && code < this.#entryCount; code++) {
      let slot = hashBytes(this.#words, this.#offsets[code], this.#offsets[code + 1]) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = code;
    }
  }
}

export function textColumn(texts: Iterable<string>): TextColumn {
  const builder = new TextBuilder();
  for (const text of texts) builder.add(text);
  return builder.finish();
}
