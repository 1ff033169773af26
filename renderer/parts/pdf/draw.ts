import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerAddress from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?worker&url'; // oxlint-disable-line import/default
import type { InputOf } from '../../../core/app/map.ts';
import { SEALED } from '../../../core/base/pdf.ts';
import { call } from '../call.ts';

GlobalWorkerOptions.workerSrc = workerAddress;

/** Sharp enough to read when a page is as wide as half of a large screen. */
const PIXELS_ACROSS = 1600;

async function openDocument(content: InputOf<'pdf.content'>) {
  const { base64 } = await call('pdf.content', content);
  return getDocument({ ...SEALED, data: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });
}

/** Each has a worker, so only the last few are kept. */
const opened = new Map<string, ReturnType<typeof openDocument>>();
const MOST_OPENED = 4;

function documentOf(sha256: string, content: InputOf<'pdf.content'>): ReturnType<typeof openDocument> {
  const found = opened.get(sha256) ?? openDocument(content);
  opened.delete(sha256);
  opened.set(sha256, found);
  found.catch(() => opened.delete(sha256));
  for (const [key, old] of [...opened].slice(0, -MOST_OPENED)) {
    opened.delete(key);
    void old.then((task) => task.destroy());
  }
  return found;
}

/** A picture of one page, turned as the core read it. */
export async function drawPage(
  sha256: string,
  content: InputOf<'pdf.content'>,
  number: number,
  rotation: number,
): Promise<HTMLCanvasElement> {
  const page = await (await (await documentOf(sha256, content)).promise).getPage(number);
  const { width, height } = page.getViewport({ scale: 1, rotation });
  const viewport = page.getViewport({ scale: PIXELS_ACROSS / Math.max(width, height / 3), rotation });
  const canvas = Object.assign(document.createElement('canvas'), { width: viewport.width, height: viewport.height });
  await page.render({ canvas, viewport }).promise;
  return canvas;
}
