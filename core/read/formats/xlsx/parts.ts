import { SaxesParser } from 'saxes';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { codeOf, quoted } from '../../../base/problem.ts';
import type { ZipMember } from '../archives/zip.ts';
import { damaged } from '../../rows/damaged.ts';
import { decoderFor, encodingOf } from '../text-blocks.ts';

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
  onTag?: () => void,
): SaxesParser {
  const parser = new SaxesParser({ position: false });
  let depth = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) pastLimit('nesting', file);
    onTag?.();
    handler.open(localName(name), attributes as Attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    handler.close?.(localName(name));
  });
  parser.on('text', (text) => handler.text?.(text));
  parser.on('cdata', (text) => handler.text?.(text));
  parser.on('doctype', () => onFault('it has a DOCTYPE, which no workbook needs'));
  parser.on('error', ({ message }) => onFault(message));
  return parser;
}

/** Parses a workbook's XML part, pausing after each piece. A full sheet is larger than any one string can be. */
export async function* parseInSteps(part: ZipMember, file: string, handler: PartHandler): AsyncGenerator<void> {
  let bytesSinceTag = 0;
  const onFault = (fault: string): never => damaged('workbook', file, `in ${quoted(part.name)}, ${fault}`);
  const parser = partParser(handler, file, onFault, () => (bytesSinceTag = 0));
  let decoder: TextDecoder | undefined;
  try {
    for await (const piece of part.bytes()) {
      if ((bytesSinceTag += piece.length) > LIMITS.lineBytes) pastLimit('cellBytes', file);
      decoder ??= decoderFor(encodingOf(piece), file);
      parser.write(decoder.decode(piece, { stream: true }));
      yield;
    }
  } catch (error) {
    if (codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    damaged('workbook', file, `${quoted(part.name)} is not ${decoder?.encoding} text`);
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
  /** An inline string is the cell's text, whatever value a writer puts beside it. */
  #isInline = false;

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
    if (!text.includes('_x')) return text;
    return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
}
