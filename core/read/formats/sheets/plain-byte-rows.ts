import { packNumber } from '../../rows/packed-number.ts';
import type { ReadRequest } from '../../rows/raw-table.ts';
import type { RowCollector } from '../../rows/row-collector.ts';
import type { TableBuilder } from '../../rows/table-builder.ts';
import { ByteCell, type ByteRow } from './book.ts';
import type { ShownCurrencies } from './format-currency.ts';
import { LONGEST_NUMBER } from './number-bytes.ts';

const [SPACE, POINT, COMMA, ZERO] = Buffer.from(' .,0');
const FIRST_NON_ASCII = 128;

/** Takes an ordinary data row of a sheet to the table's columns with no string. It declines any that needs judgement. */
export class PlainByteRows {
  readonly #collector: RowCollector;
  readonly #shown: ShownCurrencies;
  readonly #mark: number;
  /** A row that is wider has a fault, unless its columns are chosen by name. */
  readonly #widest: number;
  /** For each target: whether its cell is an amount, whether it must be filled, and the cell of the row in hand. */
  readonly #wanted: { position: number; isAmount: boolean; isAnchor: boolean; cell: ByteCell }[];
  readonly #amount = new ByteCell(new Uint8Array(LONGEST_NUMBER + 1));

  constructor({ collector, numberPositions }: TableBuilder, request: ReadRequest, shown: ShownCurrencies) {
    this.#collector = collector;
    this.#shown = shown;
    this.#mark = request.decimal === ',' ? COMMA : POINT;
    this.#widest = request.layouts.length > 0 ? Infinity : collector.header.cells.length;
    this.#wanted = collector.targets.map(({ position }) => ({
      position,
      isAmount: numberPositions.includes(position),
      isAnchor: collector.anchors.includes(position),
      cell: this.#amount,
    }));
  }

  take(row: ByteRow): boolean {
    const { header, targets } = this.#collector;
    if (row.line <= header.line || row.width > this.#widest || !this.#isData(row)) return false;
    for (let i = 0; i < targets.length; i++) {
      const { numeric, builder } = targets[i];
      const { cell, isAmount } = this.#wanted[i];
      const { bytes, words, start, end } = isAmount && cell.isNumber ? this.#unmistakable(cell) : cell;
      builder.addCode((numeric && packNumber(bytes, start, end)) || builder.codeOfBytes(words, start, end));
    }
    this.#collector.endRow(row.line, header.cells.length);
    return true;
  }

  /** Fetches the row's cells. It is no total if its anchors are filled, and no header if a cell cannot be a name. */
  #isData(row: ByteRow): boolean {
    const { longestName } = this.#collector.laterHeaders;
    let hasValue = false;
    for (let i = 0; i < this.#wanted.length; i++) {
      const wanted = this.#wanted[i];
      const cell = row.cellAt(wanted.position);
      if (!cell) return false;
      const { bytes, start, end, currency } = (wanted.cell = cell);
      const opening = start < end ? bytes[start] : SPACE;
      if (opening > SPACE && opening < FIRST_NON_ASCII) hasValue ||= end - start > longestName[opening];
      else if (wanted.isAnchor) return false;
      if (!wanted.isAmount) continue;
      if ((cell.isNumber && end - start > LONGEST_NUMBER) || (currency && !this.#shown.has(currency))) return false;
    }
    return hasValue;
  }

  /** As the table builder writes a file's own number: with the source's mark, and never with just three places. */
  #unmistakable(cell: ByteCell): ByteCell {
    const { bytes, start, end } = cell;
    const hasThreePlaces = end - start > 4 && bytes[end - 4] === POINT;
    if (!hasThreePlaces && this.#mark === POINT) return cell;
    const amount = this.#amount;
    for (let at = start; at < end; at++) amount.bytes[at - start] = bytes[at] === POINT ? this.#mark : bytes[at];
    amount.bytes[end - start] = ZERO;
    amount.end = end - start + Number(hasThreePlaces);
    return amount;
  }
}
