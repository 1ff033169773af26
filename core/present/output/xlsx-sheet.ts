import { counted, quoted, refuse } from '../../base/problem.ts';
import { isBlank } from '../../base/tables/column.ts';
import { SERIAL_EPOCH } from '../../base/values/date-text.ts';
import { cellReader } from './cell-reader.ts';
import { rowsOfLines, type Sheet, type SheetColumn } from './sheet.ts';

export const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
export const MOST_FIXED_PLACES = 10;
/** Places in the workbook's list of cell styles. Fixed decimals with `n` places have `fixed + n`. */
const STYLE = { header: 1, date: 2, text: 3, rightHeader: 4, fixed: 5 };
const EXCEL_DIGITS = 15;
const EXCEL_CELL_LENGTH = 32_767;
/** 1 March 1900. Excel counts a 29 February before it that never was. */
const FIRST_TRUE_SERIAL = 61;
/** Excel allows 255 characters, and each of these may be doubled. */
const LONGEST_HEADING = 125;
const LINES_A_PIECE = 2048;
const LINES_TO_SIZE_BY = 200;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** What XML cannot hold is written as `_x0001_`, and so text that looks like that has its underscore written so too. */
export const escaped = (text: string): string =>
  text.replace(
    /[&<>"\ufffe\uffff]|[^\P{Cc}\t\n]|_(?=x[\da-fA-F]{4}_)/gu,
    (mark) => ENTITIES[mark] ?? `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );

function textCell(text: string, style: number = STYLE.text): string {
  if (text.length > EXCEL_CELL_LENGTH) {
    refuse({
      code: 'limit.excelCell',
      cause: `The text ${quoted(text)} is past Excel's limit of ${counted(EXCEL_CELL_LENGTH, 'character')} for a cell.`,
      remedy: 'Write CSV or Parquet instead.',
    });
  }
  const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : '';
  return ` s="${style}" t="inlineStr"><is><t${space}>${escaped(text)}</t></is></c>`;
}

const isText = ({ kind }: SheetColumn['data']): boolean => kind === 'text' || kind === 'contract';

/** Gives a cell's XML from after its reference. */
function cellWriter({ data, fixed }: SheetColumn): (row: number) => string {
  const textOf = cellReader(data);
  if (isText(data)) return (row) => textCell(textOf(row));
  if (data.kind === 'date') {
    return (row) => {
      const serial = data.values[row] - SERIAL_EPOCH;
      return serial < FIRST_TRUE_SERIAL ? textCell(textOf(row)) : ` s="${STYLE.date}"><v>${serial}</v></c>`;
    };
  }
  const style = fixed && 'scale' in data && data.scale <= MOST_FIXED_PLACES ? ` s="${STYLE.fixed + data.scale}"` : '';
  return (row) => {
    const text = textOf(row);
    // Excel would round a longer number without a word.
    const fits = text.length <= EXCEL_DIGITS || text.replace(/\D/g, '').replace(/^0+|0+$/g, '').length <= EXCEL_DIGITS;
    return fits ? `${style}><v>${text}</v></c>` : textCell(text);
  };
}

const columnLetters = (index: number): string =>
  (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function widthOf(sheet: Sheet, column: SheetColumn, start: number, count: number): number {
  const textOf = cellReader(column.data);
  const rows = rowsOfLines(sheet, column, start, new Int32Array(Math.min(count, LINES_TO_SIZE_BY)));
  const longest = rows.reduce((most, row) => Math.max(most, row < 0 ? 0 : textOf(row).length), column.title.length);
  return Math.min(Math.max(longest + 5, 'scale' in column.data ? 16 : 8), 60);
}

/** Landscape and one page wide. In a heading, `&` starts a code unless it is doubled. */
const pageSetup = (heading: string): string =>
  `<pageMargins left="0.4" right="0.4" top="0.8" bottom="0.8" header="0.4" footer="0.4"/>
<pageSetup orientation="landscape" fitToHeight="0"/><headerFooter scaleWithDoc="0">
<oddHeader>${escaped(`&L${heading.slice(0, LONGEST_HEADING).toWellFormed().replaceAll('&', '&&')}`)}</oddHeader>
<oddFooter>${escaped('&L&A&RPage &P of &N')}</oddFooter></headerFooter>`;

/** The XML of a worksheet with `count` of a sheet's lines from `start`, under a frozen header with filters. */
export function* worksheetPieces(sheet: Sheet, start: number, count: number, heading?: string): Generator<string> {
  const { columns } = sheet;
  const letters = columns.map((_, index) => columnLetters(index));
  const range = `A1:${letters.at(-1) ?? 'A'}${count + 1}`;
  const widths = columns.map(
    (column, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${widthOf(sheet, column, start, count)}" customWidth="1"/>`,
  );
  const titles = columns.map(
    ({ title, data }, index) =>
      `<c r="${letters[index]}1"${textCell(title, isText(data) ? STYLE.header : STYLE.rightHeader)}`,
  );
  const fit = heading === undefined ? '' : '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>';
  yield `<worksheet xmlns="${MAIN}">${fit}<dimension ref="${range}"/><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
${widths.length > 0 ? `<cols>${widths.join('')}</cols>` : ''}<sheetData><row r="1">${titles.join('')}</row>`;

  const writers = columns.map(cellWriter);
  for (let done = 0; done < count; done += LINES_A_PIECE) {
    const length = Math.min(LINES_A_PIECE, count - done);
    const rows = columns.map((column) => rowsOfLines(sheet, column, start + done, new Int32Array(length)));
    let xml = '';
    for (let line = 0; line < length; line++) {
      const number = `${done + line + 2}"`;
      xml += `<row r="${number}>`;
      for (let at = 0; at < columns.length; at++) {
        const row = rows[at][line];
        if (row >= 0 && !isBlank(columns[at].data, row)) xml += `<c r="${letters[at]}${number}${writers[at](row)}`;
      }
      xml += '</row>';
    }
    yield xml;
  }
  yield `</sheetData>${count > 0 ? `<autoFilter ref="${range}"/>` : ''}${heading === undefined ? '' : pageSetup(heading)}</worksheet>`;
}
