import { degrees, PDFDocument, StandardFonts } from 'pdf-lib';

/** Cells by column, or a line of text across the page. A cell's line breaks wrap it downwards. */
export type PrintRow = string[] | string;

export interface Print {
  /** Each column's left edge, or its right edge as a negative number. */
  edges?: number[];
  /** The text runs up a page that is shown turned, or that is not. */
  turned?: 'page' | 'text';
  font?: StandardFonts;
}

export async function printed(pages: PrintRow[][], { edges = [50, 130, -400, -470, -560], turned, font }: Print = {}) {
  const document = await PDFDocument.create();
  const type = await document.embedFont(font ?? StandardFonts.Helvetica);
  for (const [index, rows] of pages.entries()) {
    const page = document.addPage([612, 792]);
    if (turned === 'page') page.setRotation(degrees(90));
    const draw = (text: string, across: number, down: number) =>
      page.drawText(text, {
        size: 9,
        font: type,
        ...(turned ? { x: down, y: across, rotate: degrees(90) } : { x: across, y: 792 - down }),
      });
    let down = 50;
    for (const row of rows) {
      const cells = typeof row === 'string' ? [[row]] : row.map((cell) => cell.split('\n'));
      for (const [column, lines] of cells.entries())
        for (const [line, text] of lines.entries())
          draw(
            text,
            edges[column] > 0 ? edges[column] : -edges[column] - type.widthOfTextAtSize(text, 9),
            down + line * 11,
          );
      down += 6 + 11 * Math.max(...cells.map((lines) => lines.length));
    }
    draw(`Page ${index + 1} of ${pages.length}`, 280, 590);
  }
  return document;
}

export const pdf = async (pages: PrintRow[][], options?: Print) => (await printed(pages, options)).save();

/** An invoice for the sample deals of Birch, which names neither a counterparty nor its columns as `checkout` does. */
export const birchInvoice = (month: string, total = '478,620.00') =>
  pdf([
    [
      'Birch Gas Marketing LLC',
      `Delivery month: ${month}`,
      '',
      ['Your ref', 'Description', 'Volume', 'Rate', 'Charge'],
      ['B01', 'Firm gas at the city gate,\ndelivered daily', '300,000', '3.125', '937,500.00'],
      ['B02', 'Peak power bought from you', '(9,600)', '47.80', '(458,880.00)'],
      ['Total due', '', '', '', total],
    ],
  ]);
