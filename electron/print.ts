import { randomUUID } from 'node:crypto';
import { BrowserWindow, session, type Session } from 'electron';
import { CONFINED, confineSession, HOME } from './confine.ts';

const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
};

const pages = new Map<string, string>();
let printing: Session | undefined;

export async function printToPdf(html: string): Promise<Uint8Array> {
  if (!printing) {
    printing = session.fromPartition('print');
    confineSession(printing, ({ href }) => new Response(pages.get(href), { headers: HEADERS }));
  }
  const url = HOME + randomUUID();
  const sheet = new BrowserWindow({
    show: false,
    webPreferences: { ...CONFINED, session: printing, javascript: false },
  });
  pages.set(url, html);
  try {
    await sheet.loadURL(url);
    return await sheet.webContents.printToPDF({ pageSize: 'Letter', printBackground: true, preferCSSPageSize: true });
  } finally {
    pages.delete(url);
    sheet.destroy();
  }
}
