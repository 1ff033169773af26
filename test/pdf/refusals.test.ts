import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument, PDFHexString, setTextRenderingMode, TextRenderingMode } from 'pdf-lib';
import { expect, test } from 'vitest';
import { extractPages } from '../../core/read/formats/pdf/extract.ts';
import { refusalOf } from '../bureau.ts';
import { birchInvoice, printed } from './print.ts';

const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';
const refusal = (bytes: Uint8Array) => refusalOf(extractPages({ bytes, file: 'a.pdf' }));

test.each(['none', 'invisible', 'under the picture'])('a scan is refused, with text that is %s', async (text) => {
  const document = await PDFDocument.create();
  const page = document.addPage();
  if (text === 'under the picture') page.drawText('Total 5.00');
  page.drawImage(await document.embedPng(DOT), page.getSize());
  page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
  if (text === 'invisible') page.drawText('Total 5.00');
  expect(await refusal(await document.save())).toMatchObject({ code: 'pdf.scan' });
});

test('a file that needs a password is refused', async () => {
  const document = await printed([['Total 5.00']]);
  const key = PDFHexString.of('ab'.repeat(32));
  const { context } = document;
  context.trailerInfo.Encrypt = context.register(
    context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O: key, U: key }),
  );
  context.trailerInfo.ID = context.obj([key, key]);
  expect(await refusal(await document.save({ useObjectStreams: false }))).toMatchObject({ code: 'pdf.encrypted' });
});

test('a file that is encrypted only to limit its use is read', async () => {
  const bytes = new Uint8Array(readFileSync(join(import.meta.dirname, 'files/limited.pdf')));
  const [{ lines }] = await extractPages({ bytes, file: 'a.pdf' });
  expect(lines.flatMap(({ phrases }) => phrases.map(({ text }) => text))).toContain('e9');
});

test('a file that is cut, or has a changed byte in a page, is refused', async () => {
  const bytes = await birchInvoice('November 2026');
  expect(await refusal(bytes.slice(0, -20))).toMatchObject({ code: 'import.damaged' });
  bytes[Buffer.from(bytes).indexOf('endstream') - 40] ^= 1;
  expect(await refusal(bytes)).toMatchObject({ code: 'import.damaged' });
});

test('too many pages are refused', async () => {
  const document = await PDFDocument.create();
  for (let page = 0; page <= 2000; page++) document.addPage();
  expect(await refusal(await document.save())).toMatchObject({ code: 'limit.pdfPages' });
});
