import { readDate } from '../../../base/values/date-text.ts';
import type { SheetCell } from '../sheets/cells.ts';
import { currencyNamedIn } from '../sheets/format-currency.ts';
import { dateText, numberText } from '../sheets/numbers.ts';
import type { Attributes } from '../xlsx/parts.ts';

/** The day that a serial number stands for, in whichever date system gives the day that is shown. */
function storedDate(serial: number, shown: string): string | undefined {
  const reading = readDate(shown);
  if (!reading || reading.serial) return undefined;
  return [false, true]
    .map((uses1904) => dateText(serial, 'date', uses1904) ?? '')
    .find((date) => [reading.mdy, reading.dmy].includes(readDate(date)?.mdy ?? NaN));
}

/** Whether a text is a number's rounded form, whatever its marks. */
function shows(shown: string, value: number): boolean {
  if (/\d[-/:]\d|^0\d+$/.test(shown)) return false;
  if (/^#+$|\d ?%|\dE[+-]\d/.test(shown)) return true;
  const digits = shown.replace(/\D/g, '');
  if (digits === '') return value === 0 && shown.includes('-');
  const places = /[.,](\d+)\D*$/.exec(shown)?.[1].length ?? 0;
  return [0, places].some((scale) => Math.abs(Math.abs(value) * 10 ** scale - Number(digits)) < 1);
}

/** A cell as it is shown; or its whole value, where Excel (`x:num`) or LibreOffice (`sdval`) has put that beside it. */
export function htmlCell(written: string, attributes: Attributes): SheetCell {
  const text = written
    .replace(/ *\n */g, '\n')
    .replace(/ {2,}/g, ' ')
    .trim();
  const stored = attributes.sdval ?? (attributes['x:num'] === '' ? text : attributes['x:num']);
  if (!stored || !Number.isFinite(Number(stored))) return { text };
  const date = storedDate(Number(stored), text);
  if (date !== undefined || !shows(text, Number(stored))) return { text: date ?? text };
  return { text: numberText(stored, 0), isNumber: true, currency: currencyNamedIn(text) };
}
