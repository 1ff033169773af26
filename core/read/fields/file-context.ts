import { quoted } from '../../base/problem.ts';
import { blankTexts, cellText, type TextColumn } from '../../base/tables/column.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import type { Zone } from '../../base/values/zone.ts';
import type { Field, ReadOptions } from './field.ts';

/** What is known and found while one file's cells are given their types. */
export class FileContext {
  readonly file: string;
  readonly lines: Int32Array;
  readonly zone: Zone;
  readonly options: ReadOptions;
  readonly warnings: string[] = [];
  readonly #shapeFaults: TextColumn;
  readonly #lacking = new Map<Field, Uint8Array>();
  #cellFaults: (string | undefined)[] | undefined;

  constructor(file: string, lines: Int32Array, shapeFaults: TextColumn, zone: Zone, options: ReadOptions) {
    this.file = file;
    this.lines = lines;
    this.#shapeFaults = shapeFaults;
    this.zone = zone;
    this.options = options;
  }

  get rowCount(): number {
    return this.lines.length;
  }

  /** A row of the wrong shape has its cells in the wrong columns, so they prove nothing about the file. */
  isMisshapen(row: number): boolean {
    return this.#shapeFaults.codes[row] !== 0;
  }

  warn(warning: string): void {
    this.warnings.push(`${this.file}: ${warning}`);
  }

  blank(row: number, field: Field): void {
    if (!field.mayBeBlank && !this.#lacking.get(field)?.[row]) this.#add(row, `${field.name} is blank`);
  }

  /** A formula has no value. That says why its cell is blank, so the blank is no second fault. */
  lack(row: number, field: Field, cause: string): void {
    const rows = this.#lacking.get(field) ?? new Uint8Array(this.rowCount);
    rows[row] = 1;
    this.#lacking.set(field, rows);
    this.#add(row, `${field.name}: ${cause}`);
  }

  fault(row: number, field: Field, text: string, why: string): void {
    this.#add(row, `${field.name} ${quoted(text.trim())} ${why}`);
  }

  /** Every fault of each row. */
  faults(): TextColumn {
    const cellFaults = this.#cellFaults;
    if (!cellFaults) return this.#shapeFaults.bytes.length > 0 ? this.#shapeFaults : blankTexts(this.rowCount);
    const builder = new TextBuilder(this.rowCount);
    for (let row = 0; row < this.rowCount; row++) {
      const cells = cellFaults[row];
      const shape = cellText(this.#shapeFaults, row);
      builder.add(cells && shape ? `${shape}; ${cells}` : (cells ?? shape));
    }
    return builder.finish();
  }

  #add(row: number, fault: string): void {
    const faults = (this.#cellFaults ??= Array.from<string | undefined>({ length: this.rowCount }));
    faults[row] = faults[row] === undefined ? fault : `${faults[row]}; ${fault}`;
  }
}
