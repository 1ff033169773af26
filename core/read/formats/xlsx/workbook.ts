import { posix } from 'node:path';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted, refuse } from '../../../base/problem.ts';
import { entryReader } from '../../../base/tables/entries.ts';
import { TextBuilder } from '../../../base/tables/text-builder.ts';
import type { ZipMember } from '../archives/zip.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Member } from '../members.ts';
import { builtInLook, lookOf, type Look } from './numbers.ts';
import { isTrue, parsePart, RichText } from './parts.ts';

export interface Worksheet {
  name: string;
  isHidden: boolean;
  part: ZipMember;
}

/** What is needed to read any of a workbook's sheets. */
export interface Workbook {
  file: string;
  sheets: Worksheet[];
  uses1904: boolean;
  /** Its writer left the formulas for Excel to calculate. */
  calculatesOnOpening: boolean;
  /** For each cell style. */
  looks: Look[];
  sharedString(index: number): string | undefined;
}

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

async function readLooks(part: ZipMember | undefined, file: string): Promise<Look[]> {
  const own = new Map<number, Look>();
  const formats: number[] = [];
  let section = '';
  await parsePart(part, file, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      // Far more styles than Excel allows.
      else if (own.size + formats.length > LIMITS.sheetRows) damaged('workbook', file, 'it has too many styles');
      else if (name === 'numFmt' && section === 'numFmts') own.set(Number(numFmtId), lookOf(formatCode));
      else if (name === 'xf' && section === 'cellXfs') formats.push(Number(numFmtId));
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return formats.map((id) => own.get(id) ?? builtInLook(id));
}

async function readSharedStrings(part: ZipMember | undefined, file: string): Promise<Workbook['sharedString']> {
  const builder = new TextBuilder();
  const item = new RichText();
  await parsePart(part, file, {
    open: (name) => item.pass(name, true),
    text: (text) => item.add(text, file),
    close: (name) => (name === 'si' ? builder.add(item.take()) : item.pass(name, false)),
  });
  const strings = builder.finish();
  const textOf = entryReader(strings);
  return (index) => (strings.codes[index] === undefined ? undefined : textOf(strings.codes[index]));
}

export async function openWorkbook({ parts, file }: Member): Promise<Workbook> {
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
  const sheets: Worksheet[] = [];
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
  const looks = await readLooks(partOf('styles'), file);
  return {
    file,
    sheets,
    uses1904,
    calculatesOnOpening,
    looks,
    sharedString: await readSharedStrings(partOf('sharedStrings'), file),
  };
}
