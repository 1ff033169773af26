import { entryCount, type TextColumn } from '../../base/tables/column.ts';
import { entryReader } from '../../base/tables/entries.ts';

/** Parses each entry once. A blank gives null; text that does not parse, undefined. */
export function parseEntries<T>(raw: TextColumn, parse: (text: string) => T | undefined): (T | null | undefined)[] {
  const textOf = entryReader(raw);
  return Array.from({ length: entryCount(raw) }, (_, code) => {
    const text = textOf(code);
    return text.trim() === '' ? null : parse(text);
  });
}
