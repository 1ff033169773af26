import { quoted } from '../../../base/problem.ts';
import { readNumber, type DecimalMark } from '../../../base/values/number-text.ts';
import { hasFigure } from './body.ts';
import { cellsOf, findCuts } from './columns.ts';
import { isFigure, isNumber, lastNumberOf, looksLikeMoney, totalKindOf, type TotalKind } from './figures.ts';
import type { PdfLayout } from './guide.ts';
import type { Heading } from './headings.ts';
import { placeInWords } from '../../../base/pdf.ts';
import { leading, lineText, shapeOf, type PrintedLine } from './page.ts';
import { RunningTally, type PdfDoubt } from './tally.ts';
import { joinWraps, type PrintedRow, type RowKind } from './wraps.ts';

export interface PrintedTable {
  heading: Heading;
  cuts: number[];
  /** The columns' printed headings. */
  titles: string[];
  /** The column that must add up. */
  sumAt: number;
  mark: DecimalMark;
  rows: PrintedRow[];
  /** For that column and then any other of amounts. */
  tallies: RunningTally[];
  doubts: PdfDoubt[];
}

const AMOUNT = /\b(?:amount|amt|total|net|charges?|value|debits?|credits?|due|cost|extended|payable|betrag)\b/i;
const NOT_AMOUNT = /\b(?:price|rate|unit|balance|code|id|no|date|qty|quantity|volume|mwh?|kwh|mmbtu|dth)\b|%/i;
/** A tax or a fee follows a total within this many heights of type. */
const UNDER_A_TOTAL = 4;

/** What a person's word about a row is remembered by. */
export const rowShape = (line: PrintedLine): string => shapeOf(lineText(line)).slice(0, 500);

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

/** Says what each printed line is, from the top down, since whether one is a total depends on the sum so far. */
function sortRows(
  table: PrintedTable,
  body: readonly PrintedLine[],
  typical: ReadonlySet<PrintedLine>,
  amounts: number[],
  layout: PdfLayout,
): void {
  const { cuts, sumAt, tallies, rows, doubts } = table;
  const [tally] = tallies;
  let closing: PrintedLine | undefined;

  function totalOf(printed: PrintedLine, cells: readonly string[]): TotalKind | undefined {
    const [kind, value] = [
      totalKindOf(printed),
      tally.valueOf(isNumber(cells[sumAt]) ? cells[sumAt] : lastNumberOf(printed)),
    ];
    if (!value || tally.count === 0 || (!isNumber(cells[sumAt]) && !looksLikeMoney(lastNumberOf(printed) ?? '')))
      return undefined;
    const texts = printed.phrases.filter(({ text }) => !isNumber(text)).length;
    if (!kind) return texts === 0 && cells[0] === '' && tally.count > 1 && tally.agrees(value) ? 'total' : undefined;
    // A full row may have the word in a name or a description.
    return texts > 1 && cells.every((cell) => cell !== '') && !tally.agrees(value) ? undefined : kind;
  }

  function kindOf(printed: PrintedLine, cells: readonly string[], crosses: boolean): RowKind {
    const hasAmount = amounts.some((at) => isNumber(cells[at]));
    const isFull = cells.filter((cell) => cell !== '').length > Math.max(2, cells.length / 2) && !crosses;
    if (closing) {
      const isNear = leading(closing, printed) < UNDER_A_TOTAL && looksLikeMoney(cells[sumAt]);
      return hasAmount && (isNear || isFull || typical.has(printed)) ? 'line' : 'note';
    }
    return hasAmount || (isFull && cells.some(isFigure)) ? 'line' : 'note';
  }

  for (const printed of body) {
    const divided = cellsOf(printed.phrases, cuts);
    const isRow =
      typical.has(printed) || (!divided.cutWord && divided.cells.every(Boolean) && isNumber(divided.cells[sumAt]));
    const { cells, crosses, cutWord } = isRow ? divided : cellsOf(printed.phrases, cuts, false);
    const [isSkipped, isKept] = [layout.skipped, layout.kept].map((shapes) => shapes.includes(rowShape(printed)));
    const total = isSkipped || isKept ? undefined : totalOf(printed, cells);
    const kind = isSkipped ? 'skipped' : isKept ? 'line' : total ? 'total' : kindOf(printed, cells, crosses);
    rows.push({ printed, kind, cells, crosses, wraps: [] });
    if (total) {
      const own = amounts.flatMap((at, index) => (isNumber(cells[at]) ? [{ text: cells[at], index }] : []));
      for (const { text, index } of own.length > 0 ? own : [{ text: lastNumberOf(printed), index: 0 }]) {
        const value = tallies[index].valueOf(text);
        if (value) tallies[index].hold(printed, total, value);
      }
      closing = total === 'total' ? printed : undefined;
    } else if (kind === 'line') {
      amounts.forEach((at, index) => tallies[index].add(cells[at], printed.page));
      closing = undefined;
      if (cutWord !== undefined)
        doubts.push({
          line: printed.line,
          cause: `On ${placeInWords(printed.line)}, ${quoted(cutWord)} stands in two columns.`,
        });
    }
  }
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
  joinWraps(table.rows);
  table.doubts.unshift(...tallies.flatMap(({ doubts }) => doubts));
  return table;
}
