import { wordsOf } from '../../../base/tables/text-builder.ts';

const [TAB, LF, CR, SPACE] = [9, 10, 13, 32];
const [AMPERSAND, ZERO, LESS, GREATER, BRACKET, UNDERSCORE, LOWER_X] = Buffer.from('&0<>]_x');
/** The first byte of U+FFFE and U+FFFF, which XML forbids. */
const LAST_BLOCK = 0xef;

/** Some exact markup, to be compared four bytes at a time. */
export class Literal {
  readonly length: number;
  readonly word: number;
  readonly mask: number;
  readonly rest: Literal | undefined;

  constructor(ascii: string) {
    let word = 0;
    for (let at = Math.min(ascii.length, 4) - 1; at >= 0; at--) word = (word << 8) | ascii.charCodeAt(at);
    this.length = ascii.length;
    this.word = word;
    this.mask = ascii.length < 4 ? (1 << (8 * ascii.length)) - 1 : -1;
    this.rest = ascii.length > 4 ? new Literal(ascii.slice(4)) : undefined;
  }
}

const ENTITIES: Record<string, string> = { '&amp;': '&', '&quot;': '"', '&lt;': '<', '&gt;': '>', '&apos;': "'" };
const ENTITY_LITERALS = Object.keys(ENTITIES).map((entity) => new Literal(entity));

/** 1 for each byte that ends a text, or that needs a second look. */
const STOPS = new Uint8Array(256).fill(1, 0, SPACE);
STOPS[TAB] = STOPS[LF] = 0;
for (const byte of [LESS, GREATER, AMPERSAND, UNDERSCORE, LAST_BLOCK]) STOPS[byte] = 1;

/** Text as the format means it: a workbook writes a character that XML cannot hold as `_x000D_`. */
export function withoutEscapes(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/**
 * A place in some UTF-8 of a part. It passes only what is plainly well-formed. No step goes past a `<` that it does not
 * expect, so none tests for the end: the caller starts only before a closing tag that has four bytes after it.
 */
export class Markup {
  readonly bytes: Buffer;
  readonly words: DataView;
  at = 0;
  /** Whether the last text passed has an entity or an escape, and so is not what its bytes say. */
  isEscaped = false;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.words = wordsOf(bytes);
  }

  pass(literal: Literal): boolean {
    const { words } = this;
    let at = this.at;
    for (let part: Literal | undefined = literal; part !== undefined; part = part.rest, at += 4)
      if ((words.getInt32(at, true) & part.mask) !== part.word) return false;
    this.at += literal.length;
    return true;
  }

  passSpace(): void {
    const { bytes } = this;
    let byte = bytes[this.at];
    while (byte === SPACE || byte === LF || byte === CR || byte === TAB) byte = bytes[++this.at];
  }

  /** Gives the number that the digits spell; 0 if there are none. */
  passDigits(): number {
    const { bytes } = this;
    let at = this.at;
    let number = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO)
      number = number * 10 + digit;
    this.at = at;
    return number;
  }

  /** Stops at the next tag, or sooner at anything that only a full parser can judge. */
  passText(): void {
    const { bytes } = this;
    this.isEscaped = false;
    do {
      let at = this.at;
      while (STOPS[bytes[at]] === 0) at++;
      this.at = at;
    } while (bytes[this.at] !== LESS && this.#passStop());
  }

  /** What a text that was passed says. */
  textOf(start: number, end: number, isEscaped: boolean): string {
    const text = this.bytes.toString('utf8', start, end);
    return isEscaped ? withoutEscapes(text.replace(/&\w+;/g, (entity) => ENTITIES[entity])) : text;
  }

  #passStop(): boolean {
    const { bytes, at } = this;
    const byte = bytes[at];
    if (byte === AMPERSAND) return (this.isEscaped = ENTITY_LITERALS.some((entity) => this.pass(entity)));
    if (byte < SPACE || (byte === GREATER && bytes[at - 1] === BRACKET)) return false;
    if (byte === LAST_BLOCK && bytes[at + 1] === 0xbf && bytes[at + 2] >= 0xbe) return false;
    if (byte === UNDERSCORE && bytes[at + 1] === LOWER_X) this.isEscaped = true;
    this.at++;
    return true;
  }
}
