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

/** Neighbouring rows of one length. */
interface RowSpan {
  from: number;
  to: number;
  length: number;
}

function* spansOf({ lengths, lines }: RawTable): Generator<RowSpan> {
  for (let at = 0; at < lengths.length; at += 2)
    yield { from: lengths[at], to: lengths[at + 2] ?? lines.length, length: lengths[at + 1] };
}

/** A download that stops inside a number leaves a smaller number, and only the missing cells after it show that. */
function cutFault({ header, endsInRow }: RawTable, spans: readonly RowSpan[]): string {
  const last = spans.at(-1);
  if (!endsInRow || !last || last.to - last.from > 1 || spans.length === 1) return '';
  const least = spans.slice(0, -1).reduce((so, { length }) => Math.min(so, length), header.cells.length);
  return last.length < least
    ? `the file ends here with no line end, after ${last.length} of ${header.cells.length} cells, so it may be cut short; if the row is whole, end the line`
    : '';
}

/**
 * Makes a row invalid if it is longer than both the header and most rows, or if the file seems cut inside it. An unquoted
 * `12,500.00` pushes the later cells along, and if the last of them is empty only the row's length shows it.
 */
export function withOddRowsMarked(table: RawTable): RawTable {
  const spans = [...spansOf(table)];
  const counts = new Map<number, number>();
  for (const { from, to, length } of spans) counts.set(length, (counts.get(length) ?? 0) + to - from);
  const usual = Math.max(usualLength(counts), table.header.length);
  const cut = cutFault(table, spans);
  if (cut === '' && counts.keys().every((length) => length <= usual)) return table;
  const faults = new TextBuilder(table.lines.length);
  for (const { from, to, length } of spans) {
    const fault = length > usual ? tooLong(length, 'most rows', usual) : to === table.lines.length ? cut : '';
    for (let row = from; row < to; row++) faults.add(cellText(table.faults, row) || fault);
  }
  return { ...table, faults: faults.finish() };
}
