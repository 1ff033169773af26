import { contractText } from '../values/contract.ts';
import { isoDate } from '../values/days.ts';
import { unitsText } from '../values/units.ts';

/**
 * Dictionary-coded text. Entry `n` is the UTF-8 in `bytes` from `offsets[n]` to `offsets[n + 1]`, and entry 0 is the
 * only blank. Two entries may hold the same text, so compare values by rank (`ranks.ts`), never by code.
 */
export interface TextColumn {
  kind: 'text';
  codes: Int32Array;
  bytes: Uint8Array;
  offsets: Uint32Array;
}

/** Decimals as scaled integers of at most `MAX_UNITS`. A blank is NaN. */
export interface DecimalColumn {
  kind: 'decimal';
  scale: number;
  units: Float64Array;
}

/** Decimals that would leave the safe integer range, kept as plain text. `scale` is the most places of any. */
export interface WideColumn {
  kind: 'wide';
  scale: number;
  text: TextColumn;
}

/** Day numbers, ordinal hours or contract periods. A blank is `BLANK`. */
export interface IntegerColumn {
  kind: 'date' | 'hour' | 'contract';
  values: Int32Array;
}

export type NumberColumn = DecimalColumn | WideColumn;
export type Column = TextColumn | NumberColumn | IntegerColumn;

/** Below every day number, and small enough for the runtime to keep unboxed. */
export const BLANK = -(2 ** 30);

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const entryCount = (column: TextColumn): number => column.offsets.length - 1;

export const entryText = ({ bytes, offsets }: TextColumn, code: number): string =>
  code === 0 ? '' : asBuffer(bytes).toString('utf8', offsets[code], offsets[code + 1]);

export function rowCountOf(column: Column): number {
  if (column.kind === 'text') return column.codes.length;
  if (column.kind === 'wide') return column.text.codes.length;
  return column.kind === 'decimal' ? column.units.length : column.values.length;
}

export function isBlank(column: Column, row: number): boolean {
  if (column.kind === 'text') return column.codes[row] === 0;
  if (column.kind === 'wide') return column.text.codes[row] === 0;
  return column.kind === 'decimal' ? Number.isNaN(column.units[row]) : column.values[row] === BLANK;
}

/** `includes` takes several times as long to find one. */
function hasNaN(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) return true;
  return false;
}

export function hasBlanks(column: Column): boolean {
  if (column.kind === 'text') return column.codes.includes(0);
  if (column.kind === 'wide') return hasBlanks(column.text);
  return column.kind === 'decimal' ? hasNaN(column.units) : column.values.includes(BLANK);
}

export function integerText(kind: IntegerColumn['kind'], value: number): string {
  return kind === 'date' ? isoDate(value) : kind === 'contract' ? contractText(value) : String(value);
}

/** A cell's canonical text; empty for a blank. */
export function cellText(column: Column, row: number): string {
  if (isBlank(column, row)) return '';
  if (column.kind === 'text') return entryText(column, column.codes[row]);
  if (column.kind === 'wide') return cellText(column.text, row);
  if (column.kind === 'decimal') return unitsText(column.units[row], column.scale);
  return integerText(column.kind, column.values[row]);
}

export const blankTexts = (rowCount: number): TextColumn => ({
  kind: 'text',
  codes: new Int32Array(rowCount),
  bytes: new Uint8Array(0),
  offsets: new Uint32Array(2),
});

/** A column of blanks, for a field of some type. */
export function blankColumn(type: 'decimal', rowCount: number): DecimalColumn;
export function blankColumn(type: FieldType, rowCount: number): Column;
export function blankColumn(type: FieldType, rowCount: number): Column {
  if (type === 'text' || type === 'code') return blankTexts(rowCount);
  if (type === 'decimal' || type === 'timestamp')
    return { kind: 'decimal', scale: 0, units: new Float64Array(rowCount).fill(NaN) };
  return { kind: type, values: new Int32Array(rowCount).fill(BLANK) };
}

/** A `timestamp` is an instant, as a decimal column of milliseconds since 1970. With no offset it is local time. */
export type FieldType = 'text' | 'code' | 'decimal' | 'date' | 'hour' | 'contract' | 'timestamp';
