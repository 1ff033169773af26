import { placeInWords } from '../../../base/pdf.ts';
import { ADVICE, counted, quoted, refuse } from '../../../base/problem.ts';
import type { NamedRows } from '../../rows/named-rows.ts';
import type { Member } from '../members.ts';
import { guideOf } from './guide.ts';
import { lineText } from './page.ts';
import { pagesOfPdf } from './pages.ts';
import { readingsOf, type PdfReading } from './reading.ts';
import { amountRows } from './table.ts';

function tablesLeftOut({ table: { rows } }: PdfReading, all: readonly PdfReading[]): string[] {
  const own = new Set(rows.flatMap(({ kind, printed }) => (kind === 'note' ? [] : [printed])));
  return all.flatMap(({ table }) => {
    const others = amountRows(table).filter(({ printed }) => !own.has(printed));
    if (others.length === 0) return [];
    const heading = quoted(lineText({ phrases: table.heading.columns }));
    return [
      `another table was not read: ${counted(others.length, 'line')} under ${heading}, from ${placeInWords(others[0].printed.line)}.`,
    ];
  });
}

function viewOf({ table, columns, lines }: PdfReading, notes: readonly string[]): NamedRows {
  const skipped = table.rows.filter(({ kind }) => kind === 'skipped');
  return {
    format: 'pdf',
    columns,
    textAt(line) {
      const row = table.rows.find(({ printed }) => printed.line === line);
      return row?.cells.filter(Boolean).join('  ') ?? '';
    },
    rows(warnings) {
      warnings.push(...notes);
      if (skipped.length > 0)
        warnings.push(
          `its layout leaves out ${counted(skipped.length, 'row')}, such as ${quoted(lineText(skipped[0].printed))}.`,
        );
      return lines;
    },
  };
}

/** The tables of a PDF that add up to their printed totals, or the one that a person has confirmed. */
export async function pdfViews({ bytes, file, source }: Member): Promise<NamedRows[]> {
  const { layout, confirmed } = guideOf(source?.guide);
  const readings = readingsOf(await pagesOfPdf(bytes(), file), layout, file);
  const [{ doubts, digest }] = readings;
  // A small table that adds up is no reason to pass over a large one that does not.
  if (doubts.length === 0)
    return readings.flatMap((reading) =>
      reading.doubts.length > 0 ? [] : [viewOf(reading, tablesLeftOut(reading, readings))],
    );
  const [{ cause }] = doubts;
  if (confirmed?.digest === digest)
    return [
      viewOf(readings[0], [
        `${confirmed.by} confirmed its lines beside the page (${quoted(confirmed.reason)}). ${cause}`,
      ]),
    ];
  refuse({ code: 'pdf.unproved', file, cause, remedy: ADVICE.pdfLines });
}
