import { LIMITS, pastLimit } from '../../limits.ts';
import { quoted } from '../../problem.ts';
import { damaged } from '../damaged.ts';
import type { Row } from '../raw-table.ts';
import { dateText, numberText } from './numbers.ts';
import { parseInSteps, RichText, type Attributes, type PartHandler } from './parts.ts';
import type { Workbook, Worksheet } from './workbook.ts';

/** Stands for a formula that was saved without its result. A blank would pass for an empty cell. */
export const NO_VALUE = '#FORMULA WITH NO STORED VALUE';

const EXCEL_COLUMNS = 2 ** 14;

/** 0 for `A7`, 27 for `AB7`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

class SheetHandler implements PartHandler {
  readonly rows: Row[] = [];
  readonly #book: Workbook;
  readonly #sheet: string;
  readonly #value = new RichText();
  #row = { cells: [] as string[], isNumber: [] as boolean[], line: 0 };
  #column = -1;
  #cell: Attributes = {};
  #hasFormula = false;
  #inData = false;

  constructor(book: Workbook, sheet: string) {
    this.#book = book;
    this.#sheet = sheet;
  }

  open(name: string, attributes: Attributes): void {
    if (!this.#inData) this.#inData = name === 'sheetData';
    else if (name === 'c') {
      const column = attributes.r === undefined ? this.#column + 1 : columnOf(attributes.r);
      if (column <= this.#column || column >= EXCEL_COLUMNS) this.#refuse('has cells out of order');
      this.#column = column;
      this.#cell = attributes;
      this.#hasFormula = false;
    } else if (name === 'row') {
      const line = attributes.r === undefined ? this.#row.line + 1 : Number(attributes.r);
      if (!Number.isInteger(line) || line <= this.#row.line) this.#refuse('has rows out of order');
      if (line > LIMITS.sheetRows) pastLimit('sheetRows', this.#book.file);
      this.#row = { cells: [], isNumber: [], line };
      this.#column = -1;
    } else if (name === 'f') this.#hasFormula = true;
    else this.#value.pass(name, true);
  }

  text(text: string): void {
    this.#value.add(text, this.#book.file);
  }

  close(name: string): void {
    if (!this.#inData) return;
    if (name === 'c') this.#endCell();
    else if (name === 'row' && this.#row.cells.length > 0) this.rows.push(this.#row);
    else if (name === 'sheetData') this.#inData = false;
    else this.#value.pass(name, false);
  }

  #endCell(): void {
    const stored = this.#value.take();
    const { t: type = 'n', s: style = '0' } = this.#cell;
    if (stored === '') return this.#hasFormula && type !== 'str' ? this.#put(NO_VALUE, false) : undefined;
    if (type === 's')
      return this.#put(this.#book.sharedString(Number(stored)) ?? this.#refuse('has lost some text'), false);
    if (type === 'b') return this.#put(stored === '1' || stored === 'true' ? 'TRUE' : 'FALSE', false);
    if (type === 'd') return this.#put(stored.replace(/Z$/, '').replace(/T00:00:00(?:\.0+)?$/, ''), false);
    if (type !== 'n') return this.#put(stored, false);
    const look = this.#book.looks[Number(style)] ?? 0;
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
    row.cells.push(text);
    row.isNumber.push(isNumber);
  }

  #refuse(fault: string): never {
    damaged('workbook', this.#book.file, `the sheet ${quoted(this.#sheet)} ${fault}`, this.#row.line);
  }
}

/** The rows of a sheet that hold anything, some at a time. */
export async function* sheetRows(book: Workbook, { name, part }: Worksheet): AsyncGenerator<Row[]> {
  const handler = new SheetHandler(book, name);
  for await (const _ of parseInSteps(part, book.file, handler)) yield handler.rows.splice(0);
}
