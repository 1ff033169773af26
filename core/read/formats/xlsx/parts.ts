import { SaxesParser } from 'saxes';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { codeOf, quoted } from '../../../base/problem.ts';
import { asBuffer } from '../../../base/tables/column.ts';
import type { ZipMember } from '../archives/zip.ts';
import { damaged } from '../../rows/damaged.ts';
import { decoderFor, encodingOf } from '../text-blocks.ts';
import { withoutEscapes } from './markup.ts';
import { writeWithShortcut, type PartFeed, type Shortcut } from './shortcut.ts';

export type Attributes = Record<string, string | undefined>;

export interface PartHandler {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

export const isTrue = (written: string | undefined): boolean => written === '1' || written === 'true';

export const localName = (name: string): string => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

/** A strict parser, which knows no entities but XML's own and takes no DOCTYPE. */
export function partParser(
  handler: PartHandler,
  file: string,
  onFault: (fault: string) => never,
  watcher?: { opened(): void; closed(name: string, depth: number): void },
): SaxesParser {
  const parser = new SaxesParser({ position: false });
  let depth = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) pastLimit('nesting', file);
    watcher?.opened();
    handler.open(localName(name), attributes as Attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    watcher?.closed(name, depth);
    handler.close?.(localName(name));
  });
  parser.on('text', (text) => handler.text?.(text));
  parser.on('cdata', (text) => handler.text?.(text));
  parser.on('doctype', () => onFault('it has a DOCTYPE, which no workbook needs'));
  parser.on('error', ({ message }) => onFault(message));
  return parser;
}

/** Parses a workbook's XML part, a piece at a time. A full sheet is larger than any one string can be. */
class PartReader implements PartFeed {
  readonly #part: string;
  readonly #file: string;
  readonly #shortcut: Shortcut | undefined;
  readonly #parser: SaxesParser;
  #decoder: TextDecoder | undefined;
  #bytesSinceTag = 0;
  #closed: { name: string; depth: number } | undefined;

  constructor(part: string, file: string, handler: PartHandler, shortcut?: Shortcut) {
    this.#part = quoted(part);
    this.#file = file;
    this.#shortcut = shortcut;
    this.#parser = partParser(handler, file, (fault) => damaged('workbook', file, `in ${this.#part}, ${fault}`), {
      opened: () => (this.#bytesSinceTag = 0),
      closed: (name, depth) => (this.#closed = { name, depth }),
    });
  }

  read(piece: Uint8Array): void {
    if ((this.#bytesSinceTag += piece.length) > LIMITS.lineBytes) pastLimit('cellBytes', this.#file);
    this.#decoder ??= decoderFor(encodingOf(piece), this.#file);
    if (this.#shortcut && this.#decoder.encoding === 'utf-8') writeWithShortcut(asBuffer(piece), this, this.#shortcut);
    else this.write(piece);
  }

  write(bytes: Uint8Array): void {
    try {
      this.#parser.write(this.#decoder?.decode(bytes, { stream: true }) ?? '');
    } catch (error) {
      if (codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
      damaged('workbook', this.#file, `${this.#part} is not ${this.#decoder?.encoding} text`);
    }
  }

  writeToClose(bytes: Uint8Array, depth: number): string | undefined {
    this.write(bytes.subarray(0, -1));
    const before = this.#closed;
    this.write(bytes.subarray(-1));
    // XML 1.1 has other rules for characters.
    const { version = '1.0' } = this.#parser.xmlDecl;
    return this.#closed !== before && this.#closed?.depth === depth && version === '1.0'
      ? this.#closed.name
      : undefined;
  }

  close(): void {
    this.#parser.close();
  }
}

/** Pauses after each piece of the part. */
export async function* parseInSteps(
  part: ZipMember,
  file: string,
  handler: PartHandler,
  shortcut?: Shortcut,
): AsyncGenerator<void> {
  const reader = new PartReader(part.name, file, handler, shortcut);
  for await (const piece of part.passingBytes()) yield reader.read(piece);
  reader.close();
}

export async function parsePart(
  part: ZipMember | undefined,
  file: string,
  handler: PartHandler,
  shortcut?: Shortcut,
): Promise<void> {
  if (part) await Array.fromAsync(parseInSteps(part, file, handler, shortcut));
}

/** Gathers the text of a string item, which may come in runs. */
export class RichText {
  #text = '';
  #inText = false;
  /** Inside a pronunciation guide, which is no part of the text. */
  #inGuide = false;
  /** An inline string is the cell's text, whatever value a writer puts beside it. */
  #isInline = false;

  get isIdle(): boolean {
    return this.#text === '' && !this.#inText && !this.#inGuide && !this.#isInline;
  }

  /** Call as any element opens or closes. */
  pass(name: string, isOpening: boolean): void {
    if (name === 'rPh') this.#inGuide = isOpening;
    else if (name === 't') this.#inText = isOpening && !this.#inGuide;
    else if (name === 'v') this.#inText = isOpening && !this.#isInline;
    else if (name === 'is' && isOpening) [this.#isInline, this.#text] = [true, ''];
  }

  add(text: string, file: string): void {
    if (this.#inText && (this.#text += text).length > LIMITS.cellBytes) pastLimit('cellBytes', file);
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    this.#isInline = false;
    return withoutEscapes(text);
  }
}
