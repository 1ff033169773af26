import { MAX_UNITS, placesOf, POWERS_OF_TEN, unitsOf, unitsText } from '../values/units.ts';
import { gathered } from './arrays.ts';
import {
  cellText,
  entryCount,
  rowCountOf,
  type Column,
  type DecimalColumn,
  type NumberColumn,
  type TextColumn,
} from './column.ts';
import { entryReader, mapEntries } from './entries.ts';
import { TextBuilder } from './text-builder.ts';

/** A number column from plain decimal texts: scaled integers where they all fit, else wide. */
export function numbersFromTexts(text: TextColumn): NumberColumn {
  const textOf = entryReader(text);
  const entries = new Float64Array(entryCount(text)).fill(NaN);
  let scale = 0;
  for (let code = 1; code < entries.length; code++) scale = Math.max(scale, placesOf(textOf(code)));
  for (let code = 1; code < entries.length; code++) {
    const value = textOf(code);
    entries[code] = Number(value.replace('.', '')) * POWERS_OF_TEN[scale - placesOf(value)];
    if (!(Math.abs(entries[code]) <= MAX_UNITS)) return { kind: 'wide', scale, text };
  }
  return { kind: 'decimal', scale, units: gathered(entries, text.codes) };
}

export function numberTexts(column: NumberColumn): TextColumn {
  if (column.kind === 'wide') return column.text;
  const builder = new TextBuilder(column.units.length);
  for (let row = 0; row < column.units.length; row++) builder.add(cellText(column, row));
  return builder.finish();
}

/** The column at a scale that is at least its own, or undefined if scaled integers cannot hold that. */
export function rescaled(column: NumberColumn, scale: number): DecimalColumn | undefined {
  if (column.kind === 'wide') return undefined;
  if (column.scale === scale) return column;
  const factor = POWERS_OF_TEN[scale - column.scale] ?? Infinity;
  const units = new Float64Array(column.units.length);
  for (let row = 0; row < units.length; row++) {
    units[row] = column.units[row] && column.units[row] * factor;
    if (Math.abs(units[row]) > MAX_UNITS) return undefined;
  }
  return { kind: 'decimal', scale, units };
}

/** A number column's absolute values. Any other column is given back as it is. */
export function withoutSigns<C extends Column>(column: C): C;
export function withoutSigns(column: Column): Column {
  if (column.kind === 'wide') return { ...column, text: mapEntries(column.text, (text) => text.replace('-', '')) };
  if (column.kind !== 'decimal') return column;
  const units = new Float64Array(column.units.length);
  for (let row = 0; row < units.length; row++) units[row] = Math.abs(column.units[row]);
  return { ...column, units };
}

/** A cell that is not blank, in units of a scale that is at least the column's. */
export function bigUnits(column: NumberColumn, row: number, scale: number = column.scale): bigint {
  if (column.kind === 'wide') return unitsOf(cellText(column, row), scale);
  const value = column.units[row];
  // The runtime converts a 32-bit integer in line, and anything else by a slow call.
  const units = (value | 0) === value ? BigInt(value | 0) : BigInt(value);
  return scale === column.scale ? units : units * 10n ** BigInt(scale - column.scale);
}

/** Comparing a big integer with a number is several times slower than with another. */
const [LEAST_BIG, MOST_BIG] = [BigInt(-MAX_UNITS), BigInt(MAX_UNITS)];

/** A number column of a fixed scale, filled cell by cell. Cells that are never set are blank. */
export class NumberBuilder {
  readonly #column: DecimalColumn;
  readonly #oversize = new Map<number, bigint>();

  constructor(rowCount: number, scale: number) {
    this.#column = { kind: 'decimal', scale, units: new Float64Array(rowCount).fill(NaN) };
  }

  /** A `number` must be an integer of at most `MAX_UNITS`. */
  set(row: number, units: number | bigint): void {
    if (typeof units === 'number') this.#column.units[row] = units;
    else if (units >= LEAST_BIG && units <= MOST_BIG) this.#column.units[row] = Number(units);
    else this.#oversize.set(row, units);
  }

  finish(): NumberColumn {
    const { scale, units } = this.#column;
    if (this.#oversize.size === 0) return this.#column;
    const builder = new TextBuilder(units.length);
    for (let row = 0; row < units.length; row++) {
      const oversize = this.#oversize.get(row);
      builder.add(oversize === undefined ? cellText(this.#column, row) : unitsText(oversize, scale));
    }
    return { kind: 'wide', scale, text: builder.finish() };
  }
}

/** An exact running total of a column's cells. */
export class Total {
  readonly #column: NumberColumn;
  #small = 0;
  #large = 0n;

  constructor(column: NumberColumn) {
    this.#column = column;
  }

  /** A blank adds nothing. */
  add(row: number): void {
    const column = this.#column;
    if (column.kind === 'wide') {
      if (column.text.codes[row] !== 0) this.#large += bigUnits(column, row);
      return;
    }
    this.#small += column.units[row] || 0;
    if (Math.abs(this.#small) > MAX_UNITS) {
      this.#large += BigInt(this.#small);
      this.#small = 0;
    }
  }

  get units(): bigint {
    return this.#large + BigInt(this.#small);
  }

  get text(): string {
    return unitsText(this.units, this.#column.scale);
  }
}

/** The exact sum of some rows, or of all, as a plain decimal. Negative row numbers add nothing. */
export function sumOf(column: NumberColumn, rows?: ArrayLike<number>): string {
  const total = new Total(column);
  const count = rows ? rows.length : rowCountOf(column);
  for (let i = 0; i < count; i++) if (!rows || rows[i] >= 0) total.add(rows ? rows[i] : i);
  return total.text;
}
