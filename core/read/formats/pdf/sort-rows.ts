import { placeInWords } from '../../../base/pdf.ts';
import { quoted } from '../../../base/problem.ts';
import type { Exact } from '../../../base/values/decimal.ts';
import { cellsOf } from './columns.ts';
import { isDash, isFigure, isNumber, lastNumberOf, looksLikeMoney, totalKindOf, type TotalKind } from './figures.ts';
import type { PdfLayout } from './guide.ts';
import { leading, lineText, shapeOf, type PrintedLine } from './page.ts';
import type { PdfDoubt, RunningTally } from './tally.ts';
import type { PrintedRow, RowKind } from './wraps.ts';

export interface SortedRows {
  cuts: number[];
  /** The column that must add up. */
  sumAt: number;
  rows: PrintedRow[];
  /** For that column and then any other of amounts. */
  tallies: RunningTally[];
  doubts: PdfDoubt[];
}

const BARE_TOTAL = /^(?:(?:sub|grand|page|deal|section)[ -]?)?totals?(?: for .*)?:?$/i;
const TOTAL_TAX = /^total (?:\w+ )?(?:tax(?:es)?|vat|[ghp]st|fees)\b/i;
/** A tax or a fee follows a total within this many heights of type. */
const UNDER_A_TOTAL = 4;

/** What a person's word about a row is remembered by. */
export const rowShape = (line: PrintedLine): string => shapeOf(lineText(line)).slice(0, 500);

/** A `CR` in a column of its own is still the sign of the amount before it. */
function joinSign(cells: string[], at: number): void {
  if (!/^[CD]R$/i.test(cells[at + 1] ?? '') || !isNumber(cells[at])) return;
  [cells[at], cells[at + 1]] = [`${cells[at]} ${cells[at + 1].toUpperCase()}`, ''];
}

/** The label of a tax or a fee is set beside its amount, under Quantity or Price, but it describes the line. */
export function moveLabels({ rows, cuts }: SortedRows, sample: readonly string[][]): void {
  const holds = (test: (text: string) => boolean) => (at: number) =>
    sample.filter((cells) => cells[at] !== '' && test(cells[at])).length > sample.length / 2;
  const columns = Array.from({ length: cuts.length + 1 }, (_, at) => at);
  const [numbers, texts] = [columns.filter(holds(isNumber)), columns.filter(holds((text) => !isFigure(text)))];
  const lengths = texts.map((at) => sample.reduce((sum, cells) => sum + cells[at].length, 0));
  const description = texts[lengths.indexOf(Math.max(...lengths))];
  if (!description) return;
  for (const { kind, cells } of rows) {
    const [at, ...others] = columns.filter((column) => cells[column] !== '');
    if (kind === 'line' && others.length === 1 && numbers.includes(at) && !isNumber(cells[at]))
      [cells[description], cells[at]] = [cells[at], ''];
  }
}

/** Says what each printed line is, from the top down, since whether one is a total depends on the sum so far. */
export function sortRows(
  table: SortedRows,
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
    // A row may have the word in a name or a description, and its amount may be the sum so far by chance.
    const isBare = printed.phrases.some(({ text }) => BARE_TOTAL.test(text));
    if (texts > 1 && cells.every((cell) => cell !== '')) return isBare && tally.agrees(value) ? kind : undefined;
    if (tally.agrees(value)) return kind;
    const isNamed = texts > 1 && cells[0] !== '' && !isBare && !totalKindOf({ phrases: printed.phrases.slice(0, 1) });
    const isTax = TOTAL_TAX.test(lineText(printed)) && rows.findLast((row) => row.kind !== 'note')?.kind === 'total';
    return (isNamed || isTax) && isNumber(cells[sumAt]) && !tally.restates(value) ? undefined : kind;
  }

  /** Of debits and credits that have each been proved, one less the other. */
  const isBalance = (value: Exact): boolean =>
    tallies.length === 2 &&
    tallies.every(({ isProved }) => isProved) &&
    tally.sum.minus(tallies[1].sum).abs().eq(value.abs());

  function kindOf(printed: PrintedLine, cells: readonly string[], crosses: boolean): RowKind {
    const hasAmount = amounts.some((at) => isNumber(cells[at]) || (isDash(cells[at]) && cells[0] !== ''));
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
    for (const at of amounts) joinSign(cells, at);
    const [isSkipped, isKept] = [layout.skipped, layout.kept].map((shapes) => shapes.includes(rowShape(printed)));
    const total = isSkipped || isKept ? undefined : totalOf(printed, cells);
    const kind = isSkipped ? 'skipped' : isKept ? 'line' : total ? 'total' : kindOf(printed, cells, crosses);
    rows.push({ printed, kind, cells, crosses, wraps: [] });
    if (total) {
      const own = amounts.flatMap((at, index) => (isNumber(cells[at]) ? [{ text: cells[at], index }] : []));
      for (const { text, index } of own.length > 0 ? own : [{ text: lastNumberOf(printed), index: 0 }]) {
        const value = tallies[index].valueOf(text);
        if (value && !(own.length < 2 && isBalance(value))) tallies[index].hold(printed, total, value);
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
