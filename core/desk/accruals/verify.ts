import { isDeepStrictEqual } from 'node:util';
import { counted } from '../../base/problem.ts';
import { loadBook } from '../../ledger/load.ts';
import type { Check } from '../../store/check.ts';
import { addUp, less } from './figures.ts';
import { accrualJournals, entriesBetween, isClosedIn, journalName, lastJournalOf } from './journal.ts';
import { postedFor } from './of-ledger.ts';

/** Holds each accrual journal to its own figures, to the journals before it, and to the ledger of the time. */
export const checkAccruals: Check = async ({ db, fail }) => {
  const journals = accrualJournals(db);
  for (const [place, journal] of journals.entries()) {
    const { entry, number, month, lines, rows, total, net } = journal;
    const [book, before] = [await loadBook(db), lastJournalOf(journals.slice(0, place), month)];
    const history = book.history.filter(({ id }) => id < entry);
    const posted = addUp(postedFor(book, month, entry).map(({ amount }) => amount));
    const addsUp =
      lines.every((line) => line.accrual === less(line.amount, line.posted)) &&
      total === addUp(lines.map(({ accrual }) => accrual)) &&
      net === less(total, before?.total ?? '0');
    const faults = [
      number !== place + 1 && 'is out of sequence',
      isClosedIn(history, month) && `was written after ${month} closed`,
      !addsUp && 'does not add up',
      posted !== addUp(lines.map((line) => line.posted)) && 'subtracts other postings than the ledger had',
      !isDeepStrictEqual(rows, entriesBetween(before, journal, month, number)) &&
        'is not what had changed, and its reversal',
    ];
    for (const fault of faults) if (fault) fail(`Accrual journal ${journalName(number)} ${fault}.`, entry);
  }
  return `${counted(journals.length, 'journal')} held to the ledger and to each other`;
};
