import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { keptText } from '../kept-text.ts';
import type { SheetRow } from './book.ts';
import { currencyShownBy } from './format-currency.ts';
import { builtInLook, dateText, lookOf, numberText, type Look } from './numbers.ts';

export interface CellFormat {
  look: Look;
  currency?: string;
}

export const GENERAL: CellFormat = { look: 0 };

export const cellFormatOf = (code: string): CellFormat => ({ look: lookOf(code), currency: currencyShownBy(code) });

/** The format of each cell style, given its number and the formats that the workbook spells out. */
export const formatsOfStyles = (ids: readonly number[], own: ReadonlyMap<number, CellFormat>): CellFormat[] =>
  ids.map((id) => own.get(id) ?? { look: builtInLook(id) });

export const emptyRow = (line: number): SheetRow => ({ cells: [], isNumber: [], line });

/** A cell's text, and what else its workbook says of it. */
export interface SheetCell {
  text: string;
  isNumber?: boolean;
  currency?: string;
}

/** A stored number as its format means it: a number, a date or a time. */
export function numberCell(stored: string, { look, currency }: CellFormat, uses1904: boolean): SheetCell {
  const date = typeof look === 'number' ? undefined : dateText(Number(stored), look, uses1904);
  if (date !== undefined) return { text: date };
  return { text: numberText(stored, typeof look === 'number' ? look : 0), isNumber: true, currency };
}

export function putCell(row: SheetRow, column: number, { text, isNumber, currency }: SheetCell, file: string): void {
  if (text === '') return;
  if (column >= LIMITS.columns) pastLimit('columns', file, row.line);
  while (row.cells.length < column) {
    row.cells.push('');
    row.isNumber.push(false);
  }
  row.cells[column] = keptText(text);
  row.isNumber[column] = isNumber === true;
  if (currency) (row.currencies ??= [])[column] = currency;
}
