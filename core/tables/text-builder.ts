import { grown } from './arrays.ts';
import type { TextColumn } from './column.ts';

/** Past this many entries, a column whose values hardly repeat stops looking for repeats: the lookups would all miss. */
const REPEAT_TRIAL = 2 ** 16;

export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash ^ (hash >>> 15);
}

let scratch = Buffer.allocUnsafeSlow(1024);

export class TextBuilder {
  #codes: Int32Array;
  #rowCount = 0;
  #bytes = new Uint8Array(256);
  #offsets = new Uint32Array(64);
  #entryCount = 1;
  #slots = new Int32Array(256);
  #findsRepeats = true;
  #lookups = 0;

  constructor(expectedRows = 16) {
    this.#codes = new Int32Array(expectedRows);
  }

  /** The code for some UTF-8, without adding a row. */
  codeOfBytes(source: Uint8Array, start: number, end: number): number {
    if (start === end) return 0;
    if (!this.#findsRepeats) return this.#append(source, start, end);
    this.#lookups++;
    const slots = this.#slots;
    const bytes = this.#bytes;
    const offsets = this.#offsets;
    const mask = slots.length - 1;
    let slot = hashBytes(source, start, end) & mask;
    for (let code = slots[slot]; code !== 0; code = slots[(slot = (slot + 1) & mask)]) {
      let at = offsets[code];
      if (offsets[code + 1] - at !== end - start) continue;
      let i = start;
      while (i < end && bytes[at++] === source[i]) i++;
      if (i === end) return code;
    }
    const code = (slots[slot] = this.#append(source, start, end));
    if (code * 4 > mask) this.#spread();
    return code;
  }

  codeOf(text: string): number {
    if (scratch.length < text.length * 3) scratch = Buffer.allocUnsafeSlow(text.length * 3);
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit > 127) return this.codeOfBytes(scratch, 0, scratch.write(text));
      scratch[i] = unit;
    }
    return this.codeOfBytes(scratch, 0, text.length);
  }

  addCode(code: number): void {
    if (this.#rowCount === this.#codes.length) this.#codes = grown(this.#codes, this.#rowCount + 1);
    this.#codes[this.#rowCount++] = code;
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

  #append(source: Uint8Array, start: number, end: number): number {
    const code = this.#entryCount++;
    if (code + 1 === this.#offsets.length) this.#offsets = grown(this.#offsets, code + 2);
    let at = this.#offsets[code];
    if (at + end - start > this.#bytes.length) this.#bytes = grown(this.#bytes, at + end - start);
    const bytes = this.#bytes;
    for (let i = start; i < end; i++) bytes[at++] = source[i];
    this.#offsets[code + 1] = at;
    return code;
  }

  #spread(): void {
    this.#findsRepeats = this.#entryCount < REPEAT_TRIAL || this.#entryCount * 2 < this.#lookups;
    const slots = new Int32Array(this.#findsRepeats ? this.#slots.length * 2 : 0);
    this.#slots = slots;
    for (let code = 1; this.#findsRepeats && code < this.#entryCount; code++) {
      let slot = hashBytes(this.#bytes, this.#offsets[code], this.#offsets[code + 1]) & (slots.length - 1);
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
