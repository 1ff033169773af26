import { isFigure, lastNumberOf, totalKindOf } from './figures.ts';
import type { Heading } from './headings.ts';
import { lineText, shapeOf, type PrintedLine } from './page.ts';

/** A figure may run into the text of the next cell. */
export const hasFigure = (line: PrintedLine): boolean =>
  line.phrases.some(({ text }) => isFigure(text) || isFigure(text.split(' ', 1)[0]));

/** Lines above a page's first amount or below its last that are a page number, or are on another page at the same height. */
export function furnitureOf(lines: readonly PrintedLine[]): Set<PrintedLine> {
  const isNumbering = (line: PrintedLine): boolean =>
    /\bpage \d|^\W*\d{1,4}(?: ?(?:\/|of) ?\d{1,4})?\W*$/i.test(lineText(line));
  const margins = [...Map.groupBy(lines, ({ page }) => page).values()].flatMap((own) => {
    const hasAmount = (line: PrintedLine): boolean =>
      (hasFigure(line) || lastNumberOf(line) !== undefined) && (!isNumbering(line) || totalKindOf(line) !== undefined);
    const [first, last] = [own.findIndex(hasAmount), own.findLastIndex(hasAmount)];
    // The line next to an amount may be the rest of its description.
    const isApart = (line: PrintedLine, index: number): boolean =>
      first < 0 || Math.abs(line.baseline - own[index < first ? first : last].baseline) > 2.6 * line.size;
    return own.filter((line, index) => (index < first || index > last) && (isNumbering(line) || isApart(line, index)));
  });
  const alike = Map.groupBy(margins, (line) => `${Math.round(line.baseline / 3)} ${shapeOf(lineText(line))}`);
  return new Set([...alike.values()].flatMap((same) => (same.length > 1 ? same : same.filter(isNumbering))));
}

/** The lines under a heading and its repeats, up to another table. */
export function bodyUnder(shape: string, lines: readonly PrintedLine[], headings: readonly Heading[]): PrintedLine[] {
  const own = headings.filter((heading) => heading.shape === shape);
  const starting = new Map(headings.map((heading) => [heading.first, heading]));
  const firstOnPage = new Map(own.toReversed().map(({ first }) => [lines[first].page, first]));
  const body: PrintedLine[] = [];
  let [isInside, isAfterTotal] = [true, false];
  for (let at = own[0].first; at < lines.length; at++) {
    const [line, heading] = [lines[at], starting.get(at)];
    if (heading?.shape === shape) {
      [isInside, at] = [true, heading.last];
      continue;
    }
    if (heading && isAfterTotal) isInside = false;
    const isTotal = totalKindOf(line) !== undefined && lastNumberOf(line) !== undefined;
    const isPageHead =
      at < (firstOnPage.get(line.page) ?? 0) && !isTotal && line.phrases.length < own[0].columns.length;
    if (!isInside || isPageHead) continue;
    body.push(line);
    if (hasFigure(line) || isTotal) isAfterTotal = isTotal;
  }
  return body;
}
