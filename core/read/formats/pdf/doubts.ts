import { counted, quoted } from '../../../base/problem.ts';
import { Exact, plain } from '../../../base/values/decimal.ts';
import { showNumber } from '../../../base/values/display.ts';
import { lastNumberOf, looksLikeMoney, totalKindOf } from './figures.ts';
import type { PdfLayout } from './guide.ts';
import type { Heading } from './headings.ts';
import { placeInWords } from '../../../base/pdf.ts';
import { leading, lineText, overlaps, type PrintedLine, type PrintedPage } from './page.ts';
import { rowShape } from './sort-rows.ts';
import type { PrintedTable } from './table.ts';
import type { PdfDoubt } from './tally.ts';

const DUE = /\b(?:due|pay|payable|invoice)\b/i;

/** The total that a line gives beside its label, or under it, as in a summary box. */
function totalOn(line: PrintedLine, above: PrintedLine | undefined): string | undefined {
  if (totalKindOf(line) === 'total') return lastNumberOf(line);
  if (!above || leading(above, line) > 3 || lastNumberOf(above) !== undefined) return undefined;
  const label = above.phrases.findLast((one) => DUE.test(one.text) && totalKindOf({ phrases: [one] }) === 'total');
  return label && line.phrases.find((one) => overlaps(one, label))?.text;
}

/** An invoice may print what is due above its table, and may have a second table that the first says nothing of. */
function ofTotals(
  { rows, tallies, titles }: PrintedTable,
  lines: readonly PrintedLine[],
  layout: PdfLayout,
): PdfDoubt[] {
  const [tally] = tallies;
  const inTable = new Set(rows.flatMap(({ kind, printed }) => (kind === 'note' ? [] : [printed])));
  const others = lines.flatMap((line, at) => {
    if (inTable.has(line) || layout.skipped.includes(rowShape(line))) return [];
    const text = totalOn(line, lines[at - 1]) ?? '';
    const value = looksLikeMoney(text) ? tally.valueOf(text) : undefined;
    return value ? [{ line, value }] : [];
  });
  const own = rows.filter(({ kind }) => kind === 'line');
  const sumOf = (at: number): Exact =>
    own.reduce((sum, { cells }) => sum.plus(tally.valueOf(cells[at]) ?? 0), new Exact(0));
  const sums = others.length > 0 ? titles.map((_, at) => sumOf(at)) : [];
  const addUp = `${counted(tally.count, 'line adds', 'lines add')} up to ${showNumber(plain(tally.sum), 2)}`;
  const strangers = others
    .filter(({ value }) => !tally.knows(value) && !sums.some((sum) => sum.eq(value)))
    .map(({ line, value }) => ({
      line: line.line,
      cause: `A total is printed outside the table, on ${placeInWords(line.line)} (${quoted(lineText(line))}), but the table's ${addUp}: a gap of ${showNumber(plain(value.minus(tally.sum).abs()), 2)}.`,
    }));
  const isProved = tally.isProved || others.some(({ value }) => value.eq(tally.sum));
  if (isProved || strangers.length > 0 || tally.doubts.length > 0) return strangers;
  return [{ cause: `Its ${addUp}, but it prints no total of them all to hold that against.` }];
}

/** Lines that add up may still be those of two tables, whose columns mean different things. */
function ofHeadings({ rows }: PrintedTable, lines: readonly PrintedLine[], headings: readonly Heading[]): PdfDoubt[] {
  const starts = new Set(headings.flatMap(({ first, columns }) => (columns.length > 2 ? [lines[first]] : [])));
  const last = rows.findLastIndex(({ kind }) => kind === 'line');
  const other = rows.find(({ kind, printed }, at) => at < last && kind === 'note' && starts.has(printed))?.printed;
  if (!other) return [];
  const cause = `Its lines go on under another heading, on ${placeInWords(other.line)} (${quoted(lineText(other))}).`;
  return [{ line: other.line, cause }];
}

function ofPages(pages: readonly PrintedPage[], lines: readonly PrintedLine[]): PdfDoubt[] {
  const doubts: PdfDoubt[] = [];
  const numbering = lines.find(
    (line) => Number(/\bpage \d+ ?(?:of|\/) ?(\d+)/i.exec(lineText(line))?.[1]) > pages.length,
  );
  if (numbering) {
    const cause = `It has ${counted(pages.length, 'page')}, but says ${quoted(lineText(numbering))}.`;
    doubts.push({ line: numbering.line, cause });
  }
  const hidden = pages.findIndex(({ hasHiddenText }) => hasHiddenText);
  if (hidden >= 0) doubts.push({ cause: `Page ${hidden + 1} has text that cannot be seen.` });
  return doubts;
}

/** Every reason for which a table is not taken on its own word, the gravest first. */
export function doubtsAbout(
  table: PrintedTable,
  pages: readonly PrintedPage[],
  headings: readonly Heading[],
  layout: PdfLayout,
): PdfDoubt[] {
  const lines = pages.flatMap((page) => page.lines);
  return [
    ...table.doubts,
    ...ofTotals(table, lines, layout),
    ...ofHeadings(table, lines, headings),
    ...ofPages(pages, lines),
  ];
}
