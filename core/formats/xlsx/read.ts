import { LIMITS } from '../../limits.ts';
import { quoted, refuse, Refusal } from '../../problem.ts';
import { profilesFor } from '../../profiles/recognise.ts';
import { emptyFile, guessHeader, HeaderSearch, ROWS_TO_GUESS_FROM, withTitles } from '../header.ts';
import { joinPath, type Member } from '../members.ts';
import { namedTableOr, type NamedRows } from '../named-rows.ts';
import type { Header, RawTable, ReadRequest, Row } from '../raw-table.ts';
import { HEAD_BYTES } from '../sniff.ts';
import { TableBuilder, type Place } from '../table-builder.ts';
import { NO_VALUE, sheetRows } from './rows.ts';
import { openWorkbook, type Workbook, type Worksheet } from './workbook.ts';

interface Fit {
  sheet: Worksheet;
  header: Header;
}

const namesOf = (sheets: readonly Worksheet[]): string =>
  sheets
    .slice(0, 20)
    .map(({ name }) => quoted(name))
    .join(', ') + (sheets.length > 20 ? ', ...' : '');

/** The sheet that was named; or else all, the hidden ones last. */
function sheetsToTry({ sheets, file }: Workbook, wanted: string | undefined): Worksheet[] {
  if (wanted === undefined) return sheets.toSorted((a, b) => Number(a.isHidden) - Number(b.isHidden));
  const named =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (named) return [named];
  refuse({
    code: 'import.sheet',
    file,
    cause: `There is no sheet ${quoted(wanted)}. The sheets are ${namesOf(sheets)}.`,
    remedy: 'Name one of them with --sheet.',
  });
}

/** With no search, the header is guessed. */
async function findHeader(book: Workbook, sheet: Worksheet, search?: HeaderSearch): Promise<Header | undefined> {
  const opening: Row[] = [];
  const most = search ? LIMITS.titleLines + 1 : ROWS_TO_GUESS_FROM;
  for await (const rows of sheetRows(book, sheet)) {
    for (const row of rows.slice(0, most - opening.length)) {
      const header = search?.offer(row);
      if (header) return withTitles(header, opening);
      opening.push(row);
    }
    if (opening.length === most) break;
  }
  const guessed = search ? undefined : guessHeader(opening, book.file);
  return guessed && withTitles(guessed, opening);
}

async function fittingSheets(book: Workbook, request: ReadRequest): Promise<Fit[]> {
  const search = new HeaderSearch(request.layouts, book.file);
  const isGuess = request.layouts.length === 0;
  const fits: Fit[] = [];
  for (const sheet of sheetsToTry(book, request.sheet)) {
    const header = await findHeader(book, sheet, isGuess ? undefined : search).catch((error: unknown) => {
      // A later sheet is only looked at for a warning, so its columns are no reason to refuse.
      const isBeside = fits.length > 0 && !request.allSheets && error instanceof Refusal;
      if (!isBeside || error.problem.code === 'import.damaged') throw error;
      return undefined;
    });
    if (header) fits.push({ sheet, header });
  }
  if (fits.length === 0) refuse(search.failure());
  if (!isGuess) return fits;
  // A cover sheet has a column or two of remarks.
  const tables = fits.filter(({ header }) => header.cells.filter((cell) => cell !== '').length > 2);
  return tables.length === 0 ? fits : [...tables, ...fits.filter((fit) => !tables.includes(fit))];
}

const placeOf = (member: Member, sheet: Worksheet): Place => ({
  name: joinPath(member.name, sheet.name),
  file: `${member.file}/${sheet.name}`,
  format: 'xlsx',
});

async function readSheet(
  book: Workbook,
  { sheet, header }: Fit,
  member: Member,
  request: ReadRequest,
): Promise<RawTable> {
  const builder = new TableBuilder(header, request, placeOf(member, sheet));
  const warnings: string[] = [];
  const width = header.cells.length;
  for await (const rows of sheetRows(book, sheet)) {
    for (const row of rows) {
      if (row.line <= header.line || builder.hasEnough) continue;
      // Cells cannot shift in a sheet, so a short row has blanks, and a note beside the table harms nothing.
      while (row.cells.length < width) row.cells.push('');
      if (request.layouts.length > 0 && row.cells.length > width) row.cells.length = width;
      if (header.positions.some((position) => row.cells[position] === NO_VALUE)) {
        row.fault = 'a formula has no stored value';
        warnings[0] = 'some formulas have no stored value. Open the workbook in Excel and save it.';
      }
      builder.add(row);
    }
    if (builder.hasEnough) break;
  }
  return builder.finish(warnings);
}

async function readSheets(book: Workbook, member: Member, request: ReadRequest): Promise<RawTable[]> {
  const fits = await fittingSheets(book, request);
  const tables: RawTable[] = [];
  for (const fit of request.allSheets ? fits : fits.slice(0, 1))
    tables.push(await readSheet(book, fit, member, request));
  if (fits.length > tables.length) {
    const others = namesOf(fits.slice(1).map(({ sheet }) => sheet));
    tables[0].warnings.push(
      `${member.file}: the sheet ${quoted(fits[0].sheet.name)} was read, and not ${others}, which would fit too. Choose with --sheet.`,
    );
  }
  return tables;
}

/** A report that was opened in a spreadsheet and saved is still known by its profile. */
async function viewsOfSheet(book: Workbook, sheet: Worksheet, request: ReadRequest): Promise<NamedRows[]> {
  const batches = sheetRows(book, sheet);
  const rows: Row[] = [];
  for (let next; rows.length < ROWS_TO_GUESS_FROM && !(next = await batches.next()).done;) rows.push(...next.value);
  const head = rows.slice(0, ROWS_TO_GUESS_FROM).map(({ cells }) => `${cells.join(',')}\n`);
  const profiles = profilesFor('delimited', head.join('').slice(0, HEAD_BYTES), request.profile, book.file);
  if (profiles.length === 0) return batches.return(undefined).then(() => []);
  for await (const batch of batches) rows.push(...batch);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const padded = ({ cells, line }: Row): Row => ({
    cells: Array.from({ length: width }, (_, at) => cells[at] ?? ''),
    line,
  });
  const { reportViews } = await import('../../profiles/report-views.ts');
  return reportViews(profiles, () => rows.values().map(padded), book.file);
}

export async function readWorkbook(member: Member, request: ReadRequest): Promise<RawTable[]> {
  const book = await openWorkbook(member);
  const [first] = sheetsToTry(book, request.sheet);
  if (!first) refuse(emptyFile(member.file));
  const views = await viewsOfSheet(book, first, request);
  return [await namedTableOr(views, request, placeOf(member, first), () => readSheets(book, member, request))].flat();
}
