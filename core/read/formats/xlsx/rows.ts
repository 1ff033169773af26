import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { ZipMember } from '../archives/zip.ts';
import type { SheetRow } from '../sheets/book.ts';
import { emptyRow, GENERAL, numberCell, putCell, type CellFormat, type SheetCell } from '../sheets/cells.ts';
import { columnOf, downwardMerge, type Merge } from '../sheets/merges.ts';
import { isoCellText } from '../sheets/numbers.ts';
import { isTrue, parseInSteps, RichText, type Attributes, type PartHandler } from './parts.ts';

/** What is needed to read any of a workbook's sheets. */
export interface SharedParts {
  file: string;
  uses1904: boolean;
  /** Its writer left the formulas for Excel to calculate. */
  calculatesOnOpening: boolean;
  /** For each cell style. */
  formats: CellFormat[];
  sharedString(index: number): string | undefined;
}

const EXCEL_COLUMNS = 2 ** 14;

class SheetHandler implements PartHandler {
  readonly rows: SheetRow[] = [];
  readonly #book: SharedParts;
  readonly #sheet: string;
  readonly #value = new RichText();
  readonly #merges: Merge[] | undefined;
  #row = emptyRow(0);
  #column = -1;
  #cell: Attributes = {};
  #hasFormula = false;
  #hasValue = false;
  #inData = false;

  constructor(book: SharedParts, sheet: string, merges?: Merge[]) {
    this.#merges = merges;
    this.#book = book;
    this.#sheet = sheet;
  }

  open(name: string, attributes: Attributes): void {
    if (!this.#inData) {
      this.#inData = name === 'sheetData';
      if (name === 'mergeCell') this.#noteMerge(attributes.ref ?? '');
    } else if (name === 'c') {
      const column = attributes.r === undefined ? this.#column + 1 : columnOf(attributes.r);
      if (column <= this.#column || column >= EXCEL_COLUMNS) this.#refuse('has cells out of order');
      this.#column = column;
      this.#cell = attributes;
      this.#hasFormula = this.#hasValue = false;
    } else if (name === 'row') {
      const line = attributes.r === undefined ? this.#row.line + 1 : Number(attributes.r);
      if (!Number.isInteger(line) || line <= this.#row.line) this.#refuse('has rows out of order');
      if (line > LIMITS.sheetRows) pastLimit('sheetRows', this.#book.file);
      this.#row = emptyRow(line);
      this.#column = -1;
    } else if (name === 'f') this.#hasFormula = true;
    else {
      this.#hasValue = true;
      this.#value.pass(name, true);
    }
  }

  text(text: string): void {
    this.#value.add(text, this.#book.file);
  }

  close(name: string): void {
    if (!this.#inData) return;
    if (name === 'c') this.#endCell();
    else if (name === 'row' && (this.#row.cells.length > 0 || this.#row.uncalculated)) this.rows.push(this.#row);
    else if (name === 'sheetData') this.#inData = false;
    else this.#value.pass(name, false);
  }

  #noteMerge(reference: string): void {
    const merge = downwardMerge(reference);
    if (!merge || !this.#merges) return;
    if (this.#merges.push(merge) > LIMITS.rows) pastLimit('rows', this.#book.file);
  }

  /** A writer that cannot calculate stores nothing, or stores 0 and asks Excel to calculate on opening. */
  #isCalculated(stored: string, type: string): boolean {
    if (stored === '') return this.#hasValue && type !== 'n';
    return !(this.#book.calculatesOnOpening && type !== 's' && /^0(?:\.0*)?$/.test(stored));
  }

  #endCell(): void {
    const stored = this.#value.take();
    const { t: type = 'n', s: style = '0' } = this.#cell;
    if (this.#hasFormula && !this.#isCalculated(stored, type))
      return void (this.#row.uncalculated ??= []).push(this.#column);
    if (stored === '') return;
    putCell(this.#row, this.#column, this.#cellOf(stored, type, this.#book.formats[Number(style)]), this.#book.file);
  }

  #cellOf(stored: string, type: string, format = GENERAL): SheetCell {
    if (type === 'n') return numberCell(stored, format, this.#book.uses1904);
    if (type === 's') return { text: this.#book.sharedString(Number(stored)) ?? this.#refuse('has lost some text') };
    if (type === 'b') return { text: isTrue(stored) ? 'TRUE' : 'FALSE' };
    return { text: type === 'd' ? isoCellText(stored, format.look, this.#book.uses1904) : stored };
  }

  #refuse(fault: string): never {
    damaged('workbook', this.#book.file, `the sheet ${quoted(this.#sheet)} ${fault}`, this.#row.line);
  }
}

export async function* sheetRows(
  book: SharedParts,
  name: string,
  part: ZipMember,
  merges?: Merge[],
): AsyncGenerator<SheetRow[]> {
  const handler = new SheetHandler(book, name, merges);
  for await (const _ of parseInSteps(part, book.file, handler)) yield handler.rows.splice(0);
}
