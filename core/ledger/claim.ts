import { refuse } from '../problem.ts';
import { chainOfRow, rowOfId, stateAt, type Book } from './book.ts';
import { dollars } from './lines.ts';
import { chainOf } from './story.ts';
import { wholeCents } from './steps.ts';

/**
 * What a dispute with PJM says of a rejected line: its figures, the line that stands, and the source of both.
 * `claimed` is the line's amount less the posted total, or less the chain's rejected line below it, so that claims add up.
 */
export function claimOf(book: Book, id: number) {
  const row = rowOfId(book, id);
  if (stateAt(book, row) !== 'rejected') {
    refuse({
      code: 'ledger.notRejected',
      cause: `Line ${id} is not in dispute.`,
      remedy: 'Reject it in the review list first.',
    });
  }
  const chain = chainOf(book, chainOfRow(book, row));
  const place = chain.findIndex((line) => line.id === id);
  const line = chain[place];
  const accepted = chain.findLast(({ state }) => state === 'posted') ?? null;
  const below = chain.slice(0, place).findLast(({ state }) => state === 'rejected') ?? accepted;
  const { at, actor, reason } = book.history[book.decidedIn[row]];
  return {
    line,
    accepted,
    claimed: dollars(wholeCents(line.amount) - wholeCents(below?.amount ?? '0')),
    /** An internal note: not for the other party. */
    rejection: { at, by: actor, reason },
  };
}

export type Claim = ReturnType<typeof claimOf>;
