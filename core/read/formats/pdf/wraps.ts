import { isFigure } from './figures.ts';
import { leading, PARAGRAPH_LEADING, type PrintedLine } from './page.ts';

/** `note` is a title, a remark or a page's furniture; `wrap` is more of a line's text; `skipped` is by a person's word. */
export type RowKind = 'line' | 'total' | 'wrap' | 'note' | 'skipped';

export interface PrintedRow {
  printed: PrintedLine;
  kind: RowKind;
  cells: string[];
  crosses: boolean;
  /** The printed lines of its wrapped text, above and below. */
  wraps: PrintedLine[];
}

/** Rows are told apart by a leading that is this much more than that inside a cell. */
const CLEARLY_MORE = 1.06;

/** How many of the text rows between two others go with the upper, if any do. */
function splitOf(rows: readonly PrintedRow[]): number {
  const texts = rows.slice(1, -1).map(({ cells }) => cells.join(''));
  const overleaf = rows.findIndex(({ printed }) => printed.page > rows[0].printed.page) - 1;
  // A page that starts in the middle of a sentence goes on with the line before, up to the next capital.
  if (/^\p{Ll}/u.test(texts[overleaf] ?? '')) {
    const next = texts.findIndex((text, at) => at > overleaf && /^\p{Lu}/u.test(text));
    return next < 0 ? texts.length : next;
  }
  const gaps = rows.slice(1).map(({ printed }, index) => leading(rows[index].printed, printed));
  const widest = gaps.reduce((most, gap) => Math.max(most, gap));
  if (gaps.some((gap) => gap * CLEARLY_MORE < widest)) return gaps.lastIndexOf(widest);
  // With no padding to go by, a line whose text starts in the middle of a sentence has its beginning above.
  const startsAt = (column: number, letter: RegExp) => (row: PrintedRow) => letter.test(row.cells[column]);
  const column = rows[1].cells.findIndex((cell) => cell !== '');
  const opening = rows.slice(1, -1).findLastIndex(startsAt(column, /^\p{Lu}/u));
  return opening >= 0 && startsAt(column, /^\p{Ll}/u)(rows[rows.length - 1]) ? opening : gaps.length - 1;
}

function absorb(row: PrintedRow, wrap: PrintedRow, isAbove: boolean): void {
  // A hyphen at a line's end is kept, since it may be part of a reference.
  const join = (one: string, other: string): string => (/\S-$/.test(one) ? one + other : `${one} ${other}`.trim());
  row.cells = row.cells.map((cell, at) => (isAbove ? join(wrap.cells[at], cell) : join(cell, wrap.cells[at])));
  row.wraps.push(wrap.printed);
  wrap.kind = 'wrap';
}

/** A row may start, with its reference, on one printed line, and have its amount on the next or overleaf. */
export function joinSplitRows(rows: readonly PrintedRow[], sumAt: number): void {
  for (const [at, row] of rows.entries()) {
    if (row.kind !== 'line' || row.cells[0] !== '') continue;
    // The start may have wrapped text of its own, in other columns than the first.
    let first = at - 1;
    while (rows[first]?.kind === 'note' && rows[first].cells[0] === '') first--;
    const start = rows[first];
    if (!start || start.cells[0] === '' || start.cells[sumAt] !== '' || start.cells[0].includes(':')) continue;
    const isOverleaf = start.printed.page < row.printed.page;
    const isStart =
      start.kind === 'note' ? start.cells.filter(Boolean).length > 1 : start.kind === 'line' && isOverleaf;
    const above = rows[first - 1];
    const gap = leading(start.printed, rows[first + 1].printed);
    if (!isOverleaf && above?.kind === 'line' && leading(above.printed, start.printed) * CLEARLY_MORE < gap) continue;
    const parts = rows.slice(first, at);
    const clashes = ({ cells, crosses }: PrintedRow): boolean =>
      crosses || cells.some((cell, column) => cell !== '' && isFigure(row.cells[column]));
    if (isStart && !parts.some(clashes)) for (const part of parts.reverse()) absorb(row, part, true);
  }
}

/** Gives each line the text that is wrapped above and below it, whether its cells align at the top, middle or bottom. */
export function joinWraps(rows: readonly PrintedRow[]): void {
  const lines = rows.filter(({ kind }) => kind === 'line');
  const isProse = (rows[0]?.cells ?? []).map((_, at) =>
    lines.some(({ cells }) => /\S-$| /.test(cells[at]) && !isFigure(cells[at])),
  );
  const fits = (row: PrintedRow, { cells, crosses, printed }: PrintedRow, distance: number): boolean => {
    if (row.kind !== 'line' || crosses || distance > PARAGRAPH_LEADING) return false;
    // A section's title is in the first column too, but in another type.
    if (row.cells[0] !== '' && cells[0] !== '' && printed.phrases[0].font !== row.printed.phrases[0].font) return false;
    const takesText = (at: number): boolean =>
      !isFigure(row.cells[at]) && (isProse[at] || at > 0 || row.cells[at] === '');
    return cells.every((cell, at) => cell === '' || takesText(at));
  };
  const attach = (row: PrintedRow | undefined, texts: readonly PrintedRow[], isAbove: boolean): void => {
    let nearest = row;
    for (const text of texts) {
      if (!row || !nearest) return;
      const isOverleaf = !isAbove && text.printed.page > nearest.printed.page && text.cells[0] === '';
      if (!fits(row, text, isOverleaf ? 1 : Math.abs(leading(nearest.printed, text.printed)))) return;
      absorb(row, text, isAbove);
      nearest = text;
    }
  };
  for (let start = 0, end = 0; start < rows.length; start = ++end) {
    while (rows[end]?.kind === 'note') end++;
    const [above, texts, below] = [rows[start - 1], rows.slice(start, end), rows[end]];
    if (texts.length === 0) continue;
    const split =
      above?.kind !== 'line' ? 0 : below?.kind !== 'line' ? texts.length : splitOf([above, ...texts, below]);
    attach(above, texts.slice(0, split), false);
    attach(below, texts.slice(split).reverse(), true);
  }
}
