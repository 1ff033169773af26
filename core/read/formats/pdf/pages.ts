import { hash } from 'node:crypto';
import { Cache } from '../../../base/cache.ts';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { ask } from '../../../base/threads/ask.ts';
import { startWorker } from '../../../base/threads/start.ts';
import { wholeBytes, type Bytes } from '../text-blocks.ts';
import type { PdfTask } from './extract.ts';
import type { PrintedPage } from './page.ts';

async function inWorker(task: PdfTask): Promise<PrintedPage[]> {
  // PDF.js remarks that it has no canvas, which must not reach a command's output.
  const quiet = { stdout: true, stderr: true };
  const worker = startWorker('pdf', { ...quiet, resourceLimits: { maxOldGenerationSizeMb: LIMITS.pdfMebibytes } });
  try {
    return await ask(worker, task, {
      seconds: LIMITS.pdfSeconds,
      // A buffer grows by doubling, and the next look may come a step late.
      bufferBytes: (LIMITS.pdfMebibytes * 2 ** 20) / 4,
      exceeded: () => pastLimit('pdfSeconds', task.file),
    });
  } finally {
    void worker.terminate();
  }
}

/** One command reads a file several times: for its layout, its table and the columns left out. */
const recent = new Cache<Promise<PrintedPage[]>>(16);
/** Files take turns, so that a month's invoices do not start a hundred workers at once. */
let turn: Promise<unknown> = Promise.resolve();

/** A PDF's pages, parsed in a worker that is ended if it takes too long or too much. */
export async function pagesOfPdf(content: Bytes, file: string): Promise<PrintedPage[]> {
  const bytes = new Uint8Array(await wholeBytes(content, 'pdfBytes', file));
  return recent.get({ key: hash('sha256', bytes) }, () => {
    const pages = turn.then(() => inWorker({ bytes, file }));
    turn = pages.catch(() => undefined);
    return pages;
  });
}
