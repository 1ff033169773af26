import { gathered, joined } from './arrays.ts';
import { BLANK, entryCount, type Column, type IntegerColumn, type NumberColumn, type TextColumn } from './column.ts';
import { numbersFromTexts, numberTexts, rescaled } from './numbers.ts';
import { TextBuilder } from './text-builder.ts';

/** One text column after another. Codes of 0 or less are kept as they are. */
export function joinTexts(parts: readonly TextColumn[]): TextColumn {
  if (parts.length === 1) return parts[0];
  const codes = joined(parts.map((part) => part.codes));
  const offsets = new Uint32Array(parts.reduce((count, part) => count + entryCount(part) - 1, 2));
  let row = 0;
  let lastCode = 0;
  for (const part of parts) {
    for (const end = row + part.codes.length; row < end; row++) if (codes[row] > 0) codes[row] += lastCode;
    const start = offsets[lastCode + 1];
    for (let code = 1; code < entryCount(part); code++) offsets[lastCode + code + 1] = start + part.offsets[code + 1];
    lastCode += entryCount(part) - 1;
  }
  return { kind: 'text', codes, bytes: joined(parts.map((part) => part.bytes)), offsets };
}

function joinNumbers(parts: readonly NumberColumn[]): NumberColumn {
  const scale = Math.max(...parts.map((part) => part.scale));
  const scaled = parts.map((part) => rescaled(part, scale));
  if (!scaled.every((part) => part !== undefined)) return numbersFromTexts(joinTexts(parts.map(numberTexts)));
  return { kind: 'decimal', scale, units: joined(scaled.map((part) => part.units)) };
}

/** One column after another. They hold the same type of field. */
export function joinColumns(parts: readonly Column[]): Column {
  const [first] = parts;
  if (parts.length === 1) return first;
  if (first.kind === 'text') return joinTexts(parts as TextColumn[]);
  if (first.kind === 'decimal' || first.kind === 'wide') return joinNumbers(parts as NumberColumn[]);
  return { kind: first.kind, values: joined((parts as IntegerColumn[]).map((part) => part.values)) };
}

function pickTexts(column: TextColumn, rows: Int32Array): TextColumn {
  const codes = gathered(column.codes, rows);
  if (rows.length >= entryCount(column)) return { ...column, codes };
  // A few rows must not keep a large dictionary alive, in memory or in the workspace.
  const builder = new TextBuilder(rows.length);
  const { bytes, offsets } = column;
  for (const code of codes) builder.addCode(builder.codeOfBytes(bytes, offsets[code], offsets[code + 1]));
  return builder.finish();
}

/** The cells of the given rows, in that order; a blank for each negative row. */
export function pickRows<C extends Column>(column: C, rows: Int32Array): C;
export function pickRows(column: Column, rows: Int32Array): Column {
  if (column.kind === 'text') return pickTexts(column, rows);
  if (column.kind === 'wide') return { ...column, text: pickTexts(column.text, rows) };
  if (column.kind === 'decimal') return { ...column, units: gathered(column.units, rows, NaN) };
  return { kind: column.kind, values: gathered(column.values, rows, BLANK) };
}
