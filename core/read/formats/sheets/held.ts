import { LIMITS, pastLimit } from '../../../base/limits.ts';
import type { SheetRow, Workbook, Worksheet } from './book.ts';
import { emptyRow, putCell, type SheetCell } from './cells.ts';
import type { Merge } from './merges.ts';

const ROWS_AT_A_TIME = 256;
/** A row or a merged range takes about the memory of so many cells. */
const CELLS_A_ROW = 8;

/** A workbook that is parsed whole and held in memory, so that its cells count against one limit. */
export class HeldBook implements Workbook {
  readonly file: string;
  readonly sheets: HeldSheet[] = [];
  #cellCount = 0;

  constructor(file: string) {
    this.file = file;
  }

  addSheet(name: string, isHidden = false): HeldSheet {
    if (this.sheets.length === LIMITS.members) pastLimit('members', this.file);
    const sheet = new HeldSheet(this, name, isHidden);
    this.sheets.push(sheet);
    return sheet;
  }

  spend(cells: number): void {
    if ((this.#cellCount += cells) > LIMITS.heldCells) pastLimit('heldCells', this.file);
  }
}

/** Takes its cells in any order, by rows from 1 and columns from 0. */
export class HeldSheet implements Worksheet {
  name: string;
  isHidden: boolean;
  mayGoOnIn?: Worksheet;
  readonly #book: HeldBook;
  readonly #rows = new Map<number, SheetRow>();
  readonly #merges: Merge[] = [];

  constructor(book: HeldBook, name: string, isHidden: boolean) {
    this.#book = book;
    this.name = name;
    this.isHidden = isHidden;
  }

  put(line: number, column: number, cell: SheetCell): void {
    if (cell.text === '') return;
    const row = this.#rowAt(line);
    const before = row.cells.length;
    putCell(row, column, cell, this.#book.file);
    this.#book.spend(row.cells.length - before);
  }

  putUncalculated(line: number, column: number): void {
    (this.#rowAt(line).uncalculated ??= []).push(column);
  }

  merge(range: Merge): void {
    if (range.bottom <= range.top) return;
    this.#book.spend(CELLS_A_ROW);
    this.#merges.push(range);
  }

  /** Moves another sheet's first row to above this one's, as its row 0. */
  putAbove(other: HeldSheet): void {
    const row = other.#rows.get(1);
    if (row) this.#rows.set(0, { ...row, line: 0 });
    other.#rows.delete(1);
  }

  *rows(merges?: Merge[]): Generator<SheetRow[]> {
    for (const range of this.#merges) merges?.push(range);
    const rows = [...this.#rows.values()].sort((a, b) => a.line - b.line);
    for (let at = 0; at < rows.length; at += ROWS_AT_A_TIME) {
      yield rows
        .slice(at, at + ROWS_AT_A_TIME)
        .map((row) => ({ ...row, cells: [...row.cells], isNumber: [...row.isNumber] }));
    }
  }

  #rowAt(line: number): SheetRow {
    let row = this.#rows.get(line);
    if (row) return row;
    if (line > LIMITS.sheetRows) pastLimit('sheetRows', this.#book.file);
    this.#book.spend(CELLS_A_ROW);
    this.#rows.set(line, (row = emptyRow(line)));
    return row;
  }
}
