import { readNumber } from '../../../base/values/number-text.ts';
import { lineText, type PrintedLine } from './page.ts';

export function isNumber(text: string): boolean {
  if (!/[\d$€£]/.test(text)) return false;
  const readings = readNumber(text);
  return (readings['.'] ?? readings[',']) !== undefined;
}

/** A number or a date: what a heading has none of, and what is never wrapped. */
export const isFigure = (text: string): boolean =>
  isNumber(text) || /^\d{1,4}[-/. ](?:\d\d?|\p{L}{3,9})[-/. ]\d{1,4}$|^\p{L}{3,9}\.? \d\d?, \d{4}$/u.test(text);

/** What stands for an amount of nothing. */
export const isDash = (text: string): boolean => /^[-–—]$/.test(text);

export const looksLikeMoney = (text: string): boolean => isNumber(text) && /[$€£]|\d[.,]\d\d(?!\d)/.test(text);

/** The number that a line ends with, also where it is printed close to its label. */
export function lastNumberOf(line: Pick<PrintedLine, 'phrases'>): string | undefined {
  const own = line.phrases.findLast(({ text }) => isNumber(text));
  if (own) return own.text;
  const words = lineText(line).split(' ').slice(-4);
  return words.map((_, from) => words.slice(from).join(' ')).find(looksLikeMoney);
}

export type TotalKind = 'total' | 'subtotal' | 'carried';

const TOTAL_LABELS: [TotalKind, RegExp][] = [
  ['carried', /\b(?:carried|brought|carry|balance) (?:forward|over|fwd)\b|\b[bc]\/f(?:wd)?\b|übertrag|^continued\b/i],
  [
    'subtotal',
    /\bsub[ -]?totals?\b|\bpage total\b|\btotal (?:for |of |on )?(?:this )?page\b|zwischensumme|^netto(?:betrag|summe)\b/i,
  ],
  [
    'total',
    /\btotals?\b|\b(?:amount|balance|net|payment) (?:now )?(?:due|payable|owed|owing|to pay)\b|^(?:net amount|net settlement|invoice amount|please pay|sum|summe|gesamt\w*|(?:rechnungs|brutto|end)betrag|totaal)\b/i,
  ],
];

export function totalKindOf(line: Pick<PrintedLine, 'phrases'>): TotalKind | undefined {
  const text = lineText(line);
  return TOTAL_LABELS.find(([, pattern]) => pattern.test(text))?.[0];
}
