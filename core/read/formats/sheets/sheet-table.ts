import { counted } from '../../../base/problem.ts';
import type { Header, RawTable, ReadRequest } from '../../rows/raw-table.ts';
import { TableBuilder, type Place } from '../../rows/table-builder.ts';
import { mergeFiller, type Merge } from './merges.ts';
import type { SheetRow, Worksheet } from './book.ts';
import { ShownCurrencies } from './format-currency.ts';
import { PlainByteRows } from './plain-byte-rows.ts';

export interface Fit {
  sheet: Worksheet;
  header: Header;
}

/** Counts the formulas that were never calculated, whose blanks would otherwise pass for empty cells. */
export class Uncalculated {
  #count = 0;
  #firstLine = 0;

  note({ uncalculated, line }: SheetRow, wanted?: readonly number[]): void {
    for (const column of uncalculated ?? []) {
      if (wanted && !wanted.includes(column)) continue;
      this.#count++;
      this.#firstLine ||= line;
    }
  }

  warnings(): string[] {
    if (this.#count === 0) return [];
    return [
      `${counted(this.#count, 'formula was', 'formulas were')} never calculated, and read as blank, starting in row ${this.#firstLine}. Open the workbook in Excel and save it.`,
    ];
  }
}

async function readOnce(
  { sheet, header }: Fit,
  place: Place,
  request: ReadRequest,
  merges: { known: readonly Merge[]; found?: Merge[] },
): Promise<RawTable> {
  const builder = new TableBuilder(header, request, place);
  const isTyped = request.layouts.length > 0 && !request.whole;
  const uncalculated = new Uncalculated();
  const shown = new ShownCurrencies();
  let mergedNumber: string | undefined;
  const fill = mergeFiller(merges.known, {
    isTrailer: (cells) => builder.isTrailer(cells),
    countsOnce(column, text, isNumber) {
      if (isTyped) return builder.numberPositions.includes(column);
      // With no fields to go by, any number may be an amount.
      if (isNumber) mergedNumber ??= text;
      return isNumber;
    },
  });
  const width = header.cells.length;
  const add = (row: SheetRow): void => {
    if (row.line <= header.line || builder.hasEnough) return;
    if (merges.known.length > 0) fill(row);
    // Cells cannot shift in a sheet, so a short row has blanks, and a note beside the table harms nothing.
    while (row.cells.length < width) row.cells.push('');
    if (request.layouts.length > 0 && row.cells.length > width) row.cells.length = width;
    uncalculated.note(row, header.positions);
    shown.note(row, builder.numberPositions, () => !builder.isTrailer(row.cells));
    builder.add(row);
  };
  const plain = new PlainByteRows(builder, request, shown);
  const sink = request.glance || merges.known.length > 0 ? undefined : { add, addBytes: plain.take.bind(plain) };
  for await (const rows of sheet.rows(merges.found, sink)) {
    for (const row of rows) add(row);
    if (builder.hasEnough) break;
  }
  const once = `a number that is merged down several rows, such as ${mergedNumber}, stands on the first of them only.`;
  const table = builder.finish([...uncalculated.warnings(), ...(mergedNumber === undefined ? [] : [once])]);
  return { ...table, currencies: shown.found };
}

/** A sheet lists its merged cells after its rows, so the few sheets that merge their data are read twice. */
export async function sheetTable(fit: Fit, place: Place, request: ReadRequest): Promise<RawTable> {
  const found: Merge[] = [];
  const table = await readOnce(fit, place, request, { known: [], found });
  const known = found.filter(({ top }) => top > fit.header.line);
  return known.length === 0 ? table : readOnce(fit, place, request, { known });
}
