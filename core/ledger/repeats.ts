import { cellText } from '../base/tables/column.ts';
import { pickLines, type Lines } from './lines.ts';

/** The lines of an import among those of the ledger, in chains. A new line has a turn of 0. */
interface Incoming {
  lines: Lines;
  starts: Int32Array;
  turn: Int32Array;
}

/** Each set of new lines that give one sequence of one chain the same amount, as rising rows. */
export function* repeatsOf({ lines, starts, turn }: Incoming): Generator<number[]> {
  for (let chain = 0; chain + 1 < starts.length; chain++) {
    for (let start = starts[chain], end = start + 1; start < starts[chain + 1]; start = end++) {
      if (turn[start] !== 0 || lines.bill.codes[start] !== 0) continue;
      while (end < starts[chain + 1] && lines.seq[end] === lines.seq[start]) end++;
      if (end - start === 1) continue;
      const rows = Array.from({ length: end - start }, (_, place) => start + place);
      yield* Map.groupBy(rows, (row) => cellText(lines.amount, row))
        .values()
        .filter((same) => same.length > 1);
    }
  }
}

/** The first of some repeats is the one that counts. This makes that the earliest posted, whatever the file's order. */
export function earliestFirst(incoming: Incoming): Lines {
  const { lines } = incoming;
  let order: Int32Array | undefined;
  for (const rows of repeatsOf(incoming)) {
    const byTime = rows.toSorted((a, b) => lines.postingTime[a] - lines.postingTime[b]);
    order ??= lines.id.map((_id, row) => row);
    for (const [place, row] of rows.entries()) order[row] = byTime[place];
  }
  return order ? pickLines(lines, order) : lines;
}
