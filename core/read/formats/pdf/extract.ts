// With this loaded, PDF.js parses on the present thread and looks for no script of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs'; // oxlint-disable-line import/no-unassigned-import
import { getDocument, Util, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextItem } from 'pdfjs-dist/types/src/display/api.js';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { messageOf, refuse, Refusal } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import { inkOf } from './ink.ts';
import { LINES_A_PAGE, SEALED } from '../../../base/pdf.ts';
import type { PrintedPage } from './page.ts';
import { printedLines, type Scrap } from './printed-lines.ts';
import { checkStreams } from './streams.ts';

export interface PdfTask {
  bytes: Uint8Array;
  file: string;
}

const ASK_SENDER = 'Ask its sender for the PDF as their system wrote it, or for the table as CSV or a workbook.';

const refuseEncrypted = (file: string): never =>
  refuse({
    code: 'pdf.encrypted',
    file,
    cause: 'This PDF is encrypted, and opens only with a password.',
    remedy: 'Ask its sender for a copy that is not, or open it and print it to a new PDF.',
  });

const refuseScan = (file: string, why: string): never =>
  refuse({
    code: 'pdf.scan',
    file,
    cause: `This PDF is a scan: ${why}. Tieout never guesses a figure.`,
    remedy: ASK_SENDER,
  });

/** The quarter turn that sets most of the text upright, whatever the page says of itself. */
function turnOf(items: readonly TextItem[]): number {
  const letters = [0, 0, 0, 0];
  for (const { transform, str } of items)
    letters[(Math.round(Math.atan2(transform[1], transform[0]) / (Math.PI / 2)) + 4) % 4] += str.length;
  return 90 * letters.indexOf(Math.max(...letters));
}

async function readPage(page: PDFPageProxy, file: string): Promise<PrintedPage> {
  const number = page.pageNumber;
  const { seen, hidden, pictured } = await inkOf(page);
  if (hidden > seen)
    refuseScan(file, `the text of page ${number} is an invisible layer, read by machine from a picture`);
  if (seen === 0 && pictured > 0.5) refuseScan(file, `page ${number} is a picture, with no text`);
  const content = await page.getTextContent();
  const items = content.items.filter((item): item is TextItem => 'str' in item && item.str.trim() !== '');
  const turn = turnOf(items);
  const { width, height, transform } = page.getViewport({ scale: 1, rotation: turn });
  const scraps = items.flatMap((item): Scrap[] => {
    const [across, slope, , rise, left, baseline] = Util.transform(transform, item.transform) as number[];
    // A watermark or a note up the margin is no part of a table.
    if (Math.abs(slope) > across / 20 || left > width || baseline < 0 || baseline > height) return [];
    const text = item.str.replace(/\s+/g, ' ').trim();
    const right = left + item.width * page.userUnit;
    return [{ text, left, right, baseline, size: Math.abs(rise) || 1, font: item.fontName }];
  });
  const letters = scraps.map(({ text }) => text).join('');
  if (letters.replace(/[^\p{Cc}\p{Co}\uFFFD]/gu, '').length > letters.length / 5) {
    const cause = `The fonts of page ${number} do not say which letters they draw, so its text cannot be read.`;
    refuse({ code: 'pdf.fonts', file, cause, remedy: ASK_SENDER });
  }
  const lines = printedLines(scraps, number);
  if (lines.length >= LINES_A_PAGE) pastLimit('pdfPages', file);
  page.cleanup();
  return { width, height, turn, lines, hasHiddenText: hidden > 0 };
}

async function readPages({ bytes, file }: PdfTask): Promise<PrintedPage[]> {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const ending = whole.lastIndexOf('%%EOF');
  if (ending < 0 || whole.includes(' obj', ending)) damaged('PDF', file, 'it stops before its end mark');
  const document = await getDocument({
    ...SEALED,
    data: bytes.slice(),
    stopAtErrors: true,
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
  }).promise;
  if (document.numPages > LIMITS.pdfPages) pastLimit('pdfPages', file);
  // Only PDF.js can unpack the streams of a file that is encrypted to limit its use.
  if (!Reflect.get((await document.getMetadata()).info, 'EncryptFilterName')) checkStreams(whole, file);
  const pages: PrintedPage[] = [];
  for (let number = 1; number <= document.numPages; number++)
    pages.push(await readPage(await document.getPage(number), file));
  if (pages.every(({ lines }) => lines.length === 0)) refuseScan(file, 'it has no text, only pictures or drawings');
  return pages;
}

/** The text of a PDF, with its places. Only the worker calls this. */
export const extractPages = (task: PdfTask): Promise<PrintedPage[]> =>
  readPages(task).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    if (error instanceof Error && error.name === 'PasswordException') refuseEncrypted(task.file);
    return damaged('PDF', task.file, messageOf(error));
  });
