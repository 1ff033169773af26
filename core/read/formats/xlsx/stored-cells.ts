import { GENERAL, numberCell, type CellFormat, type SheetCell } from '../sheets/cells.ts';
import { isoCellText } from '../sheets/numbers.ts';
import { isTrue, type Attributes } from './parts.ts';
import type { SharedStrings } from './shared-strings.ts';

/** What is needed to read any of a workbook's sheets. */
export interface SharedParts {
  file: string;
  uses1904: boolean;
  /** Its writer left the formulas for Excel to calculate. */
  calculatesOnOpening: boolean;
  /** For each cell style. */
  formats: CellFormat[];
  strings: SharedStrings;
}

/** What a cell's tag says of the value that it stores. */
export interface CellKind {
  type: string;
  format: CellFormat;
}

export const cellKindOf = ({ t = 'n', s = '0' }: Attributes, { formats }: SharedParts): CellKind => ({
  type: t,
  format: formats[Number(s)] ?? GENERAL,
});

/** A writer that cannot calculate a formula stores nothing, or stores 0 and asks Excel to calculate on opening. */
export function isCalculated(stored: string, { type }: CellKind, hasValue: boolean, book: SharedParts): boolean {
  if (stored === '') return hasValue && type !== 'n';
  return !(book.calculatesOnOpening && type !== 's' && /^0(?:\.0*)?$/.test(stored));
}

/** Undefined for a shared string that the workbook lacks. */
export function storedCell(stored: string, { type, format }: CellKind, book: SharedParts): SheetCell | undefined {
  if (type === 'n') return numberCell(stored, format, book.uses1904);
  if (type === 'b') return { text: isTrue(stored) ? 'TRUE' : 'FALSE' };
  if (type === 'd') return { text: isoCellText(stored, format.look, book.uses1904) };
  const text = type === 's' ? book.strings.textAt(Number(stored)) : stored;
  return text === undefined ? undefined : { text };
}
