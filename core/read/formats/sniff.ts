import { isPdf } from '../../base/files/source-file.ts';
import { refuse } from '../../base/problem.ts';
import { untagged } from '../rows/header.ts';
import { decoderFor } from './text-blocks.ts';

const SHEET_FORMATS = ['xlsx', 'xls', 'xml-spreadsheet', 'html', 'mhtml'] as const;

export type SheetFormat = (typeof SHEET_FORMATS)[number];
export type FileFormat = SheetFormat | 'parquet' | 'pdf' | 'delimited' | 'xml' | 'json' | 'x12' | 'fix';

export const hasSheets = (format: string): format is SheetFormat => SHEET_FORMATS.some((known) => known === format);

/** Enough of a file to tell its format and its profile by. */
export const HEAD_BYTES = 2 ** 14;

const UNREADABLE: [signature: RegExp, what: string, remedy: string][] = [
  [
    /^\t(?:\0\cD|[\cB\cD]\cF)\0/,
    'a worksheet of Excel 4 or older',
    'Open it in Excel, and use Save As to make an .xlsx or a CSV.',
  ],
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM[^]{4}\0{4}|RIFF[^]{4}WEBP|[^]{4}ftyp(?:hei[cx]|avif|mif1))/,
    'a picture',
    'Ask its sender for the table itself, as CSV or a workbook.',
  ],
  [/^SQLite format 3\0/, 'a database, such as a Tieout workspace', 'Choose a file that holds a table, such as a CSV.'],
  [
    /^(?:7z\xbc\xaf|Rar![^ -~]|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|[^]{257}ustar[ \0][ 0])/,
    'an archive other than zip or gzip',
    'Unpack it, and give Tieout the files.',
  ],
];

/** Text has no zero bytes unless it is UTF-16, and then it has no other control characters. */
const isBinary = (text: string): boolean => text.includes('\0') && /[^\P{Cc}\0\t\n\r\cA\cZ]/u.test(text);

const XML_START = /^<(?:\?|!|[\p{L}_][^\s<>,;]*(?:\s+[^\s<>=]+\s*=|\s*\/?>(?!\s*[,;|])(?!\t<[^\n/]*\n[^<])))/u;

const PROLOGUE = /^(?:<\?[^>]*>\s*|<!--[^]*?-->\s*)*/;
const PAGE_START = /^<(?:!doctype\s+html|html[\s>]|meta\s+(?:http-equiv|charset)|(?:head>\s*<)?style(?:>|\s+type))/i;
/** Portals leave out `html`, but an XML document's root may have one of these names too. */
const FRAGMENT_START =
  /^<(?:table|div|span|meta|link|style|script|title|head|body|center|form|font|img|h[\dr]|br?|p|a)[\s/>]/i;
const TABLE_ROW = /<table[\s>][^]*?<tr[\s>][^]*?<t[dh][\s>]|<thead[^>]*>\s*<th[\s>]/i;

function sheetFormatOf(text: string): SheetFormat | undefined {
  const body = text.replace(PROLOGUE, '');
  if (/^(?:<!DOCTYPE[^]*?)?<(?:\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet/.test(body))
    return 'xml-spreadsheet';
  if (PAGE_START.test(body) || (FRAGMENT_START.test(body) && TABLE_ROW.test(body))) return 'html';
  const headers = /^[\w-]+:/.test(text) ? text.split(/\n\r?\n/, 1)[0] : '';
  return /^Content-Type:\s*multipart\/related/im.test(headers) ? 'mhtml' : undefined;
}

function textFormatOf(text: string): FileFormat {
  if (XML_START.test(text) && (text.includes('</') || untagged([text.split(/[\r\n]/, 1)[0]]).length === 1))
    return 'xml';
  if (/^(?:\{\s*(?:"[^"\n]*"\s*:|\}|$)|\[\s*(?:[{\]]|\[\s*["\d{[\]-]|$))/.test(text)) return 'json';
  if (/^ISA([^\w\s]|\t)\d\d\1/.test(text)) return 'x12';
  // A session log puts a time before each message.
  return /^(?:.{0,200}\W)?8=FIXT?\.\d\.\d\W\w?9=/m.test(text.slice(0, 2000)) ? 'fix' : 'delimited';
}

/** A file's opening as text. Whether all of it decodes is for its reader to find. */
export const headText = (head: Buffer, encoding: string | undefined, file: string): string =>
  new TextDecoder(decoderFor(encoding, file).encoding).decode(head.subarray(0, HEAD_BYTES)).trimStart();

/** A file's format, from its first bytes and never from its name. */
export function sniff(head: Buffer, encoding: string | undefined, file: string): FileFormat | 'zip' | 'gzip' {
  const signature = head.toString('hex', 0, 4);
  if (signature.startsWith('1f8b')) return 'gzip';
  if (['504b0304', '504b0506', '504b0708'].includes(signature)) return 'zip';
  if (signature === 'd0cf11e0' || /^0908(?:08|10)00$/.test(signature)) return 'xls';
  if (isPdf(head)) return 'pdf';
  const opening = head.toString('latin1', 0, 2000);
  if (/^PAR[1E][^\t\n\r -~]/.test(opening) || (opening.startsWith('PARE') && isBinary(opening))) return 'parquet';
  const unreadable = (what: string, remedy: string): never =>
    refuse({ code: 'import.format', file, cause: `This is ${what}, which Tieout does not read.`, remedy });
  const known = UNREADABLE.find(([pattern]) => pattern.test(opening));
  if (known) unreadable(known[1], known[2]);
  const text = headText(head, encoding, file);
  const format = sheetFormatOf(text) ?? textFormatOf(text);
  if (format === 'delimited' && isBinary(text))
    unreadable('a binary file', 'Choose a file that holds a table, such as a CSV or a workbook.');
  return format;
}
