import { MS_PER_DAY } from '../../../base/values/days.ts';
import { cellFormatOf, GENERAL, type CellFormat } from '../sheets/cells.ts';
import { dateText, isoCellText } from '../sheets/numbers.ts';

/** The formats that are written by name. */
export function formatCalled(code: string): CellFormat {
  if (/^(?:General|Long|Medium|Short) (?:Date|Time)$/.test(code))
    return { look: code.endsWith('Date') ? 'date' : 'time' };
  if (code === 'Euro Currency') return { look: 0, currency: 'EUR' };
  const isPlain = /^(?:General Number|Currency|Fixed|Standard|Percent|Scientific|Yes\/No|True\/False|On\/Off)$/.test(
    code,
  );
  return isPlain ? GENERAL : cellFormatOf(code);
}

/** A time of day or a duration is written as so long after the day 0, which is not the day 0 of `.xlsx`. */
export function momentCellText(stored: string, { look }: CellFormat, uses1904: boolean): string {
  const isFrom1904 = uses1904 && stored >= '1904';
  const days = (Date.parse(`${stored}Z`) - Date.parse(isFrom1904 ? '1904-01-01' : '1899-12-31')) / MS_PER_DAY;
  // Excel counts a 29 February 1900.
  const serial = days >= 60 && !isFrom1904 ? days + 1 : days;
  const isSpan = look === 'duration' || serial < (look === 'time' ? 2 : 1);
  return (isSpan && dateText(serial, 'duration', false)) || isoCellText(stored, 0, false);
}
