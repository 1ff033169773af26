import { grown } from '../../../base/tables/arrays.ts';
import { asBuffer } from '../../../base/tables/column.ts';
import { copyBytes, wordsOf } from '../../../base/tables/text-builder.ts';
import type { ZipMember } from '../archives/zip.ts';
import { Literal, type Markup } from './markup.ts';
import { parsePart, RichText, type PartHandler } from './parts.ts';
import type { Shortcut } from './shortcut.ts';

/** The texts that a workbook's cells name by number, one after another as UTF-8. */
export class SharedStrings {
  bytes: Uint8Array = new Uint8Array(256);
  words = wordsOf(this.bytes);
  /** Where each starts, and where the last ends. */
  offsets: Uint32Array = new Uint32Array(64);
  count = 0;
  longest = 0;

  addBytes(source: DataView, start: number, end: number): void {
    const at = this.offsets[this.count++];
    const length = end - start;
    if (this.count === this.offsets.length) this.offsets = grown(this.offsets, this.count + 1);
    if (at + length > this.bytes.length) this.words = wordsOf((this.bytes = grown(this.bytes, at + length)));
    copyBytes(source, start, length, this.words, at);
    this.offsets[this.count] = at + length;
    if (length > this.longest) this.longest = length;
  }

  add(text: string): void {
    const bytes = Buffer.from(text);
    this.addBytes(wordsOf(bytes), 0, bytes.length);
  }

  textAt(index: number): string | undefined {
    if (!Number.isInteger(index) || index < 0 || index >= this.count) return undefined;
    return asBuffer(this.bytes).toString('utf8', this.offsets[index], this.offsets[index + 1]);
  }
}

const tagsWith = (prefix: string): Record<'open' | 'openSpaced' | 'close', Literal> => ({
  open: new Literal(`<${prefix}si><${prefix}t>`),
  openSpaced: new Literal(`<${prefix}si><${prefix}t xml:space="preserve">`),
  close: new Literal(`</${prefix}t></${prefix}si>`),
});

/** Takes the items that are one run of text. */
export class PlainStrings implements Shortcut {
  readonly element = 'si';
  readonly depth = 1;
  readonly #strings: SharedStrings;
  readonly #item: RichText;
  #tags = tagsWith('');

  constructor(strings: SharedStrings, item: RichText) {
    this.#strings = strings;
    this.#item = item;
  }

  isReady(): boolean {
    return this.#item.isIdle;
  }

  usePrefix(prefix: string): void {
    this.#tags = tagsWith(prefix);
  }

  take(markup: Markup): boolean {
    const { open, openSpaced, close } = this.#tags;
    markup.passSpace();
    if (!markup.pass(open) && !markup.pass(openSpaced)) return false;
    const start = markup.at;
    markup.passText();
    const end = markup.at;
    if (!markup.pass(close)) return false;
    if (markup.isEscaped) this.#strings.add(markup.textOf(start, end, true));
    else this.#strings.addBytes(markup.words, start, end);
    return true;
  }
}

export async function readSharedStrings(part: ZipMember | undefined, file: string): Promise<SharedStrings> {
  const strings = new SharedStrings();
  const item = new RichText();
  const handler: PartHandler = {
    open: (name) => item.pass(name, true),
    text: (text) => item.add(text, file),
    close: (name) => (name === 'si' ? strings.add(item.take()) : item.pass(name, false)),
  };
  await parsePart(part, file, handler, new PlainStrings(strings, item));
  return strings;
}
