import { boundsOf, gathered, isAllSame } from '../../base/tables/arrays.ts';
import { asBuffer, BLANK, integerText, type IntegerColumn, type TextColumn } from '../../base/tables/column.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import { csvCell, FORMULA_MARKS } from '../../base/values/inert-cell.ts';
import { fixedText, unitsOf } from '../../base/values/units.ts';
import type { SheetColumn } from './sheet.ts';
import type { Dictionary, Speller } from './speller.ts';

/** Gives a speller one column's cells of some rows; a blank for each negative row. */
export type CellFeed = (speller: Speller, rows: Int32Array) => void;

/** A dictionary of up to this size goes whole with every block. Of a larger one, each block takes its own entries. */
const WHOLE_DICTIONARY_BYTES = 2 ** 19;

const STARTS_FORMULA = new Uint8Array(256);
for (const mark of FORMULA_MARKS) STARTS_FORMULA[mark.charCodeAt(0)] = 1;

function mayStartFormula({ bytes, offsets }: TextColumn): boolean {
  let found = 0;
  for (let code = 1; code < offsets.length - 1; code++) found |= STARTS_FORMULA[bytes[offsets[code]]];
  return found !== 0;
}

function escaped(column: TextColumn): TextColumn {
  const mayNeedQuotes = [...'",\r\n'].some((mark) => asBuffer(column.bytes).includes(mark));
  return mayNeedQuotes || mayStartFormula(column) ? mapEntries(column, csvCell) : column;
}

function fillUnlessBlank(codes: Int32Array, rows: Int32Array, code: number): void {
  for (let line = 0; line < codes.length; line++) codes[line] = code & ~(rows[line] >> 31);
}

function textFeed(column: TextColumn, spelled: (texts: TextColumn) => TextColumn): CellFeed {
  const whole = column.bytes.length <= WHOLE_DICTIONARY_BYTES ? spelled(column) : undefined;
  const isConstant = whole !== undefined && isAllSame(whole.codes);
  return (speller, rows) =>
    speller.addTexts((codes) => {
      const texts = whole ?? spelled(pickRows(column, rows));
      if (isConstant) fillUnlessBlank(codes, rows, whole.codes[0]);
      else if (whole) gathered(whole.codes, rows, 0, codes);
      else codes.set(texts.codes);
      return texts;
    });
}

/** Turns each value into its distance above `base`, or 0 for a blank, and marks that distance as used. */
function toDistances(values: Int32Array, base: number, isUsed: Uint8Array): void {
  for (let row = 0; row < values.length; row++)
    isUsed[(values[row] = values[row] === BLANK ? 0 : values[row] - base)] = 1;
}

/** Turns dates, hours or contracts into codes, in place. Each distinct value is spelled once. */
function codeIntegers(kind: IntegerColumn['kind'], values: Int32Array): Dictionary {
  const [least, most] = boundsOf(values, BLANK);
  const isUsed = new Uint8Array(Math.max(1, most - least + 2));
  toDistances(values, least - 1, isUsed);
  const [builder, codeOf] = [new TextBuilder(), new Int32Array(isUsed.length)];
  for (let at = isUsed.indexOf(1, 1); at > 0; at = isUsed.indexOf(1, at + 1))
    codeOf[at] = builder.codeOf(integerText(kind, least - 1 + at));
  gathered(codeOf, values, 0, values);
  return builder.finish();
}

export function feedOf({ data, fixed = false }: SheetColumn): CellFeed {
  if (data.kind === 'decimal')
    return (speller, rows) => speller.addNumbers(data.scale, fixed, (units) => gathered(data.units, rows, NaN, units));
  if (data.kind === 'text') return textFeed(data, escaped);
  if (data.kind !== 'wide')
    return (speller, rows) =>
      speller.addTexts((codes) => codeIntegers(data.kind, gathered(data.values, rows, BLANK, codes)));
  const withAllPlaces = (value: string): string => fixedText(unitsOf(value, data.scale), data.scale);
  return textFeed(data.text, (texts) => (fixed ? mapEntries(texts, withAllPlaces) : texts));
}
