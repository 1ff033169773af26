import { isDash, isFigure, isNumber, lastNumberOf } from './figures.ts';
import { leading, lineText, overlaps, PARAGRAPH_LEADING, shapeOf, type Phrase, type PrintedLine } from './page.ts';

/** The head of a table, on one or more lines. */
export interface Heading {
  /** The same wherever it is repeated. */
  shape: string;
  columns: Phrase[];
  /** Indexes among the document's lines. */
  first: number;
  last: number;
}

const isWords = (line: PrintedLine): boolean =>
  !line.phrases.some(({ text }) => isFigure(text) || /:(?: |$)/.test(text)) &&
  lastNumberOf(line) === undefined &&
  !isDash(line.phrases[line.phrases.length - 1].text);

/** Baselines nearer than this are of cells that are centred beside taller ones. */
const INTERLEAVED = 0.8;
const MOST_LINES = 5;
/** A section's title, or a wrapped description, may come between a heading and its first figures. */
const MOST_LINES_TO_A_ROW = 4;

function belongs(line: PrintedLine, columns: readonly Phrase[], distance: number): boolean {
  if (distance > PARAGRAPH_LEADING - 0.15 || !isWords(line)) return false;
  const met = line.phrases.map((phrase) => columns.filter((column) => overlaps(column, phrase)).length);
  if (met.some((count) => count > 1)) return false;
  if (distance < INTERLEAVED || line.phrases.length > 1) return true;
  // A lone phrase at the left is more often a title.
  return met[0] === 1 && line.phrases[0].left > columns[0].right && line.phrases[0].font === columns[0].font;
}

function stacked(lines: readonly PrintedLine[]): Phrase[] {
  const columns = lines[0].phrases.map((phrase) => ({ ...phrase }));
  for (const phrase of lines.slice(1).flatMap(({ phrases }) => phrases)) {
    const column = columns.find((one) => overlaps(one, phrase));
    if (!column) columns.push({ ...phrase });
    else {
      column.text += ` ${phrase.text}`;
      [column.left, column.right] = [Math.min(column.left, phrase.left), Math.max(column.right, phrase.right)];
    }
  }
  return columns.sort((a, b) => a.left - b.left);
}

function headingAround(lines: readonly PrintedLine[], seed: number, earliest: number): Heading {
  let [first, last] = [seed, seed];
  const columns = (): Phrase[] => stacked(lines.slice(first, last + 1));
  const takes = (index: number, above: number): boolean =>
    last - first + 1 < MOST_LINES && belongs(lines[index], columns(), leading(lines[above], lines[above + 1]));
  while (last + 1 < lines.length && takes(last + 1, last)) last++;
  while (first > earliest && takes(first - 1, first - 1)) first--;
  return { shape: shapeOf(lineText({ phrases: columns() })).slice(0, 500), columns: columns(), first, last };
}

function leadsToRow(lines: readonly PrintedLine[], { last, columns }: Heading): boolean {
  for (const line of lines.slice(last + 1, last + 1 + MOST_LINES_TO_A_ROW)) {
    if (line.phrases.some(({ text }) => isNumber(text) || /\d[.,]\d\d\b/.test(text))) return true;
    if (isWords(line) && line.phrases.length >= columns.length) return false;
  }
  return false;
}

/** Every run of lines that could head a table. */
export function findHeadings(lines: readonly PrintedLine[]): Heading[] {
  const found: Heading[] = [];
  for (let at = 0; at < lines.length; at++) {
    if (lines[at].phrases.length < 2 || !isWords(lines[at])) continue;
    const heading = headingAround(lines, at, (found.at(-1)?.last ?? -1) + 1);
    found.push(heading);
    at = heading.last;
  }
  const shapes = new Set(found.filter((heading) => leadsToRow(lines, heading)).map(({ shape }) => shape));
  return found.filter(({ shape }) => shapes.has(shape));
}
