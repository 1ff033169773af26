import { isoDate, dayNumber } from '../../base/values/days.ts';

const DATE = '{date}';
const DATE_FORMS = '(?:19|20)\\d\\d(?:-\\d\\d-\\d\\d|\\d{4})';

export const isDated = (match: string): boolean => match.includes(DATE);

/** Half-written files, editors' locks, hidden files, and Tieout's own. */
export const isTemporary = (name: string): boolean =>
  /^(?:~\$|\.)|\.(?:part|partial|filepart|tmp|crdownload|tieout|tieout[-.].*)$/i.test(name);

const literal = (text: string): string => text.replace(/[\\^$.+()[\]{}|]/g, '\\$&').replaceAll('?', '.');

function pieceOf(text: string): string {
  const [before, after] = text.split(DATE);
  if (!isDated(text)) return literal(text);
  return `${literal(before)}${before === '' ? '(?<!\\d)' : ''}(?<date>${DATE_FORMS})${literal(after)}`;
}

/** `*` is any text, `?` any character, and all else stands for itself, in either case. */
export function expressionOf(match: string): RegExp {
  const [first, ...rest] = match.normalize('NFC').split('*').map(pieceOf);
  const last = rest.pop();
  // A lookahead is never tried again, so that many stars cannot make a long name slow.
  const middle = rest.map((piece, place) => `(?=(?<p${place}>.*?${piece}))\\k<p${place}>`).join('');
  return new RegExp(`^${first}${middle}${last === undefined ? '' : `.*${last}`}$`, 'is');
}

/** Null if the calendar has no such date. */
export function dateOfDigits(text: string): string | null {
  const digits = text.replaceAll('-', '');
  const day = dayNumber(Number(digits.slice(0, 4)), Number(digits.slice(4, 6)), Number(digits.slice(6)));
  return day === undefined ? null : isoDate(day);
}

/** The pattern that tomorrow's file will fit: the first date is `{date}`, and times and other long numbers are open. */
export function patternOfName(name: string): { match: string; date?: string } {
  const open = (text: string): string => text.replace(/[*{}]/g, '?').replace(/\d[\d._-]{2,}\d/g, '*');
  for (const found of name.matchAll(new RegExp(`(?<!\\d)${DATE_FORMS}`, 'g'))) {
    const date = dateOfDigits(found[0]);
    const [before, after] = [name.slice(0, found.index), name.slice(found.index + found[0].length)];
    if (date) return { match: `${open(before)}${DATE}${open(after)}`, date };
  }
  return { match: open(name) };
}
