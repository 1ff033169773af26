import { SaxesParser } from 'saxes';
import { LIMITS, pastLimit } from '../../limits.ts';
import { codeOf, quoted } from '../../problem.ts';
import type { ZipMember } from '../archives/zip.ts';
import { damaged } from '../damaged.ts';

export type Attributes = Record<string, string | undefined>;

export interface PartHandler {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const localName = (name: string): string => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

/** Parses a workbook's XML part, pausing after each piece. A full sheet is larger than any one string can be. */
export async function* parseInSteps(part: ZipMember, file: string, handler: PartHandler): AsyncGenerator<void> {
  const parser = new SaxesParser({ position: false });
  let depth = 0;
  let bytesSinceTag = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) pastLimit('nesting', file);
    bytesSinceTag = 0;
    handler.open(localName(name), attributes as Attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    handler.close?.(localName(name));
  });
  parser.on('text', (text) => handler.text?.(text));
  parser.on('cdata', (text) => handler.text?.(text));
  parser.on('error', ({ message }) => damaged('workbook', file, `in ${quoted(part.name)}, ${message}`));

  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const piece of part.bytes()) {
      if ((bytesSinceTag += piece.length) > LIMITS.lineBytes) pastLimit('cellBytes', file);
      parser.write(decoder.decode(piece, { stream: true }));
      yield;
    }
  } catch (error) {
    if (codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    damaged('workbook', file, `${quoted(part.name)} is not UTF-8`);
  }
  parser.close();
}

export async function parsePart(part: ZipMember | undefined, file: string, handler: PartHandler): Promise<void> {
  if (part) await Array.fromAsync(parseInSteps(part, file, handler));
}

/** Gathers the text of a string item, which may come in runs. */
export class RichText {
  #text = '';
  #inText = false;
  /** Inside a pronunciation guide, which is no part of the text. */
  #inGuide = false;

  /** Call as any element opens or closes. */
  pass(name: string, isOpening: boolean): void {
    if (name === 'rPh') this.#inGuide = isOpening;
    else if (name === 't' || name === 'v') this.#inText = isOpening && !this.#inGuide;
  }

  add(text: string, file: string): void {
    if (this.#inText && (this.#text += text).length > LIMITS.cellBytes) pastLimit('cellBytes', file);
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    if (!text.includes('_x')) return text;
    return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
}
