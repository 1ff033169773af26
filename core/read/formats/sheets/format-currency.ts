import type { ShownCurrency } from '../../rows/raw-table.ts';
import type { SheetRow } from './book.ts';

const NAMES: Record<string, string | undefined> = { $: 'USD', US$: 'USD', $US: 'USD', '€': 'EUR', '£': 'GBP' };
const SIGN = /\b[A-Z]{1,3}\$|\$(?:US|CA)\b|\p{Sc}|\b(?:kr|Kč|zł|Fr)(?!\p{L})|円|元/u;

let codes: ReadonlySet<string> | undefined;
const isCode = (word: string): boolean => (codes ??= new Set(Intl.supportedValuesOf('currency'))).has(word);

/** The currency that some words name, by a code such as `CHF` or by a sign. A code settles which dollar is meant. */
export function currencyNamedIn(words: string): string | undefined {
  const sign = SIGN.exec(words)?.[0];
  return words.match(/\b[A-Z]{3}\b/g)?.find(isCode) ?? (sign && (NAMES[sign] ?? sign));
}

/** The currency in a number format: `[$€-407]`, `"£"`, `\$`. `[$-409]` is only a language, and `_€` only a space. */
export function currencyShownBy(formatCode: string): string | undefined {
  let bracketed: string | undefined;
  const shown = formatCode
    .slice(0, 255)
    .replace(/"([^"]*)"|\\(.)|[_*].|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[0#?]/g, (_, words, letter, mark?: string) => {
      bracketed ||= mark?.trim();
      return words ?? letter ?? ` ${mark ?? ''} `;
    });
  return currencyNamedIn(shown) ?? (/^euros?$/i.test(bracketed ?? '') ? 'EUR' : bracketed || undefined);
}

/** Keeps the first number that is shown in each currency. */
export class ShownCurrencies {
  readonly found: ShownCurrency[] = [];

  has(currency: string): boolean {
    return this.found.some((known) => known.currency === currency);
  }

  /** `isData` is asked only of a row that shows a new currency. */
  note({ currencies, cells, line }: SheetRow, columns: Iterable<number>, isData: () => boolean): void {
    if (!currencies) return;
    for (const column of columns) {
      const currency = currencies[column];
      if (!currency || !cells[column] || this.has(currency)) continue;
      if (isData()) this.found.push({ currency, text: cells[column], line });
    }
  }
}
