/** From left to right, in points, on the page as it is turned to be read. */
export interface Stretch {
  left: number;
  right: number;
}

/** Words that are printed together. */
export interface Phrase extends Stretch {
  text: string;
  font: string;
}

export interface PrintedLine {
  /** The number that it is cited by. */
  line: number;
  page: number;
  /** Down from the top of the page. */
  baseline: number;
  size: number;
  phrases: Phrase[];
}

export interface PdfSheet {
  width: number;
  height: number;
  /** The rotation, in degrees, at which its text is upright. */
  turn: number;
}

export interface PrintedPage extends PdfSheet {
  lines: PrintedLine[];
  hasHiddenText: boolean;
}

export const lineText = ({ phrases }: Pick<PrintedLine, 'phrases'>): string =>
  phrases.map(({ text }) => text).join(' ');

export const overlaps = (one: Stretch, other: Stretch): boolean => one.left < other.right && other.left < one.right;

/** The distance down to a later line, in heights of type; without end if that is on another page. */
export const leading = (above: PrintedLine, below: PrintedLine): number =>
  above.page === below.page ? (below.baseline - above.baseline) / Math.max(above.size, below.size) : Infinity;

/** Lines of one paragraph are no further apart than this. */
export const PARAGRAPH_LEADING = 1.6;

/** A text less its digits, case and spaces, which is the same from page to page and from month to month. */
export const shapeOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*(?=\W{0,2}\d)/g, '')
    .replace(/[^\p{L}]+/gu, '');

/** A letter's rough width. A PDF gives a phrase's width, and its words' places are shared out by these. */
const widthOfLetter = (letter: string): number =>
  /[ .,:;'!|()/\-ijltfrI]/.test(letter) ? 0.3 : /[mwMW@%]/.test(letter) ? 0.85 : /\p{Lu}/u.test(letter) ? 0.68 : 0.54;

export function wordsOfPhrase(phrase: Phrase): Phrase[] {
  const { text, left, right, font } = phrase;
  if (!text.includes(' ')) return [phrase];
  const reach = [0];
  for (let at = 0; at < text.length; at++) reach.push(reach[at] + widthOfLetter(text[at]));
  const placeOf = (at: number): number => left + ((right - left) * reach[at]) / reach[text.length];
  return Array.from(text.matchAll(/\S+/g), ({ 0: word, index }) => ({
    text: word,
    left: placeOf(index),
    right: placeOf(index + word.length),
    font,
  }));
}
