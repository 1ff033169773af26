import { LIMITS } from '../../../base/limits.ts';
import { keptText } from '../kept-text.ts';
import { ByteCell, type ByteRow } from '../sheets/book.ts';
import { LONGEST_NUMBER, writeNumber } from '../sheets/number-bytes.ts';
import { ByteMemo } from './byte-memo.ts';
import { Markup } from './markup.ts';
import type { RowScanner, ScannedCell, TagEnd } from './row-scanner.ts';
import { isCalculated, storedCell, type SharedParts } from './stored-cells.ts';

const [SPACE, EQUALS, ZERO] = Buffer.from(' =0');
const BLANK = new ByteCell(new Uint8Array(0));

/** The number that some digits spell; -1 for any other text. */
function indexIn(bytes: Uint8Array, start: number, end: number): number {
  if (end - start > 9) return -1;
  let index = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return -1;
    index = index * 10 + digit;
  }
  return index;
}

/** The scanner's row, with each cell that is asked for as the bytes of what `storedCell` and `putCell` make of it. */
export class ScannedBytes implements ByteRow {
  line = 0;
  width = 0;
  readonly #scanner: RowScanner;
  readonly #book: SharedParts;
  /** By column: a shared string's number, and a cell of each kind to use again. */
  readonly #indexes = new Int32Array(LIMITS.columns);
  readonly #texts: ByteCell[] = [];
  readonly #numbers: ByteCell[] = [];
  /** Dates, above all: they are slow to spell, and most come again. */
  readonly #spelled = new ByteMemo<{ tag: TagEnd; cell: ByteCell | undefined }>();
  #markup = new Markup(Buffer.alloc(0));

  constructor(scanner: RowScanner, book: SharedParts) {
    this.#scanner = scanner;
    this.#book = book;
  }

  /** False if the row has a cell that calls for a warning or a refusal, or might. */
  load(markup: Markup): boolean {
    const { cells, width, line } = this.#scanner;
    const { strings } = this.#book;
    if (markup !== this.#markup) this.#markup = markup;
    for (let column = 0; column < width; column++) {
      const cell = cells[column];
      if (cell.hasFormula && !this.#isCalculated(cell)) return false;
      if (cell.tag.reading !== 'shared' || cell.start === cell.end) continue;
      const index = (this.#indexes[column] = indexIn(markup.bytes, cell.start, cell.end));
      if (index < 0 || index >= strings.count) return false;
    }
    while (this.#texts.length < width) {
      this.#texts.push(new ByteCell(BLANK.bytes));
      this.#numbers.push(Object.assign(new ByteCell(new Uint8Array(LONGEST_NUMBER)), { isNumber: true }));
    }
    this.line = line;
    this.width = width;
    return strings.longest <= LIMITS.cellBytes;
  }

  cellAt(column: number): ByteCell | undefined {
    if (column >= this.width) return BLANK;
    const scanned = this.#scanner.cells[column];
    const { start, end, tag } = scanned;
    if (start === end) return BLANK;
    if (tag.reading === 'shared') {
      const { bytes, words, offsets } = this.#book.strings;
      const index = this.#indexes[column];
      return this.#text(column, bytes, words, offsets[index], offsets[index + 1]) ?? this.#spell(scanned);
    }
    const { bytes, words } = this.#markup;
    if (tag.reading === 'number') {
      const cell = this.#numbers[column];
      cell.currency = tag.format.currency;
      if ((cell.end = writeNumber(bytes, start, end, cell.bytes)) > 0) return cell;
    }
    const isText = tag.reading === 'text' && !scanned.isEscaped;
    return (isText && this.#text(column, bytes, words, start, end)) || this.#spell(scanned);
  }

  #isCalculated({ start, end, isEscaped, tag, hasValue }: ScannedCell): boolean {
    const mayBeZero = this.#book.calculatesOnOpening && (isEscaped || this.#markup.bytes[start] === ZERO);
    if (start < end && !mayBeZero) return true;
    return isCalculated(this.#markup.textOf(start, end, isEscaped), tag, hasValue, this.#book);
  }

  /** Undefined for text that may be written as `="0120"`. */
  #text(column: number, bytes: Uint8Array, words: DataView, start: number, end: number): ByteCell | undefined {
    if (start === end) return BLANK;
    if (bytes[start] === EQUALS || bytes[start] === SPACE) return undefined;
    const cell = this.#texts[column];
    if (cell.words !== words) {
      cell.bytes = bytes;
      cell.words = words;
    }
    cell.start = start;
    cell.end = end;
    return cell;
  }

  #spell({ start, end, isEscaped, tag }: ScannedCell): ByteCell | undefined {
    const known = this.#spelled.get(this.#markup.words, start, end);
    if (known?.tag.type === tag.type && known.tag.format === tag.format) return known.cell;
    const stored = this.#markup.textOf(start, end, isEscaped);
    const { text = '', isNumber = false, currency } = storedCell(stored, tag, this.#book) ?? {};
    const cell = Object.assign(new ByteCell(Buffer.from(keptText(text))), { isNumber, currency });
    return this.#spelled.keep({ tag, cell: isNumber && !/^-?\d+(?:\.\d+)?$/.test(text) ? undefined : cell }).cell;
  }
}
