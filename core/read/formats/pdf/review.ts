import { plain } from '../../../base/values/decimal.ts';
import { isNumber } from './figures.ts';
import type { PdfLayout } from './guide.ts';
import { pageOfLine } from '../../../base/pdf.ts';
import { lineText, type PdfSheet, type PrintedLine, type PrintedPage } from './page.ts';
import { readingsOf } from './reading.ts';
import { rowShape } from './sort-rows.ts';
import type { PrintedRow } from './wraps.ts';

/** Where a row is on its page, in points from the top left. */
export interface PdfBox {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

function boxOf({ printed, wraps }: Pick<PrintedRow, 'printed' | 'wraps'>): PdfBox {
  const lines = [printed, ...wraps.filter(({ page }) => page === printed.page)];
  const phrases = lines.flatMap((line) => line.phrases);
  return {
    left: Math.min(...phrases.map(({ left }) => left)),
    right: Math.max(...phrases.map(({ right }) => right)),
    top: Math.min(...lines.map(({ baseline, size }) => baseline - size * 0.9)),
    bottom: Math.max(...lines.map(({ baseline, size }) => baseline + size * 0.3)),
  };
}

const sheetOf = ({ width, height, turn }: PrintedPage): PdfSheet => ({ width, height, turn });

/** All that a person needs to hold a PDF's table against its pages, and to correct it. */
export function reviewOf(pages: readonly PrintedPage[], layout: PdfLayout, file: string) {
  const [{ table, columns, lines, labelled, values, doubts, digest }] = readingsOf(pages, layout, file);
  const cellsAt = new Map(lines.map(({ line, cells }) => [line, cells]));
  const inTable = new Set(table.rows.map(({ printed }) => printed));
  const isDoubted = (line: PrintedLine): boolean => doubts.some((doubt) => doubt.line === line.line);
  const outside = pages
    .flatMap((page) => page.lines)
    .filter((line) => !inTable.has(line) && (isDoubted(line) || layout.skipped.includes(rowShape(line))))
    .map((printed): PrintedRow => ({
      printed,
      kind: isDoubted(printed) ? 'total' : 'skipped',
      cells: [],
      crosses: false,
      wraps: [],
    }));
  const rows = [...table.rows, ...outside]
    .filter(({ kind }) => kind !== 'wrap')
    .sort((a, b) => a.printed.line - b.printed.line)
    .map((row) => ({
      line: row.printed.line,
      kind: row.kind,
      shape: rowShape(row.printed),
      text: lineText(row.printed),
      cells: cellsAt.get(row.printed.line)?.slice(0, table.titles.length),
      box: boxOf(row),
    }));
  const { heading, cuts, titles, sumAt, tallies } = table;
  const tables = readingsOf(pages, { ...layout, heading: undefined, cuts: undefined }, file).map((reading) => ({
    value: reading.table.heading.shape,
    label: lineText({ phrases: reading.table.heading.columns }),
  }));
  return {
    sheets: pages.map(sheetOf),
    tables,
    heading: heading.shape,
    cuts,
    titles,
    names: columns.slice(0, titles.length),
    numeric: titles.filter((_, at) => lines.some(({ cells }) => isNumber(cells[at]))),
    sumAt,
    sum: plain(tallies[0].sum),
    lineCount: lines.length,
    rows,
    labelled: [...Map.groupBy(labelled, ({ label }) => label).values()].map(([first]) => first),
    values: values.map(({ column, label, textAt }) => ({ column, label, text: textAt(lines.at(0)?.line ?? 0) })),
    doubts,
    digest,
  };
}

/** Cited lines, page by page. */
export function placesOf(pages: readonly PrintedPage[], layout: PdfLayout, file: string, lines: readonly number[]) {
  const rows = readingsOf(pages, layout, file)
    .flatMap(({ table }) => table.rows)
    .filter(({ kind, printed }) => kind === 'line' && lines.includes(printed.line));
  const places = [...new Map(rows.map((row) => [row.printed.line, boxOf(row)]))];
  return Array.from(
    Map.groupBy(places, ([line]) => pageOfLine(line)),
    ([page, own]) => ({ page, sheet: sheetOf(pages[page - 1]), rows: own.map(([line, box]) => ({ line, box })) }),
  );
}
