import { refuse } from '../../../base/problem.ts';
import type { Member } from '../members.ts';
import type { Workbook } from '../sheets/book.ts';
import { HeldBook } from '../sheets/held.ts';
import { HEAD_BYTES } from '../sniff.ts';
import { decoded, encodingOf, wholeBytes, xmlEncoding } from '../text-blocks.ts';
import { addTables } from './tables.ts';

/** A page that can be read as ASCII is not UTF-16, whatever it says. */
const META_CHARSET = /<meta\s[^>]{0,200}?charset\s*=\s*["']?(?!utf|unicode)([\w-]+)/i;
/** How Excel lists the sheets of a web archive. */
const LISTED_SHEET = /<x:Name>([^<]*)<\/x:Name>\s*<x:WorksheetSource HRef="([^"]*)"/g;

function pageText(bytes: Buffer, named: string | undefined, file: string): string {
  const head = bytes.toString('latin1', 0, HEAD_BYTES);
  return decoded(bytes, xmlEncoding(head, encodingOf(bytes, named) ?? META_CHARSET.exec(head)?.[1]), file);
}

async function addArchive(bytes: Buffer, { file, encoding }: Member, book: HeldBook): Promise<void> {
  const { pagesOf } = await import('./archive.ts');
  let listed: Map<string | undefined, string> | undefined;
  for await (const { content, charset, location } of pagesOf(bytes, file)) {
    const page = pageText(content, encoding ?? charset, file);
    listed ??= new Map(page.matchAll(LISTED_SHEET).map(([, name, path]) => [path.split('/').at(-1), name]));
    const first = book.sheets.length;
    addTables(page, book);
    const name = listed.get(location.split('/').at(-1));
    if (name && book.sheets[first]) book.sheets[first].name = name.replaceAll('&amp;', '&');
  }
}

/** A web page or a web archive, with a sheet for each table. */
export async function openPages(member: Member): Promise<Workbook> {
  const { file, format, encoding } = member;
  const book = new HeldBook(file);
  const bytes = await wholeBytes(member.bytes(), 'documentBytes', file);
  if (format === 'mhtml') await addArchive(bytes, member, book);
  else addTables(pageText(bytes, encoding, file), book);
  if (book.sheets.length === 0) {
    refuse({
      code: 'import.format',
      file,
      cause:
        'This is a web page with no table, such as a sign-in or error page, or a frame whose sheets are in other files.',
      remedy: 'Download it again. If it opens in Excel, save it there as .xlsx or CSV.',
    });
  }
  // Rows are traced to their sheet by its name.
  const taken = new Set<string>();
  for (const [at, sheet] of book.sheets.entries()) {
    if (taken.has(sheet.name)) sheet.name += ` (${at + 1})`;
    taken.add(sheet.name);
  }
  return book;
}
