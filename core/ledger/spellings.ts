import { cellText, entryCount, entryText } from '../base/tables/column.ts';
import { textColumn } from '../base/tables/text-builder.ts';
import { canonicalCode } from '../base/values/text.ts';
import { keptText } from '../read/formats/kept-text.ts';
import type { Book } from './book.ts';
import type { Lines } from './lines.ts';

const chainKey = (lines: Lines, row: number, node: string): string =>
  JSON.stringify([node, lines.day[row], cellText(lines.cycle, row)]);

/**
 * A format 1 ledger may hold a chain under `="51288"`, which is read as 51288. New lines take that spelling, or they
 * would start a second chain and post the same dollars again. Where both spellings have a chain, the plain one goes on.
 */
export function asBookSpells(incoming: Lines, { lines, starts }: Book): Lines {
  const nodes = Array.from({ length: entryCount(lines.node) }, (_, code) => entryText(lines.node, code));
  if (nodes.every((node) => keptText(node) === node)) return incoming;
  const spellings = new Map<string, string>();
  for (const row of starts.subarray(0, -1)) {
    const stored = cellText(lines.node, row);
    const plain = canonicalCode(keptText(stored));
    const key = chainKey(lines, row, plain);
    if (stored === plain || !spellings.has(key)) spellings.set(key, stored);
  }
  const spelled = Array.from(incoming.day, (_, row) => {
    const node = cellText(incoming.node, row);
    return spellings.get(chainKey(incoming, row, node)) ?? node;
  });
  return { ...incoming, node: textColumn(spelled) };
}
