import { lineCountOf, rowsOfLines, type Sheet } from './sheet.ts';
import { CellBlock, csvCell } from './csv-cells.ts';

const LINES_A_BLOCK = 2048;
const COMMA = 44;
const LF = 10;

export const csvLine = (cells: readonly string[]): string => `${cells.map(csvCell).join(',')}\n`;

function writeLines(blocks: readonly CellBlock[], lineCount: number, out: DataView): number {
  let at = 0;
  for (let line = 0; line < lineCount; line++) {
    for (let column = 0; column < blocks.length; column++) {
      at = blocks[column].write(line, out, at);
      out.setUint8(at++, COMMA);
    }
    out.setUint8(at - 1, LF);
  }
  return at;
}

/** A sheet as UTF-8 CSV, in pieces. Each piece is overwritten by the next. */
export function* csvPieces(sheet: Sheet): Generator<Uint8Array> {
  yield Buffer.from(csvLine(sheet.columns.map(({ title }) => title)));
  const total = lineCountOf(sheet);
  const blocks = sheet.columns.map((column) => new CellBlock(column, Math.min(LINES_A_BLOCK, total)));
  const scratch = new Int32Array(LINES_A_BLOCK);
  let out = new Uint8Array(0);
  for (let start = 0; start < total; start += LINES_A_BLOCK) {
    const rows = scratch.subarray(0, Math.min(LINES_A_BLOCK, total - start));
    let room = 0;
    for (const [index, column] of sheet.columns.entries()) {
      // Neighbours often pick the same rows.
      if (index === 0 || column.rows !== sheet.columns[index - 1].rows) rowsOfLines(sheet, column, start, rows);
      room += blocks[index].gather(rows) + rows.length;
    }
    if (room > out.length) out = new Uint8Array(room * 2);
    yield out.subarray(0, writeLines(blocks, rows.length, new DataView(out.buffer)));
  }
}
