import { refuse } from '../../base/problem.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { isBlank } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { chainOfRow, stateAt, type Book } from '../../ledger/book.ts';
import { standingRowOf } from '../../ledger/claim.ts';
import { dollars } from '../../ledger/lines.ts';
import { isOpen } from '../../ledger/states.ts';
import type { Steps } from '../../ledger/steps.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { LEDGER_PARTY } from './deadlines.ts';
import { checkSize } from './dossier.ts';
import { chainsOfLines } from './position.ts';
import { readDisputes, recordDispute, type DisputeClaim, type Terms } from './register.ts';
import { accountOf, readSteps } from './steps.ts';
import { hasSameItems, termsFor } from './terms.ts';

/** Posting a line above a rejected one posts the rejected dollars, which an open dispute may have claimed. */
function requireUnclaimed(db: Db, book: Book, claim: DisputeClaim): void {
  const [chains, steps] = [chainsOfLines(book, claim.items.map(Number)), readSteps(db)];
  const isOvertaken = (row: number): boolean => isOpen(stateAt(book, row)) && chains.has(chainOfRow(book, row));
  const rival = readDisputes(db).find(
    (one) =>
      one.subject === 'ledger' &&
      !accountOf(one, steps).isEnded &&
      !hasSameItems(one, claim) &&
      one.items.some((id) => isOvertaken(standingRowOf(book, Number(id)))),
  );
  if (!rival) return;
  refuse({
    code: 'dispute.claimed',
    cause: `Dispute ${rival.reference} already claims dollars that this would post.`,
    remedy: 'Approve it without a protest. That dispute stays open until it is recovered or written off.',
  });
}

/** The claim of an approval under protest: what the chosen lines post. */
export function protestOf(db: Db, book: Book, { id, decided, delta }: Steps): DisputeClaim {
  const chosen = [...indexesWhere(id.length, (step) => decided[step] === 1 && !isBlank(delta, step))];
  checkSize(chosen.length);
  const changes = chosen.map((step) => bigUnits(delta, step));
  if (changes.every((cents) => cents === 0n)) {
    refuse({
      code: 'dispute.nothing',
      cause: 'This approval posts no change, so there is nothing to dispute.',
      remedy: 'Approve it without a protest.',
    });
  }
  const amount = dollars(changes.reduce((sum, cents) => sum + cents));
  const claim = {
    party: LEDGER_PARTY,
    subject: 'ledger',
    amount,
    items: chosen.map((step) => String(id[step])),
  } as const;
  requireUnclaimed(db, book, claim);
  return claim;
}

/** Opens the dispute, in the transaction that posts its lines. */
export function recordProtest(change: Change, claim: DisputeClaim, today: string): Terms & { amount: string } {
  const terms = termsFor(change.db, claim, today, {});
  recordDispute(change, terms, claim);
  return { ...terms, amount: claim.amount };
}
