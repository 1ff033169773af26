import {
  asBuffer,
  BLANK,
  entryCount,
  integerText,
  type Column,
  type DecimalColumn,
  type IntegerColumn,
  type TextColumn,
} from '../../base/tables/column.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { boundsOf } from '../../base/tables/ranks.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import { csvCell, FORMULA_MARKS } from '../../base/values/inert-cell.ts';
import { fixedText, unitsOf } from '../../base/values/units.ts';

/** A column's cells, ready to write: numbers, or texts that are fit for CSV as they are. */
export type Cells = TextColumn | (DecimalColumn & { fixed: boolean });

const STARTS_FORMULA = new Uint8Array(256);
for (const mark of FORMULA_MARKS) STARTS_FORMULA[mark.charCodeAt(0)] = 1;

function mayStartFormula({ bytes, offsets }: TextColumn): boolean {
  let found = 0;
  for (let code = 1; code < offsets.length - 1; code++) found |= STARTS_FORMULA[bytes[offsets[code]]];
  return found !== 0;
}

function escaped(column: TextColumn): TextColumn {
  if (entryCount(column) === 1) return column;
  const mayNeedQuotes = [...'",\r\n'].some((mark) => asBuffer(column.bytes).includes(mark));
  return mayNeedQuotes || mayStartFormula(column) ? mapEntries(column, csvCell) : column;
}

/** Dates, hours and contracts, each distinct value spelled once. */
function integerTexts({ kind, values }: IntegerColumn): TextColumn {
  const [least, most] = boundsOf(values, BLANK);
  const builder = new TextBuilder();
  const known = new Int32Array(Math.max(0, most - least + 1));
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== BLANK) codes[row] = known[value - least] ||= builder.codeOf(integerText(kind, value));
  }
  return { ...builder.finish(), codes };
}

export function cellsOf(data: Column, fixed: boolean): Cells {
  if (data.kind === 'decimal') return { ...data, fixed };
  if (data.kind === 'text') return escaped(data);
  if (data.kind !== 'wide') return integerTexts(data);
  return fixed ? mapEntries(data.text, (value) => fixedText(unitsOf(value, data.scale), data.scale)) : data.text;
}
