import { cellText } from '../../base/tables/column.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import type { RawTable } from './raw-table.ts';

export const tooLong = (length: number, others: string, usual: number): string =>
  `the row has ${length} cells and ${others} ${usual}; a separator inside a value needs quotes`;

/** The length that at least half of the rows do not pass, from how many rows have each length. */
export function usualLength(counts: ReadonlyMap<number, number>): number {
  let rest = counts.values().reduce((sum, count) => sum + count, 0) / 2;
  return [...counts].sort(([a], [b]) => a - b).find(([, count]) => (rest -= count) <= 0)?.[0] ?? 0;
}

function* stretchesOf({ lengths, lines }: RawTable): Generator<{ from: number; to: number; length: number }> {
  for (let at = 0; at < lengths.length; at += 2)
    yield { from: lengths[at], to: lengths[at + 2] ?? lines.length, length: lengths[at + 1] };
}

/**
 * Makes a row invalid if it is longer than both the header and most rows. An unquoted `12,500.00` pushes the later
 * cells along, and if the last of them is empty only the row's length shows it.
 */
export function withLongRowsMarked(table: RawTable): RawTable {
  const counts = new Map<number, number>();
  for (const { from, to, length } of stretchesOf(table)) counts.set(length, (counts.get(length) ?? 0) + to - from);
  const usual = usualLength(counts);
  if (counts.keys().every((length) => length <= usual)) return table;
  const faults = new TextBuilder(table.lines.length);
  for (const { from, to, length } of stretchesOf(table)) {
    const fault = length > usual ? tooLong(length, 'most rows', usual) : '';
    for (let row = from; row < to; row++) faults.add(cellText(table.faults, row) || fault);
  }
  return { ...table, faults: faults.finish() };
}
