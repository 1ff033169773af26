import { isAscii } from 'node:buffer';
import {
  asBuffer,
  BLANK,
  entryCount,
  integerText,
  type Column,
  type IntegerColumn,
  type NumberColumn,
  type TextColumn,
} from '../../base/tables/column.ts';
import { entriesWhere, LONGEST_STRING } from '../../base/tables/entries.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { placesOf, unitsOf } from '../../base/values/units.ts';
import { filterTest, folded, type RowTest } from './filter.ts';

/** One word of a search. A cell has it if its text holds `text`, or if it is an amount and equals `number`. */
export interface SoughtWord {
  typed: string;
  text: string;
  /** A plain decimal. */
  number: string | undefined;
}

export const soughtWords = (search: string): SoughtWord[] =>
  search
    .split(/\s+/)
    .filter(Boolean)
    .map((typed) => ({ typed, text: folded(typed.toLowerCase()), number: readNumber(typed)['.'] }));

/** For each entry, 1 if it has the word. ASCII entries are looked through as one text. */
function entriesWith(column: TextColumn, { text }: SoughtWord): Uint8Array {
  const { bytes, offsets } = column;
  if (text === '' || bytes.length > LONGEST_STRING || !isAscii(bytes))
    return entriesWhere(column, (entry) => folded(entry).includes(text));
  const passes = new Uint8Array(entryCount(column));
  const whole = asBuffer(bytes).toString('latin1', 0, offsets[passes.length]).toLowerCase();
  for (let at = whole.indexOf(text), code = 1; at >= 0; at = whole.indexOf(text, offsets[++code])) {
    while (offsets[code + 1] <= at) code++;
    if (at + text.length <= offsets[code + 1]) passes[code] = 1;
  }
  return passes;
}

/** Undefined if no cell of the column can be that number. Without a minus sign, it is found with either sign. */
function numberTest(column: NumberColumn, { typed, number }: SoughtWord): RowTest | undefined {
  if (number === undefined || placesOf(number) > column.scale) return undefined;
  const absolute = !typed.startsWith('-');
  if (column.kind === 'decimal') {
    const units = Number(unitsOf(number, column.scale));
    if (!column.units.includes(units) && !(absolute && column.units.includes(-units))) return undefined;
  }
  return filterTest(column, { column: '', test: 'is', values: [typed], absolute });
}

const NOT_IN_A_DATE = /[^\d-]/;

/** Dates, hours and contracts are few, and mostly come in runs. */
function integerTest({ kind, values }: IntegerColumn, { text }: SoughtWord): RowTest | undefined {
  if (kind !== 'contract' && NOT_IN_A_DATE.test(text)) return undefined;
  const distinct = new Set<number>();
  for (let row = 0; row < values.length; row++)
    if (row === 0 || values[row] !== values[row - 1]) distinct.add(values[row]);
  const passing = new Set(
    distinct.values().filter((value) => value !== BLANK && folded(integerText(kind, value)).includes(text)),
  );
  return passing.size > 0 ? (row) => passing.has(values[row]) : undefined;
}

/** Finds a word in text, or a number by its value. Undefined if no cell of the column has it. */
export function searchTest(column: Column, word: SoughtWord): RowTest | undefined {
  if ('scale' in column) return numberTest(column, word);
  if (column.kind !== 'text') return integerTest(column, word);
  const passes = entriesWith(column, word);
  return passes.includes(1) ? (row) => passes[column.codes[row]] === 1 : undefined;
}
