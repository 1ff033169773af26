import { isAscii } from 'node:buffer';
import { asBuffer, entryCount, type Column, type TextColumn } from '../../base/tables/column.ts';
import { entriesWhere, LONGEST_STRING } from '../../base/tables/entries.ts';
import { readNumber } from '../../base/values/number-text.ts';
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
export function entriesWith(column: TextColumn, { text }: SoughtWord): Uint8Array {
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

const NOT_IN_A_DATE = /[^\d-]/;

/** Finds a word in text, or a number by its value. Undefined if no cell of the column can hold it. */
export function searchTest(column: Column, word: SoughtWord): RowTest | undefined {
  if (column.kind === 'text') {
    const passes = entriesWith(column, word);
    return passes.includes(1) ? (row) => passes[column.codes[row]] === 1 : undefined;
  }
  const values = [word.typed];
  if (column.kind === 'decimal' || column.kind === 'wide') {
    if (word.number === undefined) return undefined;
    return filterTest(column, { column: '', test: 'is', values, absolute: !word.typed.startsWith('-') });
  }
  if (column.kind !== 'contract' && NOT_IN_A_DATE.test(word.text)) return undefined;
  return filterTest(column, { column: '', test: 'contains', values });
}
