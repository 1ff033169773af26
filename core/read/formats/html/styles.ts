import { currencyShownBy } from '../sheets/format-currency.ts';
import type { Attributes } from '../xlsx/parts.ts';

const NUMBER_FORMAT = /mso-number-format\s*:\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|((?:\\.|[^;\\])*))/i;
const CLASS_RULE = /\.([\w-]{1,100})\s{0,100}\{([^{}]{0,2000})\}/g;

function currencyOfStyle(style: string): string | undefined {
  const code = NUMBER_FORMAT.exec(style.slice(0, 2000))?.slice(1).join('');
  const unescaped = code?.replace(/\\(?:([\da-f]{4})|(.))/gi, (_, hex?: string, mark = '') =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : mark,
  );
  return unescaped === 'Euro Currency' ? 'EUR' : unescaped && currencyShownBy(unescaped);
}

/** Portals write a bare number, and leave its currency to an `mso-number-format` that Excel applies. */
export function currencyFinder(page: string): (cell: Attributes) => string | undefined {
  if (!/mso-number-format/i.test(page)) return () => undefined;
  const ofClass = new Map<string, string>();
  for (const [, name, style] of page.matchAll(CLASS_RULE)) {
    const currency = currencyOfStyle(style);
    if (currency) ofClass.set(name, currency);
  }
  return ({ style = '', class: names = '' }) =>
    NUMBER_FORMAT.test(style)
      ? currencyOfStyle(style)
      : names
          .split(' ')
          .map((name) => ofClass.get(name))
          .find(Boolean);
}
