import { rowCountOf } from '../../base/tables/column.ts';
import { pickRows, sliceRows } from '../../base/tables/reshape.ts';
import { csvCell } from '../../base/values/inert-cell.ts';
import { cellsOf, type Cells } from './csv-cells.ts';
import { lineCountOf, rowsOfLines, type Sheet, type SheetColumn } from './sheet.ts';
import { Speller, withSpeller, type Excerpts, type KeptLines } from './speller.ts';

/** A block's columns should fit the processor's cache, and must fit the speller's memory. */
const BLOCK_LINES = 2 ** 14;
const MOST_BLOCK_BYTES = 2 ** 27;
const MOST_KEPT_BYTES = 2 ** 30;
const SAMPLE_LINES = 256;

export const csvLine = (cells: readonly string[]): string => `${cells.map(csvCell).join(',')}\n`;

/** Neighbouring columns of a sheet that pick the same rows, for `count` lines from `start`. */
type Band = (start: number, count: number) => (Cells | Excerpts)[];

function cellBand(sheet: Sheet, columns: readonly SheetColumn[]): Band {
  const isInOrder = typeof sheet.lines === 'number' && !columns[0].rows;
  return (start, count) => {
    const rows = isInOrder ? undefined : rowsOfLines(sheet, columns[0], start, new Int32Array(count));
    return columns.map(({ data, fixed = false }) =>
      cellsOf(rows ? pickRows(data, rows) : sliceRows(data, start, start + count), fixed),
    );
  };
}

function* bandLines(
  speller: Speller,
  bands: readonly Band[],
  total: number,
  lineEnds?: Uint32Array,
): Generator<Uint8Array> {
  for (let start = 0, most = BLOCK_LINES; start < total;) {
    const count = Math.min(most, total - start);
    const parts = bands.flatMap((band) => band(start, count));
    const textBytes = parts.reduce((sum, part) => sum + (part.kind === 'text' ? part.bytes.length : 0), 0);
    if (textBytes > MOST_BLOCK_BYTES && count > 1) most = count >> 1;
    else {
      yield* speller.lines(parts, count, lineEnds?.subarray(start + 1), lineEnds?.[start]);
      start += count;
    }
  }
}

/** Spells every row of some columns, after a line of blanks, and keeps them in `speller`. Undefined if they do not fit. */
function spellAhead(speller: Speller, columns: readonly SheetColumn[]): KeptLines | undefined {
  const rowCount = rowCountOf(columns[0].data);
  const inOrder = columns.map((column) => ({ ...column, rows: undefined }));
  const band = cellBand({ columns: inOrder, lines: rowCount }, inOrder);
  const blanks = Buffer.from(csvLine(columns.map(() => '')));
  const offsets = new Uint32Array(rowCount + 2).fill(blanks.length, 1, 2);
  const [bytes, drafter] = [speller.keep(blanks), new Speller()];
  for (const piece of bandLines(drafter, [band], rowCount, offsets.subarray(1))) {
    if (speller.keptBytes + piece.length > MOST_KEPT_BYTES) return undefined;
    speller.keep(piece);
  }
  return { bytes, offsets: speller.keep(offsets), longest: drafter.longestLine };
}

function isScattered(sheet: Sheet, column: SheetColumn): boolean {
  const sample = rowsOfLines(sheet, column, lineCountOf(sheet) >> 1, new Int32Array(SAMPLE_LINES));
  return sample.filter((row, n) => n > 0 && row >= 0 && row < sample[n - 1]).length * 8 > sample.length;
}

function addOne(numbers: Int32Array): Int32Array {
  for (let i = 0; i < numbers.length; i++) numbers[i]++;
  return numbers;
}

/**
 * Lines come in canonical order and rows lie in file order, so each cell would be a wait for memory. If many of a table's
 * rows are written, all are spelled first in the order of the file, and then a whole row is one wait.
 */
function bandOf(speller: Speller, sheet: Sheet, columns: readonly SheetColumn[]): Band {
  const [first] = columns;
  const isMany = lineCountOf(sheet) > Math.max(BLOCK_LINES, rowCountOf(first.data) / 3);
  const from = isMany && columns.length > 2 && isScattered(sheet, first) ? spellAhead(speller, columns) : undefined;
  if (!from) return cellBand(sheet, columns);
  return (start, count) => [
    { kind: 'excerpts', from, codes: addOne(rowsOfLines(sheet, first, start, new Int32Array(count))) },
  ];
}

function bandsOf(speller: Speller, sheet: Sheet): Band[] {
  const { columns } = sheet;
  const starts = [...columns.keys()].filter((at) => at === 0 || columns[at].rows !== columns[at - 1].rows);
  return starts.map((start, index) => bandOf(speller, sheet, columns.slice(start, starts.at(index + 1))));
}

/** A sheet as UTF-8 CSV, in pieces. The first is the header, and each is overwritten by the next, or by another sheet's. */
export function* csvPieces(sheet: Sheet): Generator<Uint8Array> {
  yield Buffer.from(csvLine(sheet.columns.map(({ title }) => title)));
  if (sheet.columns.length > 0)
    yield* withSpeller((speller) => bandLines(speller, bandsOf(speller, sheet), lineCountOf(sheet)));
}
