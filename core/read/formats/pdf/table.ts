import { readNumber, type DecimalMark } from '../../../base/values/number-text.ts';
import { hasFigure } from './body.ts';
import { cellsOf, findCuts } from './columns.ts';
import { isNumber, lastNumberOf, looksLikeMoney, totalKindOf } from './figures.ts';
import type { PdfLayout } from './guide.ts';
import type { Heading } from './headings.ts';
import type { PrintedLine } from './page.ts';
import { moveLabels, rowShape, sortRows, type SortedRows } from './sort-rows.ts';
import { RunningTally } from './tally.ts';
import { joinSplitRows, joinWraps, type PrintedRow } from './wraps.ts';

export interface PrintedTable extends SortedRows {
  heading: Heading;
  /** The columns' printed headings. */
  titles: string[];
  mark: DecimalMark;
}

const AMOUNT = /\b(?:amount|amt|total|net|gross|charges?|value|debits?|credits?|due|cost|extended|payable|betrag)\b/i;
const NOT_AMOUNT = /\b(?:price|rate|unit|balance|code|id|no|date|qty|quantity|volume|mwh?|kwh|mmbtu|dth)\b|%/i;

export const amountRows = ({ rows, sumAt }: PrintedTable): PrintedRow[] =>
  rows.filter(({ kind, cells }) => kind === 'line' && looksLikeMoney(cells[sumAt]));

/** The rows that show where the columns are: the full ones, and not what follows the last total. */
function typicalRows(body: readonly PrintedLine[], heading: Heading): PrintedLine[] {
  const isTotal = (line: PrintedLine): boolean => totalKindOf(line) !== undefined && lastNumberOf(line) !== undefined;
  const end = body.findLastIndex(isTotal);
  const rows = body.slice(0, end > 0 ? end : undefined).filter((line) => hasFigure(line) && !isTotal(line));
  const counts = rows.map(({ phrases }) => phrases.length).sort((a, b) => a - b);
  const least = Math.max(2, Math.min(heading.columns.length - 1, counts[counts.length >> 1]));
  return rows.filter(({ phrases }) => phrases.length >= least);
}

function titlesOf(heading: Heading, cuts: readonly number[]): string[] {
  const titles = cellsOf(heading.columns, cuts).cells;
  return titles.map((title, at) =>
    title === '' || titles.indexOf(title) < at ? `${title || 'Column'} ${at + 1}` : title,
  );
}

/** The columns of amounts, the one that must add up first. */
function amountColumns(titles: readonly string[], rows: readonly string[][], chosen: string | undefined): number[] {
  if (chosen !== undefined && titles.includes(chosen)) return [titles.indexOf(chosen)];
  const filled = titles.map((_, at) => rows.map((cells) => cells[at]).filter((cell) => cell !== ''));
  const mostly = (test: (text: string) => boolean) => (at: number) =>
    filled[at].filter(test).length >= Math.max(1, filled[at].length / 2);
  const numeric = [...titles.keys()].filter(mostly(isNumber)).reverse();
  const likely = numeric.filter((at) => !NOT_AMOUNT.test(titles[at]));
  const named = likely.filter((at) => AMOUNT.test(titles[at]));
  if (named.length > 0) return named;
  return [...likely.filter(mostly(looksLikeMoney)), ...likely, ...numeric].slice(0, 1);
}

/** The table under a heading; none if no column of it holds numbers. */
export function tableUnder(
  heading: Heading,
  body: readonly PrintedLine[],
  layout: PdfLayout,
): PrintedTable | undefined {
  const typical = typicalRows(body, heading).filter((line) => !layout.skipped.includes(rowShape(line)));
  if (typical.length === 0) return undefined;
  const wraps = body.flatMap((line) => (lastNumberOf(line) === undefined ? line.phrases : []));
  const cuts = layout.cuts?.toSorted((a, b) => a - b) ?? findCuts(heading.columns, typical, wraps);
  const titles = titlesOf(heading, cuts);
  const sample = typical.map(({ phrases }) => cellsOf(phrases, cuts).cells);
  const found = amountColumns(titles, sample, layout.sum);
  if (found.length === 0 && !layout.cuts) return undefined;
  const amounts = found.length > 0 ? found : [cuts.length];
  const readable = (mark: DecimalMark): number =>
    sample.filter((cells) => readNumber(cells[amounts[0]])[mark] !== undefined).length;
  const mark = readable(',') > readable('.') ? ',' : '.';
  const tallies = amounts.map(() => new RunningTally(mark));
  const table: PrintedTable = { heading, cuts, titles, sumAt: amounts[0], mark, rows: [], tallies, doubts: [] };
  sortRows(table, body, new Set(typical), amounts, layout);
  joinSplitRows(table.rows, table.sumAt);
  joinWraps(table.rows);
  moveLabels(table, sample);
  table.doubts.unshift(...tallies.flatMap(({ doubts }) => doubts));
  return table;
}
