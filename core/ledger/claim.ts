import { refuse } from '../base/problem.ts';
import { cellText } from '../base/tables/column.ts';
import { chainAt, chainOfRow, rowOfId, stateAt, type Book } from './book.ts';
import { dollars } from './lines.ts';
import { isUnposted } from './states.ts';
import { chainOf } from './story.ts';
import { disputedOf } from './unposted.ts';

/** A line's row or, if a later bill had the line stated again, the row of the copy that stands for it. */
export function standingRowOf(book: Book, id: number): number {
  const row = rowOfId(book, id);
  if (stateAt(book, row) !== 'replaced') return row;
  const [{ lines, starts }, chain] = [book, chainOfRow(book, row)];
  const citation = (at: number): string => `${lines.origin[at]} ${lines.sourceLine[at]} ${cellText(lines.bill, at)}`;
  for (let other = starts[chain]; other < starts[chain + 1]; other++)
    if (citation(other) === citation(row) && stateAt(book, other) !== 'replaced') return other;
  return row;
}

const chainsOf = (book: Book, ids: readonly number[]): number[] => [
  ...new Set(ids.map((id) => chainOfRow(book, rowOfId(book, id)))),
];

/** What the ledger disputes in the chains of these lines. */
export const disputedIn = (book: Book, ids: readonly number[]): string =>
  dollars(chainsOf(book, ids).reduce((sum, chain) => sum + disputedOf(chainAt(book, chain)), 0n));

/**
 * What a dispute with PJM says of some rejected lines: each line of their chains that has not posted, with the line
 * that stands. Their changes add up to those chains' disputed dollars.
 */
export function claimsOf(book: Book, ids: readonly number[]) {
  const stray = ids.find((id) => stateAt(book, rowOfId(book, id)) !== 'rejected');
  if (stray !== undefined) {
    refuse({
      code: 'ledger.notRejected',
      cause: `Line ${stray} is not in dispute.`,
      remedy: 'Reject it in the review list first.',
    });
  }
  return chainsOf(book, ids).flatMap((chain) => {
    const lines = chainOf(book, chain);
    const accepted = lines.findLast(({ state }) => state === 'posted');
    return lines.filter(({ state }) => isUnposted(state)).map((line) => ({ line, accepted }));
  });
}
