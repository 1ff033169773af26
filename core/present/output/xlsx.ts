import { LIMITS } from '../../base/limits.ts';
import { lineCountOf, type Sheet } from './sheet.ts';
import { escaped, MAIN, MOST_FIXED_PLACES, worksheetPieces } from './xlsx-sheet.ts';
import { zipPieces, type ZipEntry } from './zip.ts';

export interface NamedSheet {
  name: string;
  sheet: Sheet;
  /** Sets the sheet up for printing, with this above each page. */
  heading?: string;
}

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const SPREADSHEET = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const LONGEST_NAME = 31;
const FIRST_OWN_FORMAT = 164;
const TEXT_FORMAT = 49;

/** In the order of `STYLE` in `xlsx-sheet.ts`. */
function styles(): string {
  const fixed = Array.from({ length: MOST_FIXED_PLACES + 1 }, (_, places) => `#,##${(0).toFixed(places)}`);
  const formats = ['yyyy\\-mm\\-dd', ...fixed].map(
    (code, index) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + index}" formatCode="${code}"/>`,
  );
  const style = (format: number, font = 0, end = '/>'): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"${end}`;
  // The indent keeps a header clear of its filter's button.
  const right = ' applyAlignment="1"><alignment horizontal="right" indent="2"/></xf>';
  const cellStyles = [
    style(0),
    style(TEXT_FORMAT, 1),
    style(FIRST_OWN_FORMAT),
    style(TEXT_FORMAT),
    style(TEXT_FORMAT, 1, right),
  ];
  cellStyles.push(...fixed.map((_, places) => style(FIRST_OWN_FORMAT + 1 + places)));
  const font = '<sz val="11"/><name val="Calibri"/>';
  return `<styleSheet xmlns="${MAIN}"><numFmts count="${formats.length}">${formats.join('')}</numFmts>
<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${cellStyles.length}">${cellStyles.join('')}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
}

function relationships(targets: readonly { type: string; path: string }[]): string {
  const links = targets.map(
    ({ type, path }, index) => `<Relationship Id="rId${index + 1}" Type="${OFFICE}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${links.join('')}</Relationships>`;
}

/** A name that Excel allows, and that differs from those taken in more than case. */
function freeName(wanted: string, taken: Set<string>): string {
  const base = wanted.replace(/[\\/?*:[\]'\p{Cc}]/gu, ' ').trim() || 'Sheet';
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? '' : ` (${count})`;
    const name = base.slice(0, LONGEST_NAME - suffix.length).toWellFormed() + suffix;
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}

function* workbookEntries(sheets: readonly NamedSheet[]): Generator<ZipEntry> {
  const taken = new Set(['history']);
  const linesASheet = LIMITS.sheetRows - 1;
  const worksheets = sheets.flatMap(({ name, sheet, heading }) =>
    Array.from({ length: Math.ceil(lineCountOf(sheet) / linesASheet) || 1 }, (_, part) => ({
      name: freeName(name, taken),
      pieces: worksheetPieces(
        sheet,
        part * linesASheet,
        Math.min(linesASheet, lineCountOf(sheet) - part * linesASheet),
        heading,
      ),
    })),
  );
  const parts = worksheets.map((_, index) => ({ type: 'worksheet', path: `worksheets/sheet${index + 1}.xml` }));
  parts.push({ type: 'styles', path: 'styles.xml' });
  const overrides = [{ type: 'sheet.main', path: 'workbook.xml' }, ...parts].map(
    ({ type, path }) => `<Override PartName="/xl/${path}" ContentType="${SPREADSHEET}.${type}+xml"/>`,
  );
  const list = worksheets.map(
    ({ name }, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const small = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([{ type: 'officeDocument', path: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${OFFICE}"><bookViews><workbookView/></bookViews><sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(parts),
    'xl/styles.xml': styles(),
  };
  for (const [name, xml] of Object.entries(small)) yield { name, pieces: [xml] };
  for (const [index, { pieces }] of worksheets.entries()) yield { name: `xl/${parts[index].path}`, pieces };
}

/** A workbook with real number and date cells, written as a stream. Lines past Excel's last row go to further sheets. */
export const workbookOf = (sheets: readonly NamedSheet[]): Iterable<Uint8Array> => zipPieces(workbookEntries(sheets));
