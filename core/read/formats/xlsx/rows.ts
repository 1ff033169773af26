import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import { keptText } from '../kept-text.ts';
import type { Row } from '../../rows/raw-table.ts';
import { columnOf, downwardMerge, type Merge } from './merges.ts';
import { dateText, isoCellText, numberText } from './numbers.ts';
import { isTrue, parseInSteps, RichText, type Attributes, type PartHandler } from './parts.ts';
import type { Workbook, Worksheet } from './workbook.ts';

export interface SheetRow extends Row {
  isNumber: boolean[];
  /** The columns of formulas that were never calculated. Their cells are blank. */
  uncalculated?: number[];
}

const EXCEL_COLUMNS = 2 ** 14;

class SheetHandler implements PartHandler {
  readonly rows: SheetRow[] = [];
  readonly #book: Workbook;
  readonly #sheet: string;
  readonly #value = new RichText();
  readonly #merges: Merge[] | undefined;
  #row: SheetRow = { cells: [], isNumber: [], line: 0 };
  #column = -1;
  #cell: Attributes = {};
  #hasFormula = false;
  #hasValue = false;
  #inData = false;

  constructor(book: Workbook, sheet: string, merges?: Merge[]) {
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
      this.#row = { cells: [], isNumber: [], line };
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
    const look = this.#book.looks[Number(style)] ?? 0;
    if (type === 's')
      return this.#put(this.#book.sharedString(Number(stored)) ?? this.#refuse('has lost some text'), false);
    if (type === 'b') return this.#put(isTrue(stored) ? 'TRUE' : 'FALSE', false);
    if (type === 'd') return this.#put(isoCellText(stored, look, this.#book.uses1904), false);
    if (type !== 'n') return this.#put(stored, false);
    const date = typeof look === 'number' ? undefined : dateText(Number(stored), look, this.#book.uses1904);
    this.#put(date ?? numberText(stored, typeof look === 'number' ? look : 0), date === undefined);
  }

  #put(text: string, isNumber: boolean): void {
    if (text === '') return;
    const row = this.#row;
    if (this.#column >= LIMITS.columns) pastLimit('columns', this.#book.file, row.line);
    while (row.cells.length < this.#column) {
      row.cells.push('');
      row.isNumber.push(false);
    }
    row.cells.push(keptText(text));
    row.isNumber.push(isNumber);
  }

  #refuse(fault: string): never {
    damaged('workbook', this.#book.file, `the sheet ${quoted(this.#sheet)} ${fault}`, this.#row.line);
  }
}

/** The rows of a sheet that hold anything, some at a time. Its cells merged downwards are added to `merges`. */
export async function* sheetRows(
  book: Workbook,
  { name, part }: Worksheet,
  merges?: Merge[],
): AsyncGenerator<SheetRow[]> {
  const handler = new SheetHandler(book, name, merges);
  for await (const _ of parseInSteps(part, book.file, handler)) yield handler.rows.splice(0);
}
