import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Member } from '../members.ts';
import type { Workbook } from '../sheets/book.ts';
import { GENERAL, numberCell, type CellFormat, type SheetCell } from '../sheets/cells.ts';
import { HeldBook, type HeldSheet } from '../sheets/held.ts';
import { CoveredCells } from '../sheets/covered-cells.ts';
import { wholeText, xmlEncoding } from '../text-blocks.ts';
import { isTrue, localName, partParser, type Attributes, type PartHandler } from '../xlsx/parts.ts';
import { formatCalled, momentCellText } from './values.ts';

/** LibreOffice declares all of these, and Excel does not. */
const LIBREOFFICE_PREFIXES = ['xmlns:c', 'xmlns:x2', 'xmlns:xsi'];
const IN_DOUBT = 'leaves in doubt which columns the values beside a merged cell are in';

class SpreadsheetHandler implements PartHandler {
  readonly #book: HeldBook;
  readonly #formats = new Map<string | undefined, CellFormat>();
  readonly #path: string[] = [];
  #sheet: HeldSheet | undefined;
  #covered = new CoveredCells();
  /** Whether the sheet counts the cells that a merge covers. Excel does, and LibreOffice leaves them out. */
  #habits = { counts: false, skips: false };
  /** LibreOffice leaves covered cells out of `Index` too, and writes every row to the sheet's full width. */
  #isLibreOffice = false;
  #width: number | undefined;
  #uses1904 = false;
  #styleId: string | undefined;
  /** The styles that a cell takes when it names none. */
  #inherited: { table?: string; row?: string; columns: (string | undefined)[] } = { columns: [] };
  #line = 0;
  #lastLine = 0;
  #column = 0;
  #lastColumn = 0;
  #cell: Attributes = {};
  #data: { type: string; text: string; isOpen: boolean } | undefined;

  constructor(book: HeldBook) {
    this.#book = book;
  }

  open(name: string, written: Attributes): void {
    const parent = this.#path.at(-1);
    this.#path.push(name);
    const attributes: Attributes = {};
    for (const key in written) attributes[localName(key)] = written[key];
    const { Index, Span, StyleID } = attributes;
    if (name === 'Cell') {
      [this.#column, this.#lastColumn] = this.#placeAfter(this.#lastColumn, Index, attributes.MergeAcross);
      [this.#cell, this.#data] = [attributes, undefined];
    } else if (name === 'Data' && parent === 'Cell')
      this.#data = { type: attributes.Type ?? '', text: '', isOpen: true };
    else if (name === 'Row') {
      [this.#line, this.#lastLine] = this.#placeAfter(this.#lastLine, Index, Span);
      [this.#lastColumn, this.#inherited.row] = [0, StyleID];
    } else if (name === 'Column' && parent === 'Table') {
      [this.#column, this.#lastColumn] = this.#placeAfter(this.#lastColumn, Index, Span);
      this.#inherited.columns.fill(StyleID, this.#column - 1, this.#lastColumn);
    } else if (name === 'Table') {
      this.#inherited = { table: StyleID, columns: Array.from({ length: LIMITS.columns }) };
      [this.#lastLine, this.#lastColumn, this.#width] = [0, 0, undefined];
      [this.#covered, this.#habits] = [new CoveredCells(), { counts: false, skips: false }];
    } else if (name === 'Worksheet')
      this.#sheet = this.#book.addSheet(attributes.Name ?? `Sheet${this.#book.sheets.length + 1}`);
    else if (name === 'Style')
      this.#formats.set((this.#styleId = attributes.ID), this.#formats.get(attributes.Parent ?? 'Default') ?? GENERAL);
    else if (name === 'NumberFormat' && parent === 'Style')
      this.#formats.set(this.#styleId, formatCalled(attributes.Format ?? ''));
    else if (name === 'Date1904') this.#uses1904 = true;
    else if (name === 'Workbook') this.#isLibreOffice = LIBREOFFICE_PREFIXES.every((key) => key in written);
  }

  text(text: string): void {
    if (this.#data?.isOpen && (this.#data.text += text).length > LIMITS.cellBytes)
      pastLimit('cellBytes', this.#book.file, this.#line);
    if (this.#sheet && this.#path.at(-1) === 'Visible') this.#sheet.isHidden = text.includes('Hidden');
  }

  close(name: string): void {
    this.#path.pop();
    if (name === 'Data' && this.#data) this.#data.isOpen = false;
    if (name === 'Row' && this.#isLibreOffice) this.#checkWidth();
    if (name !== 'Cell' || !this.#sheet) return;
    if (!this.#isLibreOffice) this.#passCovered();
    const top = this.#line;
    const left = this.#isLibreOffice ? this.#covered.freeAfter(top, this.#column - 1) : this.#column - 1;
    const { Formula, MergeDown = 0 } = this.#cell;
    const { type = '', text = '' } = this.#data ?? {};
    if (Formula && text === '' && type !== 'String') this.#sheet.putUncalculated(top, left);
    else if (text !== '') this.#sheet.put(top, left, this.#cellOf(type, text, left));
    const range = { top, bottom: top + (Number(MergeDown) || 0), left, right: left + this.#lastColumn - this.#column };
    this.#sheet.merge(range);
    this.#covered.add(range);
  }

  /** A file that only borrows LibreOffice's opening shows it by a row that comes out at another width. */
  #checkWidth(): void {
    const width = this.#covered.freeAfter(this.#line, this.#lastColumn);
    if (!this.#covered.anyBefore(this.#line, width)) this.#width ??= width;
    else if (width !== this.#width) this.#refuse(IN_DOUBT);
  }

  /** Moves a value that would be hidden under a merged cell to the next free column. */
  #passCovered(): void {
    const [line, column, habits] = [this.#line, this.#column - 1, this.#habits];
    const shift = this.#covered.nextFree(line, column) - column;
    const [hasIndex, hasValue] = [this.#cell.Index !== undefined, Boolean(this.#data?.text)];
    if (shift > 0 && hasValue && !hasIndex) {
      habits.skips = true;
      this.#column += shift;
      this.#lastColumn += shift;
    } else if (hasIndex ? hasValue && this.#covered.anyBefore(line, column + 1) : shift > 0) habits.counts = true;
    if ((habits.skips && habits.counts) || (shift > 0 && hasValue && hasIndex)) this.#refuse(IN_DOUBT);
  }

  #cellOf(type: string, text: string, left: number): SheetCell {
    const { row, columns, table } = this.#inherited;
    const style = this.#cell.StyleID ?? row ?? columns[left] ?? table ?? 'Default';
    const format = this.#formats.get(style) ?? GENERAL;
    const stored = text.trim();
    // Exports mark any text as a number, such as `1,234`, whose comma must stay in doubt.
    if (type === 'Number' && stored !== '' && Number.isFinite(Number(stored)))
      return numberCell(stored, format, this.#uses1904);
    if (type === 'DateTime') return { text: momentCellText(stored, format, this.#uses1904) };
    return { text: type === 'Boolean' ? (isTrue(stored) ? 'TRUE' : 'FALSE') : text };
  }

  /** The first and last place of a row, column or cell, counted from 1. */
  #placeAfter(last: number, index: string | undefined, more = '0'): [number, number] {
    const first = index === undefined ? last + 1 : Number(index);
    if (Number.isInteger(first) && first > last && /^\d+$/.test(more)) return [first, first + Number(more)];
    this.#refuse('has rows or cells out of order');
  }

  #refuse(fault: string): never {
    damaged('workbook', this.#book.file, `the sheet ${quoted(this.#sheet?.name ?? '')} ${fault}`, this.#line);
  }
}

/** XML Spreadsheet 2003. */
export async function openXmlSpreadsheet(member: Member): Promise<Workbook> {
  const { file } = member;
  const book = new HeldBook(file);
  const parser = partParser(new SpreadsheetHandler(book), file, (fault) => damaged('workbook', file, fault));
  parser.write((await wholeText(member.bytes(), xmlEncoding(member.head, member.encoding), file)).trimStart()).close();
  return book;
}
