import { posix } from 'node:path';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted, refuse } from '../../../base/problem.ts';
import type { ZipMember } from '../archives/zip.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Member } from '../members.ts';
import type { Workbook } from '../sheets/book.ts';
import { cellFormatOf, formatsOfStyles, type CellFormat } from '../sheets/cells.ts';
import { isTrue, parsePart } from './parts.ts';
import { sheetRows } from './rows.ts';
import { readSharedStrings } from './shared-strings.ts';

interface Link {
  id?: string;
  type: string;
  part: ZipMember | undefined;
}

type FindPart = (path: string) => ZipMember | undefined;

/** The parts that the part at `path` points to. */
async function linksOf(path: string, find: FindPart, file: string): Promise<Link[]> {
  const { dir, base } = posix.parse(path);
  const links: Link[] = [];
  await parsePart(find(posix.join(dir, '_rels', `${base}.rels`)), file, {
    open(name, { Id, Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      if (links.length === LIMITS.members) pastLimit('members', file);
      links.push({ id: Id, type: posix.basename(Type), part: find(posix.resolve('/', dir, Target).slice(1)) });
    },
  });
  return links;
}

async function readFormats(part: ZipMember | undefined, file: string): Promise<CellFormat[]> {
  const own = new Map<number, CellFormat>();
  const formats: number[] = [];
  let section = '';
  await parsePart(part, file, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      // Far more styles than Excel allows.
      else if (own.size + formats.length > LIMITS.sheetRows) damaged('workbook', file, 'it has too many styles');
      else if (name === 'numFmt' && section === 'numFmts') own.set(Number(numFmtId), cellFormatOf(formatCode));
      else if (name === 'xf' && section === 'cellXfs') formats.push(Number(numFmtId));
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return formatsOfStyles(formats, own);
}

export async function openXlsx({ parts, file }: Member): Promise<Workbook> {
  const byName = new Map(parts.map((part) => [part.name.toLowerCase().replace(/^\//, ''), part]));
  const find: FindPart = (path) => byName.get(path.toLowerCase());
  const main =
    (await linksOf('', find, file)).find(({ type }) => type === 'officeDocument')?.part ?? find('xl/workbook.xml');
  if (!main || !/workbook\d*\.xml$/i.test(main.name)) {
    refuse({
      code: 'import.format',
      file,
      cause: 'This is an office document, but not an .xlsx workbook. Tieout does not read .xlsb, .ods or .docx.',
      remedy: 'Open it, and use Save As to make an .xlsx or a CSV.',
    });
  }
  const links = await linksOf(main.name, find, file);
  const linksById = new Map(links.map((link) => [link.id, link]));
  const sheets: { name: string; isHidden: boolean; part: ZipMember }[] = [];
  let [uses1904, calculatesOnOpening] = [false, false];
  await parsePart(main, file, {
    open(name, attributes) {
      if (name === 'workbookPr') uses1904 ||= isTrue(attributes.date1904);
      if (name === 'calcPr') calculatesOnOpening = isTrue(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const { name: title = '', state = 'visible' } = attributes;
      const link = linksById.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      if (!link?.part) damaged('workbook', file, `the sheet ${quoted(title)} is missing`);
      // Each part is read for one sheet only.
      linksById.delete(link.id);
      if (link.type === 'worksheet') sheets.push({ name: title, isHidden: state !== 'visible', part: link.part });
    },
  });
  const partOf = (wanted: string): ZipMember | undefined => {
    const link = links.find(({ type }) => type === wanted);
    // Without its styles, a date would pass for a number.
    if (link && !link.part && wanted === 'styles') damaged('workbook', file, 'its styles are missing');
    return link?.part;
  };
  const formats = await readFormats(partOf('styles'), file);
  const strings = await readSharedStrings(partOf('sharedStrings'), file);
  const shared = { file, uses1904, calculatesOnOpening, formats, strings };
  return {
    file,
    sheets: sheets.map(({ name, isHidden, part }) => ({
      name,
      isHidden,
      rows: (merges, sink) => sheetRows(shared, name, part, merges, sink),
    })),
  };
}
