import { hash } from 'node:crypto';
import { refuse } from '../../../base/problem.ts';
import { currencyOf, readNumber, type DecimalMark } from '../../../base/values/number-text.ts';
import type { Row } from '../../rows/raw-table.ts';
import { bodyUnder, furnitureOf } from './body.ts';
import { doubtsAbout } from './doubts.ts';
import type { PdfLayout } from './guide.ts';
import { findHeadings } from './headings.ts';
import { labelledValues, valueColumns, type Labelled, type ValueColumn } from './labels.ts';
import type { PrintedPage } from './page.ts';
import { doubtsAboutSeveral } from './several-invoices.ts';
import { amountRows, tableUnder, type PrintedTable } from './table.ts';
import type { PdfDoubt } from './tally.ts';

/** One table of a PDF, as lines under named columns. */
export interface PdfReading {
  table: PrintedTable;
  columns: string[];
  lines: Row[];
  labelled: Labelled[];
  values: ValueColumn[];
  doubts: PdfDoubt[];
  /** Of the columns and lines, so that a confirmation holds for these and no others. */
  digest: string;
}

/** Each is tried against the whole document. */
const MOST_HEADINGS = 30;

function reversed(text: string, mark: DecimalMark): string {
  const value = readNumber(text)[mark];
  if (value === undefined || value === '0') return text;
  // Two places at least, or the decimal mark could not be told from a thousands mark.
  const [whole, part = ''] = (value.startsWith('-') ? value.slice(1) : `-${value}`).split('.');
  return `${whole}${mark}${part.padEnd(part.length === 3 ? 4 : 2, '0')} ${currencyOf(text) ?? ''}`.trim();
}

function readingOf(
  table: PrintedTable,
  pages: readonly PrintedPage[],
  layout: PdfLayout,
  doubts: PdfDoubt[],
): PdfReading {
  const { titles, rows, heading, mark } = table;
  const inTable = new Set(rows.flatMap(({ kind, printed }) => (kind === 'note' ? [] : [printed])));
  const isHeading = (text: string): boolean => heading.columns.some((column) => column.text === text);
  const outside = pages
    .flatMap((page) => page.lines)
    .filter((line) => !inTable.has(line) && !line.phrases.every(({ text }) => isHeading(text)));
  const labelled = labelledValues(outside);
  const given = new Map(layout.names);
  const names = titles.map((title) => given.get(title)?.trim() || title);
  const values = valueColumns(labelled, layout, names);
  const columns = [...names, ...values.map(({ column }) => column)];
  const lines = rows
    .filter(({ kind }) => kind === 'line')
    .map(({ cells, printed: { line } }) => ({
      line,
      cells: [
        ...cells.map((cell, at) => (layout.reversed.includes(titles[at]) ? reversed(cell, mark) : cell)),
        ...values.map(({ textAt }) => textAt(line)),
      ],
    }));
  const digest = hash('sha256', JSON.stringify([columns, lines]));
  return {
    table,
    columns,
    lines,
    labelled,
    values,
    doubts: [...doubts, ...doubtsAboutSeveral(table, lines, labelled, values)],
    digest,
  };
}

/** A PDF's tables, the largest first. A layout that names a heading has only that one. */
export function readingsOf(pages: readonly PrintedPage[], layout: PdfLayout, file: string): PdfReading[] {
  const lines = pages.flatMap((page) => page.lines);
  const [headings, furniture] = [findHeadings(lines), furnitureOf(lines)];
  const firsts = [...Map.groupBy(headings, ({ shape }) => shape).values()].map(([first]) => first);
  const tried = firsts.filter(({ shape }) => (layout.heading ?? shape) === shape).slice(0, MOST_HEADINGS);
  const tables = tried.flatMap((heading) => {
    const body = bodyUnder(heading.shape, lines, headings).filter((line) => !furniture.has(line));
    return tableUnder(heading, body, layout) ?? [];
  });
  // A summary box, or words that only look like a heading, have the real one among their rows, before any total.
  const swallows = ({ table: outer, doubts }: PdfReading, { table: { heading }, doubts: own }: PdfReading): boolean =>
    heading.first > outer.heading.first &&
    amountRows(outer).filter(({ printed }) => printed.line < lines[heading.first].line).length < 2 &&
    (heading.columns.length >= outer.heading.columns.length ||
      (doubts.length > 0 && own.length === 0 && heading.columns.length > 2)) &&
    outer.rows.some(({ printed }) => printed === lines[heading.first]);
  const all = tables.map((table) => readingOf(table, pages, layout, doubtsAbout(table, pages, headings, layout)));
  const readings = all.filter((reading) => !all.some((other) => swallows(reading, other)));
  const size = ({ table, lines: own }: PdfReading): number => own.length * table.heading.columns.length;
  if (readings.length > 0) return readings.sort((a, b) => size(b) - size(a));
  refuse({
    code: 'pdf.noTable',
    file,
    cause: 'This PDF has no table that Tieout can find: a row of headings, with lines of figures under it.',
    remedy: 'Ask its sender for the table as CSV or a workbook.',
  });
}
