import { isNumber } from './figures.ts';
import { overlaps, wordsOfPhrase, type Phrase, type PrintedLine, type Stretch } from './page.ts';

function bandsOf(stretches: readonly Stretch[]): Stretch[] {
  const bands: Stretch[] = [];
  for (const { left, right } of stretches.toSorted((a, b) => a.left - b.left)) {
    const last = bands.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else bands.push({ left, right });
  }
  return bands;
}

const gapsBetween = (bands: readonly Stretch[]): Stretch[] =>
  bands.slice(1).map((band, index) => ({ left: bands[index].right, right: band.left }));

const middleOf = ({ left, right }: Stretch): number => (left + right) / 2;

/** Where cells touch, the boundary between two headings is the widest gap that no word crosses, or else by the second. */
function cutsWithin(headings: readonly Phrase[], cells: readonly Phrase[]): number[] {
  if (headings.length < 2) return [];
  const gaps = gapsBetween(bandsOf([...headings, ...cells.flatMap(wordsOfPhrase)]));
  return gapsBetween(headings).map((between) => {
    const widest = gaps.filter((gap) => overlaps(gap, between)).sort((a, b) => b.right - b.left - (a.right - a.left));
    return widest.length > 0 ? middleOf(widest[0]) : between.right - 1;
  });
}

/** The boundaries between columns: the strips that neither a heading nor a row's text crosses. */
export function findCuts(
  headings: readonly Phrase[],
  rows: readonly PrintedLine[],
  wraps: readonly Phrase[],
): number[] {
  const phrases = rows.flatMap((row) => row.phrases);
  const bands = bandsOf([...headings, ...phrases]).map((band) => ({
    ...band,
    headings: headings.filter((heading) => overlaps(heading, band)),
    cells: phrases.filter((phrase) => overlaps(phrase, band)),
  }));
  const joined = new Set<number>();
  const isBare = (index: number): boolean =>
    bands[index]?.cells.length === 0 && !joined.has(index - 1) && !joined.has(index);
  for (const [index, { headings: own, cells, left }] of bands.entries()) {
    if (own.length > 0) continue;
    // Numbers stand to the right of a heading that is not aligned with them, and text to the left.
    const sides = cells.every(({ text }) => isNumber(text)) ? [index - 1, index + 1] : [index + 1, index - 1];
    const heading = sides.find(isBare);
    if (heading !== undefined) joined.add(Math.min(index, heading));
    else if (index > 0 && left - bands[index - 1].right < rows[0].size / 2) joined.add(index - 1);
  }
  // Text that is wrapped may reach further than any that is beside a figure.
  const narrowed = ({ left, right }: Stretch, index: number): Stretch => ({
    left: wraps.reduce(
      (most, one) => (overlaps(one, bands[index]) && one.right < right ? Math.max(most, one.right) : most),
      left,
    ),
    right,
  });
  const between = gapsBetween(bands).flatMap((gap, index) =>
    joined.has(index) ? [] : [middleOf(narrowed(gap, index))],
  );
  return [...between, ...bands.flatMap((band) => cutsWithin(band.headings, band.cells))].sort((a, b) => a - b);
}

export interface Cells {
  cells: string[];
  /** Some phrase runs over a boundary, and was divided there. */
  crosses: boolean;
  /** A word that a boundary goes through. */
  cutWord?: string;
}

/** A word's place is only good to about this many points. */
const SLACK = 3;

/** With `divide` false, a phrase stays whole in the column where it starts, as a label across several columns should. */
export function cellsOf(phrases: readonly Phrase[], cuts: readonly number[], divide = true): Cells {
  const columnAt = (place: number): number => cuts.findLastIndex((cut) => cut < place) + 1;
  const isCrossed = ({ left, right }: Stretch): boolean => columnAt(left + SLACK) < columnAt(right - SLACK);
  const found: Cells = { cells: Array.from({ length: cuts.length + 1 }, () => ''), crosses: false };
  const put = (column: number, text: string): void =>
    void (found.cells[column] = `${found.cells[column]} ${text}`.trim());
  for (const phrase of phrases) {
    if (!isCrossed(phrase)) put(columnAt(middleOf(phrase)), phrase.text);
    else if (!divide) put(columnAt(isNumber(phrase.text) ? phrase.right - SLACK : phrase.left + SLACK), phrase.text);
    else {
      for (const word of wordsOfPhrase(phrase)) {
        if (isCrossed(word)) found.cutWord = word.text;
        put(columnAt(middleOf(word)), word.text);
      }
    }
    found.crosses ||= isCrossed(phrase);
  }
  return found;
}
