import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import { GENERAL, numberCell, type CellFormat, type SheetCell } from '../sheets/cells.ts';
import type { HeldSheet } from '../sheets/held.ts';
import { RECORD, recordsOf, StringCursor, type BiffRecord, type CodePage } from './records.ts';

/** What the opening of a workbook says for all of its sheets. */
export interface XlsGlobals {
  file: string;
  uses1904: boolean;
  codePage: CodePage;
  formats: CellFormat[];
  strings: string[];
}

const ERRORS: Record<number, string | undefined> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
};
const RESULT = { text: 0, truth: 1, error: 2, empty: 3 };
const CALCULATE_ON_OPENING = 3;

const truthOrError = (value: number, isError: boolean): SheetCell => ({
  text: isError ? (ERRORS[value] ?? '#N/A') : value ? 'TRUE' : 'FALSE',
});

const scratch = Buffer.alloc(8);

/** An RK number: an integer, or the top 30 bits of a double, and perhaps a hundred times too large. */
function shortNumber(packed: number): number {
  scratch.writeInt32LE(packed & ~3, 4);
  const value = packed & 2 ? packed >> 2 : scratch.readDoubleLE();
  return packed & 1 ? value / 100 : value;
}

class SheetReader {
  readonly #globals: XlsGlobals;
  readonly #sheet: HeldSheet;
  /** Formulas that hold 0 and ask to be calculated on opening. */
  readonly #doubtful: Buffer[] = [];
  #hasResults = false;
  /** The formula whose text is in a record still to come. */
  #awaitingText: Buffer | undefined;

  constructor(globals: XlsGlobals, sheet: HeldSheet) {
    this.#globals = globals;
    this.#sheet = sheet;
  }

  take(record: BiffRecord): void {
    const { data } = record;
    const textAt = (start: number): SheetCell => ({
      text: new StringCursor(record, start).string(2, this.#globals.codePage),
    });
    switch (record.type) {
      case RECORD.sharedLabel:
        return this.#put(data, { text: this.#globals.strings[data.readUInt32LE(6)] ?? this.#lostText() });
      case RECORD.label:
      case RECORD.richLabel:
        return this.#put(data, textAt(6));
      case RECORD.number:
        return this.#putNumber(data, data.readDoubleLE(6));
      case RECORD.shortNumber:
      case RECORD.shortNumbers:
        for (let index = 0; index * 6 + 10 <= data.length; index++)
          this.#putNumber(data, shortNumber(data.readInt32LE(index * 6 + 6)), index);
        return;
      case RECORD.truthOrError:
        return this.#put(data, truthOrError(data.readUInt8(6), data.readUInt8(7) !== 0));
      case RECORD.formula:
      case RECORD.olderFormula:
        return this.#formula(data);
      case RECORD.formulaText:
        if (this.#awaitingText) this.#put(this.#awaitingText, textAt(0));
        this.#awaitingText = undefined;
        return;
      case RECORD.merges:
        for (let at = 2; at + 8 <= data.length; at += 8) {
          const [top, bottom, left, right] = [0, 2, 4, 6].map((offset) => data.readUInt16LE(at + offset));
          this.#sheet.merge({ top: top + 1, bottom: bottom + 1, left, right });
        }
    }
  }

  /** Writers that calculate ask for it again too, so a 0 is doubted only where no formula has any other result. */
  finish(): void {
    if (this.#awaitingText) this.#lostText();
    for (const data of this.#doubtful) {
      if (this.#hasResults) this.#putNumber(data, 0);
      else this.#sheet.putUncalculated(data.readUInt16LE(0) + 1, data.readUInt16LE(2));
    }
  }

  #formula(data: Buffer): void {
    if (this.#awaitingText) this.#lostText();
    const kind = data.readUInt16LE(12) === 0xffff ? data[6] : undefined;
    if (kind === RESULT.empty) return;
    if (data.readDoubleLE(6) === 0 && data.readUInt16LE(14) & CALCULATE_ON_OPENING)
      return void this.#doubtful.push(data);
    this.#hasResults = true;
    if (kind === undefined) this.#putNumber(data, data.readDoubleLE(6));
    else if (kind === RESULT.text) this.#awaitingText = data;
    else this.#put(data, truthOrError(data[8], kind === RESULT.error));
  }

  /** Every cell's record starts with its row, column and style. `index` counts along a record of several numbers. */
  #putNumber(data: Buffer, value: number, index = 0): void {
    const { formats, uses1904 } = this.#globals;
    this.#put(data, numberCell(String(value), formats[data.readUInt16LE(index * 6 + 4)] ?? GENERAL, uses1904), index);
  }

  #put(data: Buffer, cell: SheetCell, index = 0): void {
    this.#sheet.put(data.readUInt16LE(0) + 1, data.readUInt16LE(2) + index, cell);
  }

  #lostText(): never {
    damaged('workbook', this.#globals.file, `the sheet ${quoted(this.#sheet.name)} has lost some text`);
  }
}

export function fillSheet(sheet: HeldSheet, stream: Buffer, globals: XlsGlobals): void {
  const reader = new SheetReader(globals, sheet);
  for (const record of recordsOf(stream, globals.file)) reader.take(record);
  reader.finish();
}
