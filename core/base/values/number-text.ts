import { LIMITS } from '../limits.ts';

export type DecimalMark = '.' | ',';

/** What a text means under each decimal mark, as a plain decimal; undefined where it is no number. */
export type NumberReadings = Record<DecimalMark, string | undefined>;

const CURRENCY = /^(?:US\$|[$€£]|USD|EUR|GBP) ?|(?: ?(?:[$€£]|USD|EUR|GBP))$/i;

const CURRENCIES = { USD: /\$|USD/i, EUR: /€|EUR/i, GBP: /£|GBP/i };
export type Currency = keyof typeof CURRENCIES;

/** The currency that a number is marked with, if any. */
export const currencyOf = (number: string): Currency | undefined =>
  (Object.keys(CURRENCIES) as Currency[]).find((currency) => CURRENCIES[currency].test(number));

function shapeFor(mark: string, grouping: string): RegExp {
  const whole = `\\d*|[1-9]\\d{0,2}(?:[${grouping}]\\d{3})+|[1-9]\\d?(?:[${grouping}]\\d{2})+[${grouping}]\\d{3}`;
  return new RegExp(`^(${whole})(?:[${mark}](\\d*))?(?:e([+-]?\\d{1,3}))?$`, 'i');
}

const SHAPES: Record<DecimalMark, RegExp> = { '.': shapeFor('.', ", '’"), ',': shapeFor(',', ". '’") };

function unsigned(text: string, mark: DecimalMark): string | undefined {
  const found = SHAPES[mark].exec(text);
  if (!found) return undefined;
  const whole = found[1].replace(/\D/g, '');
  const digits = whole + (found[2] ?? '');
  if (digits === '') return undefined;
  const point = whole.length + Number(found[3] ?? 0);
  const padded = point < 0 ? '0'.repeat(-point) + digits : digits.padEnd(point, '0');
  const before = padded.slice(0, Math.max(point, 0)).replace(/^0+/, '');
  const after = padded.slice(Math.max(point, 0)).replace(/0+$/, '');
  if (before.length + after.length > LIMITS.digits) return undefined;
  return (before || '0') + (after && `.${after}`);
}

/** Takes off one currency mark and one sign, in either order: `-$5`, `$-5`, `($5)`, `$(5)`, `5-`. */
function splitSign(text: string): { negative: boolean; body: string } {
  const bare = text.replace(CURRENCY, '');
  const signed = /^(?:\((.*)\)|-(.*)|(.*)-)$/.exec(bare);
  const body = (signed ? (signed[1] ?? signed[2] ?? signed[3]) : bare.replace(/^\+/, '')).trim();
  return { negative: signed !== null, body: bare === text ? body.replace(CURRENCY, '') : body };
}

/** Also takes an accountant's forms: `5 CR` is negative, `5 DR` is not, and `$ -` is zero. */
function splitAccounting(text: string): { negative: boolean; body: string } {
  // A dash alone may stand for a missing value, which is never zero.
  if (text !== '-' && text.replace(CURRENCY, '') === '-') return { negative: false, body: '0' };
  const side = / ?([CD])R\.?$/i.exec(text);
  if (!side) return splitSign(text);
  const { negative, body } = splitSign(text.slice(0, side.index));
  // With a sign as well, nothing says whether it repeats the side or reverses it.
  return { negative: side[1].toUpperCase() === 'C', body: negative ? '' : body };
}

const LONGEST_NUMBER = 200;

/** Reads a number as people write it: `1,234.50`, `$(12.50)`, `12,5`, `1.5E-3`, `100.00 CR`. */
export function readNumber(text: string): NumberReadings {
  const tidy = text.trim();
  if (tidy.length > LONGEST_NUMBER) return { '.': undefined, ',': undefined };
  const { negative, body } = splitAccounting(tidy.replace(/\s+/g, ' ').replace(/[\u2212\u2013\u2011]/g, '-'));
  const under = (mark: DecimalMark): string | undefined => {
    const value = unsigned(body, mark);
    return negative && value !== undefined && value !== '0' ? `-${value}` : value;
  };
  return { '.': under('.'), ',': under(',') };
}
