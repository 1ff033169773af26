import { LIMITS } from '../../base/limits.ts';
import { ADVICE, quoted, refuse, Refusal } from '../../base/problem.ts';
import { emptyFile, guessHeader, HeaderSearch, ROWS_TO_GUESS_FROM, withTitles } from '../rows/header.ts';
import { joinPath, type Member } from '../formats/members.ts';
import { namedTableOr } from '../rows/named-rows.ts';
import type { Header, RawTable, ReadRequest, Row } from '../rows/raw-table.ts';
import type { Place } from '../rows/table-builder.ts';
import { profilesOfSheet, viewsOfSheet } from './sheet-reports.ts';
import { sheetTable, type Fit } from '../formats/sheets/sheet-table.ts';
import type { Workbook, Worksheet } from '../formats/sheets/book.ts';
import type { SheetFormat } from '../formats/sniff.ts';

const OPENERS: Record<SheetFormat, () => Promise<(member: Member) => Promise<Workbook>>> = {
  xlsx: async () => (await import('../formats/xlsx/workbook.ts')).openXlsx,
  xls: async () => (await import('../formats/xls/workbook.ts')).openXls,
  'xml-spreadsheet': async () => (await import('../formats/xml-spreadsheet/workbook.ts')).openXmlSpreadsheet,
  html: async () => (await import('../formats/html/workbook.ts')).openPages,
  mhtml: async () => (await import('../formats/html/workbook.ts')).openPages,
};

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
    remedy: ADVICE.sheetName,
  });
}

/** With no search, the header is guessed. */
async function findHeader(book: Workbook, sheet: Worksheet, search?: HeaderSearch): Promise<Header | undefined> {
  const opening: Row[] = [];
  const most = search ? LIMITS.titleLines + 1 : ROWS_TO_GUESS_FROM;
  for await (const rows of sheet.rows()) {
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
  format: member.format,
});

const otherSheetsWarning = (file: string, read: Worksheet, others: readonly Worksheet[]): string[] =>
  others.length === 0
    ? []
    : [
        `${file}: the sheet ${quoted(read.name)} was read, and not ${namesOf(others)}, which would fit too. ${ADVICE.sheet}`,
      ];

async function readSheets(book: Workbook, member: Member, request: ReadRequest): Promise<RawTable[]> {
  const fits = await fittingSheets(book, request);
  const tables: RawTable[] = [];
  for (const fit of request.allSheets ? fits : fits.slice(0, 1))
    tables.push(await sheetTable(fit, placeOf(member, fit.sheet), request));
  const others = fits.slice(tables.length).map(({ sheet }) => sheet);
  tables[0].warnings.push(...otherSheetsWarning(member.file, fits[0].sheet, others));
  for (const [at, table] of tables.entries()) {
    const next = fits[at].sheet.mayGoOnIn;
    if (!next || fits.some(({ sheet }) => sheet === next)) continue;
    table.warnings.push(
      `${member.file}: ${quoted(next.name)} was not read. It is as wide as ${quoted(fits[at].sheet.name)}, and may be the rest of it. If so, save the page from Excel as .xlsx.`,
    );
  }
  return tables;
}

export async function readWorkbook(format: SheetFormat, member: Member, request: ReadRequest): Promise<RawTable[]> {
  const book = await (await OPENERS[format]())(member);
  const [first, ...later] = sheetsToTry(book, request.sheet);
  if (!first) refuse(emptyFile(member.file));
  const views = await viewsOfSheet(book, first, request);
  const read = await namedTableOr(views, request, placeOf(member, first), () => readSheets(book, member, request));
  if (Array.isArray(read)) return read;
  const others: Worksheet[] = [];
  for (const sheet of later) {
    if ((await profilesOfSheet(book, sheet)).some(({ name }) => name === read.format)) others.push(sheet);
  }
  read.warnings.push(...otherSheetsWarning(member.file, first, others));
  return [read];
}
