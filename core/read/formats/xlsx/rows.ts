import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { ZipMember } from '../archives/zip.ts';
import type { RowSink, SheetRow } from '../sheets/book.ts';
import { emptyRow, putCell } from '../sheets/cells.ts';
import { columnOf, downwardMerge, type Merge } from '../sheets/merges.ts';
import { ScannedBytes } from './byte-cells.ts';
import type { Markup } from './markup.ts';
import { parseInSteps, RichText, type Attributes, type PartHandler } from './parts.ts';
import { RowScanner } from './row-scanner.ts';
import type { Shortcut } from './shortcut.ts';
import { cellKindOf, isCalculated, storedCell, type CellKind, type SharedParts } from './stored-cells.ts';

const EXCEL_COLUMNS = 2 ** 14;

/** Makes a sheet's rows, of the parser's events and of the regular rows that it scans itself. */
class SheetHandler implements PartHandler, Shortcut {
  readonly element = 'row';
  readonly depth = 2;
  readonly #book: SharedParts;
  readonly #sheet: string;
  readonly #sink: RowSink;
  readonly #merges: Merge[] | undefined;
  readonly #scanner: RowScanner;
  readonly #scanned: ScannedBytes;
  readonly #value = new RichText();
  #line = 0;
  #row: SheetRow | undefined;
  #column = -1;
  #cell: Attributes = {};
  #hasFormula = false;
  #hasValue = false;
  #inData = false;

  constructor(book: SharedParts, sheet: string, sink: RowSink, merges?: Merge[]) {
    this.#merges = merges;
    this.#book = book;
    this.#sheet = sheet;
    this.#sink = sink;
    this.#scanner = new RowScanner(book);
    this.#scanned = new ScannedBytes(this.#scanner, book);
  }

  open(name: string, attributes: Attributes): void {
    if (!this.#inData) {
      this.#inData = name === 'sheetData';
      if (name === 'mergeCell') this.#noteMerge(attributes.ref ?? '');
    } else if (name === 'c') {
      const column = attributes.r === undefined ? this.#column + 1 : columnOf(attributes.r);
      if (!this.#row || column <= this.#column || column >= EXCEL_COLUMNS) this.#refuse('has cells out of order');
      this.#column = column;
      this.#cell = attributes;
      this.#hasFormula = this.#hasValue = false;
    } else if (name === 'row') {
      const line = attributes.r === undefined ? this.#line + 1 : Number(attributes.r);
      if (this.#row || !Number.isInteger(line) || line <= this.#line) this.#refuse('has rows out of order');
      if (line > LIMITS.sheetRows) pastLimit('sheetRows', this.#book.file);
      this.#row = emptyRow((this.#line = line));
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
    if (name === 'c' && this.#row) {
      const kind = cellKindOf(this.#cell, this.#book);
      this.#put(this.#row, this.#column, this.#value.take(), kind, this.#hasFormula, this.#hasValue);
    } else if (name === 'row' && this.#row) {
      this.#end(this.#row);
      this.#row = undefined;
    } else if (name === 'sheetData') this.#inData = false;
    else this.#value.pass(name, false);
  }

  isReady(): boolean {
    return this.#inData && !this.#row && this.#value.isIdle;
  }

  usePrefix(prefix: string): void {
    this.#scanner.usePrefix(prefix);
  }

  take(markup: Markup): boolean {
    const scanner = this.#scanner;
    if (!scanner.scan(markup, this.#line)) return false;
    this.#line = scanner.line;
    if (this.#scanned.load(markup) && this.#sink.addBytes(this.#scanned)) return true;
    const row = emptyRow(scanner.line);
    for (let column = 0; column < scanner.width; column++) {
      const { start, end, isEscaped, tag, hasFormula, hasValue } = scanner.cells[column];
      this.#put(row, column, markup.textOf(start, end, isEscaped), tag, hasFormula, hasValue);
    }
    this.#end(row);
    return true;
  }

  #noteMerge(reference: string): void {
    const merge = downwardMerge(reference);
    if (!merge || !this.#merges) return;
    if (this.#merges.push(merge) > LIMITS.rows) pastLimit('rows', this.#book.file);
  }

  #put(row: SheetRow, column: number, stored: string, kind: CellKind, hasFormula: boolean, hasValue: boolean): void {
    const book = this.#book;
    if (hasFormula && !isCalculated(stored, kind, hasValue, book)) (row.uncalculated ??= []).push(column);
    else if (stored !== '')
      putCell(row, column, storedCell(stored, kind, book) ?? this.#refuse('has lost some text'), book.file);
  }

  #end(row: SheetRow): void {
    if (row.cells.length > 0 || row.uncalculated) this.#sink.add(row);
  }

  #refuse(fault: string): never {
    damaged('workbook', this.#book.file, `the sheet ${quoted(this.#sheet)} ${fault}`, this.#line);
  }
}

export async function* sheetRows(
  book: SharedParts,
  name: string,
  part: ZipMember,
  merges?: Merge[],
  sink?: RowSink,
): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  const handler = new SheetHandler(book, name, sink ?? { add: (row) => rows.push(row), addBytes: () => false }, merges);
  for await (const _ of parseInSteps(part, book.file, handler, handler)) yield rows.splice(0);
}
