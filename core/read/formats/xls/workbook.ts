import { needsPassword, orDamaged } from '../../rows/damaged.ts';
import type { Member } from '../members.ts';
import type { Workbook } from '../sheets/book.ts';
import { cellFormatOf, formatsOfStyles, type CellFormat } from '../sheets/cells.ts';
import { HeldBook } from '../sheets/held.ts';
import { decoded, wholeBytes } from '../text-blocks.ts';
import { workbookStream } from './compound.ts';
import { RECORD, recordsOf, StringCursor, type CodePage } from './records.ts';
import { fillSheet, type XlsGlobals } from './sheet.ts';

const EXCEL_97 = 0x600;
const WORKSHEET = 0;

/** The code pages that are not called `windows-` and their number. */
const ENCODINGS: Record<number, string | undefined> = {
  367: 'ascii',
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  1200: 'windows-1252',
  10_000: 'macintosh',
  32_768: 'macintosh',
  32_769: 'windows-1252',
  65_001: 'utf-8',
};

interface ListedSheet {
  name: string;
  isHidden: boolean;
  isWorksheet: boolean;
  start: number;
}

function readGlobals(stream: Buffer, { file, encoding }: Member): XlsGlobals & { listed: ListedSheet[] } {
  const [listed, strings, styles]: [ListedSheet[], string[], number[]] = [[], [], []];
  const ownFormats = new Map<number, CellFormat>();
  let [uses1904, page] = [false, 1252];
  let codePage: CodePage;
  for (const record of recordsOf(stream, file)) {
    const { type, data } = record;
    if (type === RECORD.password) needsPassword('workbook', file);
    else if (type === RECORD.begin && data.readUInt16LE() !== EXCEL_97)
      codePage = (bytes) => decoded(bytes, encoding ?? ENCODINGS[page] ?? `windows-${page}`, file);
    else if (type === RECORD.codePage) page = data.readUInt16LE();
    else if (type === RECORD.date1904) uses1904 = data.readUInt16LE() === 1;
    else if (type === RECORD.style) styles.push(data.readUInt16LE(2));
    else if (type === RECORD.format)
      ownFormats.set(data.readUInt16LE(), cellFormatOf(new StringCursor(record, 2).string(codePage ? 1 : 2, codePage)));
    else if (type === RECORD.sheet) {
      const name = new StringCursor(record, 6).string(1, codePage);
      listed.push({
        name,
        start: data.readUInt32LE(),
        isHidden: (data[4] & 3) !== 0,
        isWorksheet: data[5] === WORKSHEET,
      });
    } else if (type === RECORD.sharedStrings) {
      const cursor = new StringCursor(record, 8);
      for (let left = data.readUInt32LE(4); left > 0 && cursor.hasMore(); left--)
        strings.push(cursor.string(2, undefined));
    }
  }
  return { file, uses1904, codePage, formats: formatsOfStyles(styles, ownFormats), strings, listed };
}

/** A workbook of Excel 5 to 2003: BIFF5 or BIFF8. */
export async function openXls(member: Member): Promise<Workbook> {
  const { file } = member;
  const stream = workbookStream(await wholeBytes(member.bytes(), 'documentBytes', file), file);
  return orDamaged('workbook', file, () => {
    const globals = readGlobals(stream, member);
    // A sheet ends before the next one starts, so no record is read twice.
    const inOrder = globals.listed.toSorted((a, b) => a.start - b.start);
    const ends = new Map(inOrder.map((sheet, at) => [sheet, inOrder.at(at + 1)?.start]));
    const book = new HeldBook(file);
    for (const sheet of globals.listed.filter(({ isWorksheet }) => isWorksheet))
      fillSheet(book.addSheet(sheet.name, sheet.isHidden), stream.subarray(sheet.start, ends.get(sheet)), globals);
    return book;
  });
}
