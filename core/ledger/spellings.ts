import { cellText, entryCount, entryText } from '../base/tables/column.ts';
import { mapEntries } from '../base/tables/entries.ts';
import { textColumn } from '../base/tables/text-builder.ts';
import { canonicalCode } from '../base/values/text.ts';
import { keptText } from '../read/formats/kept-text.ts';
import type { Book } from './book.ts';
import type { Lines } from './lines.ts';

/** A node without what a spreadsheet puts on a cell to keep it text: `="51288"`, or the apostrophe of `'51288`. */
const plainNode = (node: string): string =>
  canonicalCode(keptText(node.replace(/^['‘’] *(?=.*[^'‘’]$)/, ''))).replace(/^(\d+)\.0+$/, '$1');

const isPlain = ({ node }: Lines): boolean =>
  Array.from({ length: entryCount(node) }, (_, code) => entryText(node, code)).every((text) => !/^['‘’=]/.test(text));

const chainKey = (lines: Lines, row: number, node: string): string =>
  JSON.stringify([node, lines.day[row], cellText(lines.cycle, row)]);

/**
 * A format 1 ledger may hold a chain under `="51288"` or `'51288`, which are read as 51288. New lines take that spelling, or they
 * would start a second chain and post the same dollars again. Where both spellings have a chain, the plain one goes on.
 */
export function asBookSpells(given: Lines, { lines, starts }: Book): Lines {
  const unmarked = (node: string): string => (node.startsWith('=') ? node : plainNode(node));
  const incoming = isPlain(given) ? given : { ...given, node: mapEntries(given.node, unmarked) };
  if (isPlain(lines)) return incoming;
  const spellings = new Map<string, string>();
  for (const row of starts.subarray(0, -1)) {
    const stored = cellText(lines.node, row);
    const plain = plainNode(stored);
    const key = chainKey(lines, row, plain);
    if (stored === plain || !spellings.has(key)) spellings.set(key, stored);
  }
  const spelled = Array.from(incoming.day, (_, row) => {
    const node = cellText(incoming.node, row);
    return spellings.get(chainKey(incoming, row, node)) ?? node;
  });
  return { ...incoming, node: textColumn(spelled) };
}
