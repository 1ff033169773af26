import { packedPlaces, packedText, packedUnits, rawText } from '../rows/packed-number.ts';
import type { RawTable } from '../rows/raw-table.ts';
import { LIMITS } from '../../base/limits.ts';
import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import type { DecimalColumn, NumberColumn, TextColumn } from '../../base/tables/column.ts';
import { numbersFromTexts } from '../../base/tables/numbers.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import { readNumber, type DecimalMark, type NumberReadings } from '../../base/values/number-text.ts';
import { MAX_UNITS, placesOf, POWERS_OF_TEN, unitsOf, unitsText } from '../../base/values/units.ts';
import type { Field } from './field.ts';
import type { FileContext } from './file-context.ts';
import { parseEntries } from './parse-entries.ts';

/** A column of numbers as written, with each entry read under both decimal marks. */
export interface NumberCells {
  field: Field;
  raw: TextColumn;
  readings: (NumberReadings | null | undefined)[];
}

export const numberCells = (raw: TextColumn, field: Field): NumberCells => ({
  field,
  raw,
  readings: parseEntries(raw, readNumber),
});

const [NOTHING, POINT, COMMA, EITHER_POINT, EITHER_COMMA] = [0, 1, 2, 3, 4];

function entryEvidence(readings: NumberReadings | null | undefined): number {
  if (!readings || readings['.'] === readings[',']) return NOTHING;
  if (readings[','] === undefined) return POINT;
  if (readings['.'] === undefined) return COMMA;
  // Read with the mark that it has, the number is a thousand times smaller.
  return Math.abs(Number(readings['.'])) < Math.abs(Number(readings[','])) ? EITHER_POINT : EITHER_COMMA;
}

function packedEvidence(code: number): number {
  const places = packedPlaces(code);
  if (places !== 3) return places === 0 ? NOTHING : POINT;
  const digits = Math.abs(packedUnits(code));
  return digits >= 1000 && digits < 1_000_000 ? EITHER_POINT : POINT;
}

/** The decimal mark that all of a file's number columns prove together. */
export function settleMark(columns: readonly NumberCells[], table: RawTable, context: FileContext): DecimalMark {
  if (context.options.decimal) return context.options.decimal;
  const hasNoComma = ({ readings }: NumberCells): boolean => !readings.some((own) => entryEvidence(own) === COMMA);
  if (table.separator === ',' && columns.every(hasNoComma)) return '.';
  const witnesses: ({ line: number; text: string } | undefined)[] = [];
  for (const { field, raw, readings } of columns) {
    const entries = Uint8Array.from(readings, entryEvidence);
    const hasComma = entries.includes(COMMA);
    for (let row = 0; row < raw.codes.length; row++) {
      // Packed numbers have no comma, so once the point is proved only the entries can say anything new.
      if (witnesses[POINT] && !hasComma) break;
      const code = raw.codes[row];
      const evidence = code < 0 ? packedEvidence(code) : entries[code];
      if (evidence === NOTHING || witnesses[evidence] || context.isMisshapen(row)) continue;
      witnesses[evidence] = { line: context.lines[row], text: `${quoted(rawText(raw, row).trim())} in ${field.name}` };
    }
  }
  const [, point, comma, eitherPoint, eitherComma] = witnesses;
  const { file } = context;
  if (point && comma) {
    refuse({
      code: 'import.decimalMark',
      file,
      line: comma.line,
      cause: `The file has both decimal marks: a comma (${comma.text}) and, on line ${point.line}, a point (${point.text}).`,
      remedy: ADVICE.oneDecimalMark,
    });
  }
  if (point || comma || table.separator === ',') return comma ? ',' : '.';
  const doubtful = eitherComma ?? (table.separator === undefined ? undefined : eitherPoint);
  if (!doubtful) return '.';
  refuse({
    code: 'import.ambiguousNumber',
    file,
    line: doubtful.line,
    cause: `${doubtful.text} is ambiguous: nothing in the file shows whether that mark is for decimals or for thousands.`,
    remedy: ADVICE.decimalMark,
  });
}

type Texts = (string | null | undefined)[];

function mostPackedPlaces(codes: Int32Array): number {
  let seen = 1;
  for (let row = 0; row < codes.length; row++) seen |= (codes[row] >> 31) & (1 << packedPlaces(codes[row]));
  return 31 - Math.clz32(seen);
}

/**
 * `factors` has the multiplier of a packed number for each count of places, and `entries` a zero and then each entry's
 * units. Gives the largest size. Blanks may fall at random among packed numbers, so masks choose, not a branch.
 */
function fillUnits(codes: Int32Array, entries: Float64Array, factors: Float64Array, units: Float64Array): number {
  let largest = 0;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    const ifPacked = code >> 31;
    const packed = (packedUnits(code) & ifPacked) * factors[packedPlaces(code) & ifPacked];
    // Adding zero turns a negative zero into zero.
    const value = (units[row] = packed + entries[(code + 1) & ~ifPacked] + 0);
    if (Math.abs(value) > largest) largest = Math.abs(value);
  }
  return largest;
}

/** The cells as scaled integers, or undefined if one does not fit. */
function scaledCells(codes: Int32Array, texts: Texts, mark: DecimalMark, factor: string): DecimalColumn | undefined {
  const least = mark === '.' ? mostPackedPlaces(codes) : 0;
  const scale = texts.reduce((most: number, text) => Math.max(most, text ? placesOf(text) : 0), least);
  const multiplier = Number(factor.replace('.', ''));
  const entries = Float64Array.from(['0', ...texts], (text) =>
    text ? Number(text.replace('.', '')) * POWERS_OF_TEN[scale - placesOf(text)] * multiplier : NaN,
  );
  // Under a decimal comma, the point in a packed number groups thousands.
  const factors = Float64Array.from(
    { length: 8 },
    (_, places) => POWERS_OF_TEN[mark === '.' ? scale - places : scale] * multiplier,
  );
  const units = new Float64Array(codes.length);
  if (fillUnits(codes, entries, factors, units) > MAX_UNITS) return undefined;
  return { kind: 'decimal', scale: scale + placesOf(factor), units };
}

function wideCells(codes: Int32Array, texts: Texts, mark: DecimalMark, factor: string): NumberColumn {
  const builder = new TextBuilder(codes.length);
  const multiplier = unitsOf(factor, placesOf(factor));
  for (const code of codes) {
    const text = code < 0 ? readNumber(packedText(code))[mark] : texts[code];
    builder.add(text ? unitsText(unitsOf(text, placesOf(text)) * multiplier, placesOf(text) + placesOf(factor)) : '');
  }
  return numbersFromTexts(builder.finish());
}

export function typeDecimals(
  { field, raw, readings }: NumberCells,
  mark: DecimalMark,
  context: FileContext,
): NumberColumn {
  const texts = readings.map((reading) => reading && reading[mark]);
  const unreadable = texts.push(undefined) - 1;
  const codes =
    mark === '.'
      ? raw.codes
      : raw.codes.map((code) => (code < 0 && packedEvidence(code) === POINT ? unreadable : code));
  const mayFault = mark !== '.' || !field.mayBeBlank || texts.indexOf(undefined) < unreadable;
  for (let row = 0; mayFault && row < codes.length; row++) {
    const code = codes[row];
    if (code < 0 || texts[code]) continue;
    if (texts[code] === null) context.blank(row, field);
    else {
      const text = rawText(raw, row);
      context.fault(
        row,
        field,
        text,
        /\d{31}|\de[+-]?\d\d/i.test(text) ? `has more than ${LIMITS.digits} digits` : 'is not a number',
      );
    }
  }
  const factor = field.factor ?? '1';
  return scaledCells(codes, texts, mark, factor) ?? wideCells(codes, texts, mark, factor);
}
