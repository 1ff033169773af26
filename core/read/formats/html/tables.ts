import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { damaged } from '../../rows/damaged.ts';
import { CoveredCells } from '../sheets/covered-cells.ts';
import type { HeldBook, HeldSheet } from '../sheets/held.ts';
import type { Attributes, PartHandler } from '../xlsx/parts.ts';
import { htmlCell } from './cells.ts';
import { hidingFinder } from './hidden.ts';
import { currencyFinder } from './styles.ts';
import { walkTags } from './tags.ts';

const ROW_GROUPS = new Set(['thead', 'tbody', 'tfoot']);
const BLOCKS = new Set(['p', 'div', 'li']);
const HOLDS_TEXT = new Set([...BLOCKS, 'span', 'font', 'a', 'b', 'i', 'label']);

const spanOf = (written = ''): number => Math.max(1, Number.parseInt(written) || 1);

/** A table whose end has not come yet. */
class OpenTable {
  readonly sheet: HeldSheet;
  line = 0;
  width = 0;
  /** It has only `th` cells. */
  isHeading = true;
  startsWithHeading = false;
  filledCells = 0;
  /** The most cells of any table inside it. */
  innerCells = 0;
  /** Its text, while it has one row. Pages use such a table to lay out one value. */
  soleRow = '';
  cell: { text: string; attributes: Attributes; column: number; currency?: string } | undefined;
  /** The element of the open cell that hides its text, such as a key to sort by, and how deep its like are nested. */
  hidden: { name: string; depth: number } | undefined;
  #column = 0;
  #inRow = false;
  readonly #covered = new CoveredCells();

  constructor(sheet: HeldSheet) {
    this.sheet = sheet;
  }

  startRow(): void {
    this.endRow();
    [this.#column, this.#inRow] = [0, true];
    this.line++;
  }

  startCell(isHeading: boolean, attributes: Attributes, currency?: string): void {
    this.endCell();
    if (!this.#inRow) this.startRow();
    const left = (this.#column = this.#covered.nextFree(this.line, this.#column));
    this.#column += Math.min(spanOf(attributes.colspan), LIMITS.columns);
    this.width = Math.max(this.width, this.#column);
    this.isHeading &&= isHeading;
    if (this.line === 1) this.startsWithHeading = this.isHeading;
    this.cell = { text: '', attributes, column: left, currency };
    const down = attributes.rowspan === '0' ? LIMITS.sheetRows : spanOf(attributes.rowspan) - 1;
    if (down === 0) return;
    const range = { top: this.line, bottom: this.line + down, left, right: this.#column - 1 };
    this.sheet.merge(range);
    this.#covered.add(range);
  }

  endCell(): void {
    if (!this.cell) return;
    const cell = htmlCell(this.cell.text, this.cell.attributes);
    this.sheet.put(this.line, this.cell.column, { currency: this.cell.currency, ...cell });
    if (cell.text !== '') this.filledCells++;
    if (this.line === 1) this.soleRow += ` ${cell.text}`;
    this.cell = this.hidden = undefined;
  }

  endRow(): void {
    this.endCell();
    this.#inRow = false;
  }

  /** No cell reaches out of its group of rows. */
  endGroup(): void {
    this.endRow();
    this.#covered.endAt(this.line);
  }
}

class PageHandler implements PartHandler {
  readonly #book: HeldBook;
  readonly #open: OpenTable[] = [];
  readonly #currencyOf: (cell: Attributes) => string | undefined;
  readonly #isHidden: (name: string, attributes: Attributes) => boolean;
  /** The last table to end that was more than one value's layout. */
  #last: OpenTable | undefined;
  #caption: string | undefined;
  readonly #isFromExcel: boolean;

  constructor(book: HeldBook, page: string) {
    this.#currencyOf = currencyFinder(page);
    this.#isHidden = hidingFinder(page);
    this.#book = book;
    this.#isFromExcel = page.includes('urn:schemas-microsoft-com:office:excel');
  }

  open(name: string, attributes: Attributes): void {
    const table = this.#open.at(-1);
    if (name === 'table') return this.#startTable();
    if (table?.cell && HOLDS_TEXT.has(name)) this.#noteHidden(table, name, attributes);
    if (name === 'td' || name === 'th') table?.startCell(name === 'th', attributes, this.#currencyOf(attributes));
    else if (name === 'tr') table?.startRow();
    else if (ROW_GROUPS.has(name)) table?.endGroup();
    else if (name === 'caption') this.#caption = '';
    else if (name === 'br' || BLOCKS.has(name)) this.#add('\n');
    // A footnote's number must not become one more digit.
    else if (name === 'sup') this.#add('^');
  }

  text(text: string): void {
    if (this.#caption !== undefined && !this.#open.at(-1)?.cell) this.#caption += text;
    this.#add(text.replace(/[ \t\r\n\u00a0]+/g, ' '));
  }

  close(name: string): void {
    const table = this.#open.at(-1);
    if (table?.hidden?.name === name && --table.hidden.depth === 0) table.hidden = undefined;
    if (name === 'td' || name === 'th') table?.endCell();
    else if (name === 'tr') table?.endRow();
    else if (ROW_GROUPS.has(name)) table?.endGroup();
    else if (name === 'table' && table) this.#endTable(table);
    else if (BLOCKS.has(name)) this.#add(' ');
    else if (name === 'caption' && table) {
      table.sheet.name = this.#caption?.replace(/\s+/g, ' ').trim().slice(0, 100) || table.sheet.name;
      this.#caption = undefined;
    }
  }

  finish(): void {
    if (this.#open.length > 0) damaged('web page', this.#book.file, 'a table has no end');
  }

  #noteHidden(table: OpenTable, name: string, attributes: Attributes): void {
    if (table.hidden?.name === name) table.hidden.depth++;
    if (table.hidden || !this.#isHidden(name, attributes)) return;
    // Excel hides the end of a text that is too long for its column.
    if (!(this.#isFromExcel && table.cell?.text.trim())) table.hidden = { name, depth: 1 };
  }

  #add(text: string): void {
    const { cell, hidden } = this.#open.at(-1) ?? {};
    if (cell && !hidden && (cell.text += text).length > LIMITS.lineBytes) pastLimit('cellBytes', this.#book.file);
  }

  #startTable(): void {
    if (this.#open.length === LIMITS.nesting) pastLimit('nesting', this.#book.file);
    this.#open.push(new OpenTable(this.#book.addSheet(`Table ${this.#book.sheets.length + 1}`)));
  }

  #endTable(table: OpenTable): void {
    table.endGroup();
    this.#open.pop();
    const { sheet, line, filledCells, innerCells, width, isHeading } = table;
    const above = this.#last?.width === width && !table.startsWithHeading ? this.#last : undefined;
    // A grid that scrolls has its header in one table and its rows in the next.
    if (above?.isHeading && above.line === 1) sheet.putAbove(above.sheet);
    else {
      sheet.isHidden = line < 2 || innerCells > filledCells;
      if (above && width > 1 && innerCells === 0) above.sheet.mayGoOnIn = sheet;
    }
    if (line > 1 || isHeading || this.#open.length === 0) this.#last = table;
    const outer = this.#open.at(-1);
    if (!outer) return;
    outer.innerCells = Math.max(outer.innerCells, innerCells, filledCells);
    // Where the outer table is the data, a cell that holds rows must not pass for a blank.
    if (filledCells > 0) this.#add(line === 1 ? `${table.soleRow} ` : ` [${sheet.name}] `);
  }
}

/** Adds a sheet for each table of a page. Those that only lay the page out are tried last. */
export function addTables(page: string, book: HeldBook): void {
  const handler = new PageHandler(book, page);
  walkTags(page, handler);
  handler.finish();
}
