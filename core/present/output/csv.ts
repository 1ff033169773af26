import { grown, sequence } from '../../base/tables/arrays.ts';
import { rowCountOf } from '../../base/tables/column.ts';
import { radixSort } from '../../base/tables/sort.ts';
import { csvCell } from '../../base/values/inert-cell.ts';
import { cellsOf, spelledCells, SPARE_BYTES, type Cells } from './csv-cells.ts';
import { linePieces, type Band } from './csv-lines.ts';
import { lineCountOf, rowsOfLines, type Sheet, type SheetColumn } from './sheet.ts';

/** Each block of lines reads through the tables once, so there are few. Its text should still fit the processor's cache. */
const MOST_BLOCKS = 12;
const BLOCK_LINES = 2 ** 17;
/** The most text that is spelled ahead, so that its offsets are small integers. */
const MOST_AHEAD_BYTES = 2 ** 30;
const SAMPLE_LINES = 256;

export const csvLine = (cells: readonly string[]): string => `${cells.map(csvCell).join(',')}\n`;

function isScattered(rows: Int32Array): boolean {
  const sample = rows.subarray(rows.length >> 1).subarray(0, SAMPLE_LINES);
  return sample.filter((row, n) => n > 0 && row >= 0 && row < sample[n - 1]).length * 8 > sample.length;
}

/** Neighbouring columns of a sheet that pick the same rows. */
class Neighbours {
  readonly #first: SheetColumn;
  readonly #cells: Cells[];
  #text = new Uint8Array(0);

  constructor(columns: readonly SheetColumn[]) {
    [this.#first] = columns;
    this.#cells = columns.map(({ data, fixed = false }) => cellsOf(data, fixed));
  }

  bandOf(sheet: Sheet, start: number, count: number): Band {
    const band = { cells: this.#cells, rows: rowsOfLines(sheet, this.#first, start, new Int32Array(count)) };
    const width = band.cells.reduce((sum, cells) => sum + cells.width, 0);
    const gains = band.cells.length > 2 && width * count < MOST_AHEAD_BYTES && isScattered(band.rows);
    return gains ? this.#spelledAhead(band.rows) : band;
  }

  /**
   * Lines come in canonical order and rows lie in file order, so each cell would be a wait for memory. Spelled first in
   * the order of the file, a whole row is one wait.
   */
  #spelledAhead(picked: Int32Array): Band {
    const count = picked.length;
    for (let line = 0; line < count; line++) picked[line]++;
    const [rows, lines] = radixSort(picked, sequence(count), rowCountOf(this.#first.data) + 1);
    for (let place = 0; place < count; place++) rows[place]--;
    const offsets = new Uint32Array(count + 1);
    let size = 0;
    for (const piece of linePieces([{ cells: this.#cells, rows }], offsets.subarray(1))) {
      const needed = size + piece.length + SPARE_BYTES;
      // The first lines tell how much all will need.
      if (needed > this.#text.length)
        this.#text = grown(
          this.#text,
          Math.ceil((1.1 * needed * count) / (offsets.indexOf(size + piece.length) || count)),
        );
      this.#text.set(piece, size);
      size += piece.length;
    }
    for (let place = 0; place < count; place++) rows[lines[place]] = place;
    return { cells: [spelledCells(this.#text.subarray(0, size), offsets)], rows };
  }
}

function neighboursIn({ columns }: Sheet): Neighbours[] {
  const starts = [...columns.keys()].filter((at) => at === 0 || columns[at].rows !== columns[at - 1].rows);
  return starts.map((start, index) => new Neighbours(columns.slice(start, starts.at(index + 1))));
}

export const headerOf = ({ columns }: Sheet): Uint8Array => Buffer.from(csvLine(columns.map(({ title }) => title)));

export const blockCountOf = (sheet: Sheet): number =>
  sheet.columns.length === 0 ? 0 : Math.min(MOST_BLOCKS, Math.ceil(lineCountOf(sheet) / BLOCK_LINES));

/** Gives the lines of any block of a sheet, in pieces. Each is overwritten by the next. */
export function blockSpeller(sheet: Sheet): (block: number) => Generator<Uint8Array> {
  const startOf = (block: number): number => Math.floor((lineCountOf(sheet) * block) / blockCountOf(sheet));
  let all: Neighbours[] | undefined;
  return (block) => {
    const [start, end] = [startOf(block), startOf(block + 1)];
    return linePieces((all ??= neighboursIn(sheet)).map((neighbours) => neighbours.bandOf(sheet, start, end - start)));
  };
}

/** A sheet as UTF-8 CSV, in pieces. The first is the header, and each is overwritten by the next. */
export function* csvPieces(sheet: Sheet): Generator<Uint8Array> {
  yield headerOf(sheet);
  const spell = blockSpeller(sheet);
  for (let block = 0; block < blockCountOf(sheet); block++) yield* spell(block);
}
