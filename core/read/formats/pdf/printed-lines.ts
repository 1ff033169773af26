import { LINES_A_PAGE } from '../../../base/pdf.ts';
import type { Phrase, PrintedLine } from './page.ts';

export interface Scrap extends Phrase {
  baseline: number;
  size: number;
}

/** In heights of type. Scraps nearer than the first are parts of a word; baselines nearer than the second are one. */
const LETTER_GAP = 0.1;
const SAME_BASELINE = 0.35;

/** An accountant's format sets these apart from their number. */
const LEADS_NUMBER = /^(?:[-(−]? ?[$€£] ?\(?|\()$/;
const ENDS_NUMBER = /^(?:\)|[CD]R)$/;

function phrasesOf(scraps: readonly Scrap[]): Phrase[] {
  const phrases: Phrase[] = [];
  let previous: Scrap | undefined;
  for (const scrap of scraps.toSorted((a, b) => a.left - b.left)) {
    const { text, left, right, font, size } = scrap;
    // Some writers make bold type by printing twice.
    if (previous?.text === text && left - previous.left < (right - left) / text.length / 3) continue;
    previous = scrap;
    const last = phrases.at(-1);
    const gap = last ? (left - last.right) / size : Infinity;
    const isOneNumber =
      last &&
      ((LEADS_NUMBER.test(last.text) && /^[-(−\d]/.test(text)) ||
        (ENDS_NUMBER.test(text) && /\d$/.test(last.text) && gap < 2));
    if (last && (Math.abs(gap) < LETTER_GAP || isOneNumber)) {
      last.text += (gap < LETTER_GAP ? '' : ' ') + text;
      last.right = right;
    } else phrases.push({ text, left, right, font });
  }
  return phrases;
}

/** A page's scraps of text as lines, from the top down. */
export function printedLines(scraps: readonly Scrap[], page: number): PrintedLine[] {
  const groups: Scrap[][] = [];
  for (const scrap of scraps.toSorted((a, b) => a.baseline - b.baseline)) {
    const group = groups.at(-1);
    if (group && scrap.baseline - group[0].baseline < SAME_BASELINE * Math.min(scrap.size, group[0].size))
      group.push(scrap);
    else groups.push([scrap]);
  }
  return groups.map((group, index) => ({
    line: page * LINES_A_PAGE + index + 1,
    page,
    baseline: group[0].baseline,
    size: group.reduce((most, { size }) => Math.max(most, size), 0),
    phrases: phrasesOf(group),
  }));
}
