import { counted, refuse } from '../problem.ts';
import { stateCounts, totalThrough } from './balance.ts';
import type { Book } from './book.ts';
import { closedThrough, type Details } from './history.ts';
import { periodOfText } from './periods.ts';

/** A close cannot be undone, and one this far ahead is a slip of the year. */
const MOST_MONTHS_AHEAD = 12;

export function closeOf(book: Book, period: string, today: Date): Details['ledger.close'] {
  const closed = closedThrough(book.history);
  if (closed !== null && period <= closed) {
    refuse({
      code: 'ledger.closed',
      cause: `${period} is closed already: the books are closed through ${closed}.`,
      remedy: 'Choose a later period.',
    });
  }
  const { conflict } = stateCounts(book);
  if (conflict > 0) {
    refuse({
      code: 'ledger.conflicts',
      cause: `${counted(conflict, 'conflict is', 'conflicts are')} undecided, so no period can be closed.`,
      remedy: 'Approve or reject each conflict in the review list first.',
    });
  }
  if (periodOfText(period) > periodOfText(today.toISOString().slice(0, 7)) + MOST_MONTHS_AHEAD) {
    refuse({
      code: 'ledger.future',
      cause: `${period} is more than a year after today, and a close cannot be undone.`,
      remedy: 'Check the year.',
    });
  }
  return { period, total: totalThrough(book, period) };
}
