import { quoted, refuse } from '../../base/problem.ts';
import { entryText } from '../../base/tables/column.ts';
import { currencyOf } from '../../base/values/number-text.ts';
import type { RawTable } from '../rows/raw-table.ts';
import type { NumberCells } from './decimals.ts';
import type { FileContext } from './file-context.ts';

/** An amount that says which currency it is in. */
export interface MarkedAmount {
  currency: string;
  text: string;
  file: string;
  line: number;
  isByFormat?: boolean;
}

const [DOLLAR, FIRST_LETTER] = [36, 65];

/** A column's first amount in each currency. */
export function markedAmounts({ raw, readings }: NumberCells, context: FileContext): MarkedAmount[] {
  if (!raw.bytes.some((byte) => byte === DOLLAR || byte >= FIRST_LETTER)) return [];
  const currencies = readings.map((reading, code) =>
    (reading?.['.'] ?? reading?.[',']) === undefined ? undefined : currencyOf(entryText(raw, code)),
  );
  return [...new Set(currencies)].flatMap((currency) => {
    if (!currency) return [];
    const row = raw.codes.findIndex(
      (code, at) => code > 0 && currencies[code] === currency && !context.isMisshapen(at),
    );
    if (row < 0) return [];
    return [{ currency, text: entryText(raw, raw.codes[row]).trim(), file: context.file, line: context.lines[row] }];
  });
}

/** The amounts of a sheet whose currency is in their cell format. */
export const formattedAmounts = ({ currencies = [] }: RawTable, { file }: FileContext): MarkedAmount[] =>
  currencies.map((amount) => ({ ...amount, file, isByFormat: true }));

const byFormat = ({ isByFormat }: MarkedAmount): string => (isByFormat ? ' by its cell format' : '');

/** Amounts in different currencies cannot be added or compared. An unmarked amount fits any. */
export function refuseMixedCurrencies(amounts: readonly MarkedAmount[]): void {
  const [first] = amounts;
  const other = amounts.find(({ currency }) => currency !== first.currency);
  if (!other) return;
  refuse({
    code: 'import.currency',
    file: other.file,
    line: other.line,
    cause: `The amounts are in more than one currency: ${quoted(other.text)} is ${other.currency}${byFormat(other)}, and ${quoted(first.text)} at ${first.file}:${first.line} is ${first.currency}${byFormat(first)}.`,
    remedy: 'Convert them to one currency, or give each currency its own files and run.',
  });
}

export function refuseAllButDollars(amounts: readonly MarkedAmount[]): void {
  const other = amounts.find(({ currency }) => currency !== 'USD');
  if (!other) return;
  refuse({
    code: 'import.currency',
    file: other.file,
    line: other.line,
    cause: `${quoted(other.text)} is in the currency ${other.currency}${byFormat(other)}, and only dollars can be taken here.`,
    remedy: 'Convert the amounts to dollars, then try again.',
  });
}
