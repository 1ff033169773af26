/** A spreadsheet may run a cell that starts with one of these. */
export const FORMULA_MARKS = '=+-@\t\r';
const NEGATIVE_NUMBER = /^-(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const wouldRun = (text: string): boolean => FORMULA_MARKS.includes(text[0]) && !NEGATIVE_NUMBER.test(text);

const quotedIf = (marks: RegExp, text: string): string => (marks.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** Text as a CSV cell. What a spreadsheet would run gets an apostrophe; a negative number stays a number. */
export const csvCell = (text: string): string => quotedIf(/[",\r\n]/, wouldRun(text) ? `'${text}` : text);

/** The same for the clipboard, where tabs part the cells and pasting may drop leading spaces. */
export const pastedCell = (text: string): string =>
  quotedIf(/["\t\r\n]/, wouldRun(text) || wouldRun(text.trimStart()) ? `'${text}` : text);
