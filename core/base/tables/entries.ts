import { isAscii } from 'node:buffer';
import { gathered } from './arrays.ts';
import { asBuffer, entryCount, type TextColumn } from './column.ts';
import { TextBuilder, wordsOf } from './text-builder.ts';

export const LONGEST_STRING = 2 ** 28;

/** Reads many entries faster than `entryText`: ASCII is decoded once, and then only sliced. */
export function entryReader({ bytes, offsets }: TextColumn): (code: number) => string {
  const buffer = asBuffer(bytes);
  if (bytes.length > LONGEST_STRING || !isAscii(bytes)) {
    return (code) => buffer.toString('utf8', offsets[code], offsets[code + 1]);
  }
  const whole = buffer.toString('latin1');
  return (code) => whole.slice(offsets[code], offsets[code + 1]);
}

/** The column with each entry rewritten. Blanks stay blank. A column that nothing changes is not copied. */
export function mapEntries(column: TextColumn, rewrite: (text: string, code: number) => string): TextColumn {
  const textOf = entryReader(column);
  const count = entryCount(column);
  let first = 1;
  let rewritten = '';
  for (; first < count; first++) {
    const text = textOf(first);
    if ((rewritten = rewrite(text, first)) !== text) break;
  }
  if (first === count) return column;

  const { offsets, codes } = column;
  const words = wordsOf(column.bytes);
  const builder = new TextBuilder();
  const recoded = new Int32Array(count);
  for (let code = 1; code < first; code++) recoded[code] = builder.codeOfBytes(words, offsets[code], offsets[code + 1]);
  recoded[first] = builder.codeOf(rewritten);
  for (let code = first + 1; code < count; code++) recoded[code] = builder.codeOf(rewrite(textOf(code), code));
  const keepsCodes = recoded.every((code, old) => code === old);
  return { ...builder.finish(), codes: keepsCodes ? codes : gathered(recoded, codes) };
}

/** For each entry, 1 if it passes a test. The blank is tested too. */
export function entriesWhere(column: TextColumn, test: (text: string) => boolean): Uint8Array {
  const textOf = entryReader(column);
  const passes = new Uint8Array(entryCount(column));
  for (let code = 0; code < passes.length; code++) passes[code] = Number(test(textOf(code)));
  return passes;
}
