import { hash } from 'node:crypto';
import { once } from 'node:events';
import { Cache } from '../../../base/cache.ts';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { codeOf, refuse, type Problem } from '../../../base/problem.ts';
import { startWorker } from '../../../base/threads/start.ts';
import { wholeBytes, type Bytes } from '../text-blocks.ts';
import type { PdfTask } from './extract.ts';
import type { PrintedPage } from './page.ts';

async function inWorker(task: PdfTask): Promise<PrintedPage[]> {
  // PDF.js remarks that it has no canvas, which must not reach a command's output.
  const quiet = { stdout: true, stderr: true };
  const worker = startWorker('pdf', { ...quiet, resourceLimits: { maxOldGenerationSizeMb: LIMITS.pdfMebibytes } });
  try {
    worker.postMessage(task);
    const [reply] = (await once(worker, 'message', { signal: AbortSignal.timeout(LIMITS.pdfSeconds * 1000) })) as [
      { output: PrintedPage[] } | { problem: Problem },
    ];
    return 'problem' in reply ? refuse(reply.problem) : reply.output;
  } catch (error) {
    if (['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes(codeOf(error))) pastLimit('pdfSeconds', task.file);
    throw error;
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
