import { cellText } from '../base/tables/column.ts';
import { pickLines, type Lines } from './lines.ts';

/** The lines of an import among those of the ledger, in chains. A new line has a turn of 0. */
interface Incoming {
  lines: Lines;
  starts: Int32Array;
  turn: Int32Array;
}

/** The first row of each run of lines that share a chain and a sequence, and the row after it. */
function sharedSequences({ lines: { seq }, starts }: Incoming): [start: number, end: number][] {
  const runs: [number, number][] = [];
  for (let chain = 0; chain + 1 < starts.length; chain++) {
    for (let start = starts[chain], end = start + 1; start < starts[chain + 1]; start = end++) {
      while (end < starts[chain + 1] && seq[end] === seq[start]) end++;
      if (end - start > 1) runs.push([start, end]);
    }
  }
  return runs;
}

/** Each set of new lines that give one sequence of one chain the same amount, as rising rows. */
export function repeatsOf(incoming: Incoming): number[][] {
  const { lines, turn } = incoming;
  return sharedSequences(incoming).flatMap(([first, end]) => {
    let start = first;
    while (start < end && (turn[start] !== 0 || lines.bill.codes[start] !== 0)) start++;
    if (end - start < 2) return [];
    const rows = Array.from({ length: end - start }, (_, place) => start + place);
    return [...Map.groupBy(rows, (row) => cellText(lines.amount, row)).values()].filter((same) => same.length > 1);
  });
}

/** The first of some repeats is the one that counts. This makes that the earliest posted, whatever the file's order. */
export function earliestFirst(lines: Lines, repeats: readonly number[][]): Lines {
  let order: Int32Array | undefined;
  for (const rows of repeats) {
    const byTime = rows.toSorted((a, b) => lines.postingTime[a] - lines.postingTime[b]);
    order ??= lines.id.map((_id, row) => row);
    for (const [place, row] of rows.entries()) order[row] = byTime[place];
  }
  return order ? pickLines(lines, order) : lines;
}
