import type { Profile } from '../profiles/catalogue.ts';
import { isKnownOpening } from '../profiles/openings.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { ROWS_TO_GUESS_FROM } from '../rows/header.ts';
import type { NamedRows } from '../rows/named-rows.ts';
import type { ReadRequest, Row } from '../rows/raw-table.ts';
import { HEAD_BYTES } from '../formats/sniff.ts';
import { hasTrailerLabel } from '../rows/trailers.ts';
import { mergeFiller, type Merge } from '../formats/sheets/merges.ts';
import { ShownCurrencies } from '../formats/sheets/format-currency.ts';
import { Uncalculated } from '../formats/sheets/sheet-table.ts';
import type { Workbook, Worksheet } from '../formats/sheets/book.ts';

/** A report that was opened in a spreadsheet and saved is still known by its profile. */
export async function profilesOfSheet(book: Workbook, sheet: Worksheet, chosen?: string): Promise<Profile[]> {
  const head: string[] = [];
  for await (const rows of sheet.rows()) {
    for (const { cells } of rows.slice(0, ROWS_TO_GUESS_FROM - head.length)) head.push(`${cells.join(',')}\n`);
    if (head.length === ROWS_TO_GUESS_FROM) break;
  }
  const opening = head.join('').slice(0, HEAD_BYTES);
  if (chosen === undefined && !isKnownOpening(opening)) return [];
  return (await import('../profiles/recognise.ts')).profilesFor('delimited', opening, chosen, book.file);
}

export async function viewsOfSheet(book: Workbook, sheet: Worksheet, request: ReadRequest): Promise<NamedRows[]> {
  const profiles = await profilesOfSheet(book, sheet, request.profile);
  if (profiles.length === 0) return [];
  const merges: Merge[] = [];
  const rows = (await Array.fromAsync(sheet.rows(merges))).flat();
  const uncalculated = new Uncalculated();
  // Which columns are amounts is not known until a profile has read the rows, so no number is repeated.
  const fill = mergeFiller(merges, {
    isTrailer: hasTrailerLabel,
    countsOnce: (_, text) => Object.values(readNumber(text)).some((number) => number !== undefined),
  });
  const shown = new ShownCurrencies();
  for (const row of rows) {
    fill(row);
    uncalculated.note(row);
    shown.note(row, row.cells.keys(), () => true);
  }
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const padded = ({ cells, line }: Row): Row => ({
    cells: Array.from({ length: width }, (_, at) => cells[at] ?? ''),
    line,
  });
  const { reportViews } = await import('../profiles/report-views.ts');
  return reportViews(profiles, () => rows.values().map(padded), book.file, request).map((view) => ({
    ...view,
    currencies: shown.found,
    rows(warnings) {
      warnings.push(...uncalculated.warnings());
      return view.rows(warnings);
    },
  }));
}
