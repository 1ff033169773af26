import { LIMITS } from '../../../base/limits.ts';
import { ByteMemo } from './byte-memo.ts';
import { Literal, type Markup } from './markup.ts';
import { cellKindOf, type CellKind, type SharedParts } from './stored-cells.ts';

const [LESS, GREATER, UPPER_A, UPPER_Z] = Buffer.from('<>AZ');
const REFERENCE = new Literal(' r="');
const QUOTE = new Literal('"');
const LONGEST_TAG = 256;
const PLAIN_TAG_END = /^(?: [a-z][\w:]*="[ !#-%'-;=?-~]*")* ?\/?>$/i;

/** What follows an opening tag's name, and its `r` if that comes first. A sheet has few that differ. */
export interface TagEnd extends CellKind {
  literal: Literal;
  /** It closes its own element. */
  isEmpty: boolean;
  /** How a cell under it is read: as a shared string, as a number or text that needs no spelling, or in another way. */
  reading: 'shared' | 'number' | 'text' | 'other';
}

function readingOf({ type, format }: CellKind): TagEnd['reading'] {
  if (type === 'n') return format.look === 0 ? 'number' : 'other';
  return type === 's' ? 'shared' : type === 'b' || type === 'd' ? 'other' : 'text';
}

function tagEndOf(written: string, book: SharedParts): TagEnd {
  const kind = cellKindOf(Object.fromEntries(attributesOf(written)), book);
  const { type, format } = kind;
  return { type, format, literal: new Literal(written), isEmpty: written.endsWith('/>'), reading: readingOf(kind) };
}

const attributesOf = (written: string): string[][] =>
  Array.from(written.matchAll(/ ([\w:]+)="([^"]*)"/g), ([, name, value]) => [name, value]);

function isPlainTagEnd(written: string): boolean {
  if (!PLAIN_TAG_END.test(written)) return false;
  const names = ['r', ...attributesOf(written).map(([name]) => name)];
  return new Set(names).size === names.length;
}

const tagsWith = (x: string) => ({
  row: new Literal(`<${x}row`),
  rowEnd: new Literal(`</${x}row>`),
  cell: new Literal(`<${x}c`),
  cellEnd: new Literal(`</${x}c>`),
  formula: new Literal(`<${x}f`),
  formulaEnd: new Literal(`</${x}f>`),
  value: new Literal(`<${x}v>`),
  valueEnd: new Literal(`</${x}v></${x}c>`),
  noValue: new Literal(`<${x}v/>`),
  inline: new Literal(`<${x}is><${x}t>`),
  inlineSpaced: new Literal(`<${x}is><${x}t xml:space="preserve">`),
  inlineEnd: new Literal(`</${x}t></${x}is></${x}c>`),
});

/** A cell of the row last scanned. What it stores is from `start` to `end`. */
export interface ScannedCell {
  tag: TagEnd;
  start: number;
  end: number;
  isEscaped: boolean;
  hasFormula: boolean;
  hasValue: boolean;
}

/** Finds the cells of a row that is written as Excel and the common libraries write it, and declines any other. */
export class RowScanner {
  line = 0;
  /** Its cells up to the last that has a value or a formula. */
  width = 0;
  /** By column. Those from `width` on are left from earlier rows. */
  readonly cells: ScannedCell[] = [];
  readonly #book: SharedParts;
  readonly #tagEnds = new ByteMemo<TagEnd>();
  readonly #bare: TagEnd;
  #rowTag: TagEnd;
  #formulaTag: TagEnd;
  #tags = tagsWith('');

  constructor(book: SharedParts) {
    this.#book = book;
    this.#bare = this.#rowTag = this.#formulaTag = tagEndOf('>', book);
  }

  usePrefix(prefix: string): void {
    this.#tags = tagsWith(prefix);
  }

  scan(markup: Markup, lineAbove: number): boolean {
    markup.passSpace();
    if (!markup.pass(this.#tags.row)) return false;
    let line = lineAbove + 1;
    if (markup.pass(REFERENCE)) {
      line = markup.passDigits();
      if (!markup.pass(QUOTE)) return false;
    }
    const tag = this.#passTagEnd(markup, this.#rowTag);
    if (!tag || line <= lineAbove || line > LIMITS.sheetRows) return false;
    this.#rowTag = tag;
    this.line = line;
    this.width = 0;
    return tag.isEmpty || this.#passCells(markup);
  }

  #passCells(markup: Markup): boolean {
    const { cells } = this;
    const tags = this.#tags;
    for (let next = 0; ; next++) {
      markup.passSpace();
      if (!markup.pass(tags.cell)) return markup.pass(tags.rowEnd);
      const column = markup.pass(REFERENCE) ? passReference(markup) : next;
      if (column < next || column >= LIMITS.columns) return false;
      while (cells.length <= column)
        cells.push({ tag: this.#bare, start: 0, end: 0, isEscaped: false, hasFormula: false, hasValue: false });
      for (; next < column; next++) clear(cells[next]);
      const cell = cells[column];
      const tag = this.#passTagEnd(markup, cell.tag);
      if (!tag) return false;
      if (tag !== cell.tag) cell.tag = tag;
      clear(cell);
      if (!tag.isEmpty && !this.#passContent(markup, cell)) return false;
      if (cell.hasValue || cell.hasFormula) this.width = column + 1;
    }
  }

  #passContent(markup: Markup, cell: ScannedCell): boolean {
    const tags = this.#tags;
    if ((cell.hasFormula = markup.pass(tags.formula)) && !this.#passFormula(markup)) return false;
    const isValue = markup.pass(tags.value);
    if (!isValue && !markup.pass(tags.inline) && !markup.pass(tags.inlineSpaced)) {
      cell.hasValue = markup.pass(tags.noValue);
      return markup.pass(tags.cellEnd);
    }
    cell.hasValue = true;
    cell.start = markup.at;
    markup.passText();
    cell.end = markup.at;
    cell.isEscaped = markup.isEscaped;
    return markup.pass(isValue ? tags.valueEnd : tags.inlineEnd);
  }

  #passFormula(markup: Markup): boolean {
    const tag = this.#passTagEnd(markup, this.#formulaTag);
    if (!tag) return false;
    if ((this.#formulaTag = tag).isEmpty) return true;
    markup.passText();
    return markup.pass(this.#tags.formulaEnd);
  }

  #passTagEnd(markup: Markup, likely: TagEnd): TagEnd | undefined {
    return markup.pass(likely.literal) ? likely : this.#passOtherTagEnd(markup);
  }

  #passOtherTagEnd(markup: Markup): TagEnd | undefined {
    const { bytes, words, at: start } = markup;
    let last = start;
    while (bytes[last] !== GREATER && bytes[last] !== LESS) last++;
    if (last - start > LONGEST_TAG) return undefined;
    markup.at = last + 1;
    const known = this.#tagEnds.get(words, start, markup.at);
    if (known) return known;
    const written = bytes.toString('latin1', start, markup.at);
    return isPlainTagEnd(written) ? this.#tagEnds.keep(tagEndOf(written, this.#book)) : undefined;
  }
}

function clear(cell: ScannedCell): void {
  cell.start = cell.end = 0;
  cell.isEscaped = cell.hasFormula = cell.hasValue = false;
}

/** Passes `AB7"` and gives its column; or else gives -1. */
function passReference(markup: Markup): number {
  const { bytes } = markup;
  let column = 0;
  for (let byte = bytes[markup.at]; byte >= UPPER_A && byte <= UPPER_Z; byte = bytes[++markup.at])
    column = column * 26 + (byte & 31);
  markup.passDigits();
  return markup.pass(QUOTE) ? column - 1 : -1;
}
