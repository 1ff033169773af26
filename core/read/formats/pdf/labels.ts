import { headerKey } from '../../rows/header.ts';
import type { PdfLayout } from './guide.ts';
import { leading, overlaps, type PrintedLine } from './page.ts';

export interface Labelled {
  label: string;
  text: string;
  line: number;
}

const LONGEST_LABEL = 40;
const labelKey = (label: string): string => headerKey(label).replace(/[.:#]/g, '');

/** The labels that need no layout, the surest first. */
const USUAL: Record<string, RegExp[]> = {
  counterparty: [/^counterparty(?:name)?$/, /^(?:issuedby|invoicefrom|supplier|vendor)$/, /^seller$/],
  month: [
    /^(?:delivery|flow|production|contract|service|settlement|billing|invoice|statement)?month$/,
    /^(?:delivery|flow|service|supply|settlement|billing|invoice|statement)?period$/,
  ],
};

const isUsual = (label: string): boolean =>
  Object.values(USUAL).some((patterns) => patterns.some((pattern) => pattern.test(labelKey(label))));

export const labelledAs = (found: readonly Labelled[], label: string): Labelled[] =>
  found.filter((one) => labelKey(one.label) === labelKey(label));

/** The values whose labels are usual for a column, the surest first. */
export const usualFor = (found: readonly Labelled[], column: string): Labelled[] =>
  (Object.hasOwn(USUAL, column) ? USUAL[column] : []).flatMap((pattern) =>
    found.filter((one) => pattern.test(labelKey(one.label))),
  );

/** Each `Label: value` among some lines. A label's value may also be the next phrase, or the one under it. */
export function labelledValues(lines: readonly PrintedLine[]): Labelled[] {
  return lines.flatMap((printed, index) =>
    printed.phrases.flatMap((phrase, at): Labelled[] => {
      const [, label, rest] = /^(\p{L}[^:]*?) ?(?:: ?(.*))?$/u.exec(phrase.text) ?? [];
      if (!label || label.length > LONGEST_LABEL || (rest === undefined && !isUsual(label))) return [];
      const below = lines.at(index + 1);
      const under =
        below && leading(printed, below) < 2.5 ? below.phrases.find((one) => overlaps(one, phrase)) : undefined;
      const isValue = (text: string | undefined): boolean => !!text && !/:(?: |$)/.test(text) && !isUsual(text);
      // With no colons, a row of labels with values under them looks much like labels with values beside them.
      const beside = rest === undefined && printed.phrases.length > 2 ? undefined : printed.phrases[at + 1]?.text;
      const text = rest || [beside, under?.text].find(isValue);
      return text ? [{ label, text, line: printed.line }] : [];
    }),
  );
}

/** Of a period from a month's first day to a later one, the later, whose number shows the order of day and month. */
function dayOfPeriod(text: string): string {
  const ends = text.split(/ (?:-|to|through|thru) | ?[–—] ?/i);
  if (ends.length !== 2) return text;
  const [from, to] = ends.map((end) => end.match(/\d+|\p{L}+/gu) ?? []);
  const differing = from.flatMap((part, at) => (part === to[at] ? [] : [[Number(part), Number(to[at])]]));
  return differing.length === 1 && differing[0][0] === 1 && differing[0][1] > 12 ? ends[1] : text;
}

export interface ValueColumn {
  column: string;
  /** Absent for a fixed text. */
  label?: string;
  /** A file of several invoices has a value for each, so a line takes the last one above it. */
  textAt(line: number): string;
}

/** The columns that every line gets from outside the table. */
export function valueColumns(
  found: readonly Labelled[],
  { values }: PdfLayout,
  taken: readonly string[],
): ValueColumn[] {
  const usual = Object.keys(USUAL).flatMap((column): PdfLayout['values'] => {
    const label = usualFor(found, column).at(0)?.label;
    return label === undefined || values.some((value) => value.column === column) ? [] : [{ column, label }];
  });
  const keys = taken.map(headerKey);
  return [...usual, ...values].flatMap(({ column, label, text }): ValueColumn[] => {
    if (keys.includes(headerKey(column))) return [];
    if (label === undefined) return text ? [{ column, textAt: () => text }] : [];
    const own = labelledAs(found, label);
    const printedAt = (line: number): string => (own.findLast((one) => one.line < line) ?? own[0]).text;
    const textAt = column === 'month' ? (line: number) => dayOfPeriod(printedAt(line)) : printedAt;
    return own.length > 0 ? [{ column, label, textAt }] : [];
  });
}
