import { refuse } from '../../base/problem.ts';
import { untagged } from '../rows/header.ts';
import { decoderFor } from './text-blocks.ts';

export type TextFormat = 'delimited' | 'xml' | 'json' | 'x12' | 'fix';

/** Enough of a file to tell its format and its profile by. */
export const HEAD_BYTES = 2 ** 14;

const UNREADABLE: [signature: RegExp, what: string, remedy: string][] = [
  [
    /^\xd0\xcf.\xe0\xa1\xb1.\xe1/,
    'an old Excel workbook (.xls), or a workbook with a password',
    'Open it in Excel, and use Save As to make an .xlsx with no password, or a CSV.',
  ],
  [/^%PDF-\d/, 'a PDF', 'Ask its sender for the CSV, workbook or XML form.'],
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM[^]{4}\0{4}|RIFF[^]{4}WEBP|[^]{4}ftyp(?:hei[cx]|avif|mif1))/,
    'a picture',
    'Ask its sender for the table itself, as CSV or a workbook.',
  ],
  [/^SQLite format 3\0/, 'a database, such as a Tieout workspace', 'Choose a file that holds a table, such as a CSV.'],
  [/^PAR1[^\t\n\r -~]/, 'a Parquet file', 'Give Tieout the same table as CSV.'],
  [
    /^(?:7z\xbc\xaf|Rar![^ -~]|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|[^]{257}ustar[ \0][ 0])/,
    'an archive other than zip or gzip',
    'Unpack it, and give Tieout the files.',
  ],
  [
    /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>]|(?:(?:div|meta|style|head|body|center|h\d)[\s>][^]*<)?table[^>]*>\s*<t[rhb][a-z]*[\s>][^]*<\/t[dh]>)/i,
    'a web page, such as a sign-in or error page, or a report saved as HTML',
    'Download it again. If it opens in Excel, save it there as .xlsx or CSV.',
  ],
  [
    /^MIME-Version:[^]*multipart\/related/i,
    'a web archive (MHTML)',
    'Open it in Excel, and save it there as .xlsx or CSV.',
  ],
  [
    /^[^<]{0,8}<[^]{0,300}Workbook[^>]*urn:schemas-microsoft-com:office:spreadsheet/,
    'an Excel 2003 XML spreadsheet',
    'Open it in Excel, and use Save As to make an .xlsx or a CSV.',
  ],
];

/** Text has no zero bytes unless it is UTF-16, and then it has no other control characters. */
const isBinary = (text: string): boolean => text.includes('\0') && /[^\P{Cc}\0\t\n\r\cA\cZ]/u.test(text);

const XML_START = /^<(?:\?|!|[\p{L}_][^\s<>,;]*(?:\s+[^\s<>=]+\s*=|\s*\/?>(?!\s*[,;|])(?!\t<[^\n/]*\n[^<])))/u;

function textFormatOf(text: string): TextFormat {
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
export function sniff(head: Buffer, encoding: string | undefined, file: string): TextFormat | 'zip' | 'gzip' {
  const signature = head.toString('hex', 0, 4);
  if (signature.startsWith('1f8b')) return 'gzip';
  if (['504b0304', '504b0506', '504b0708'].includes(signature)) return 'zip';
  const opening = head.toString('latin1', 0, 2000);
  const unreadable = (what: string, remedy: string): never =>
    refuse({ code: 'import.format', file, cause: `This is ${what}, which Tieout does not read.`, remedy });
  const known = UNREADABLE.find(([pattern]) => pattern.test(opening));
  if (known) unreadable(known[1], known[2]);
  const text = headText(head, encoding, file);
  const format = textFormatOf(text);
  if (format === 'delimited' && isBinary(text))
    unreadable('a binary file', 'Choose a file that holds a table, such as a CSV or a workbook.');
  return format;
}
