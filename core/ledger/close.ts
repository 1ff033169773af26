import { counted, refuse } from '../base/problem.ts';
import { bigUnits } from '../base/tables/numbers.ts';
import { showMoney } from '../base/values/display.ts';
import { postedRows, rowsIn, stateCounts, totalThrough } from './balance.ts';
import type { Book } from './book.ts';
import { byChain } from './decide.ts';
import { closedThrough, type Details } from './history.ts';
import { journalNumbers } from './journal.ts';
import { dollars } from './lines.ts';
import { periodOfText, periodText } from './periods.ts';
import { isHeld } from './states.ts';
import { unpostedOf } from './unposted.ts';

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

const worth = (changes: readonly bigint[]): string =>
  showMoney(dollars(changes.reduce((sum, cents) => sum + cents, 0n)), { signed: true });

/** What is unfinished when a period closes. None of it stops the close. */
export function looseEndsOf(book: Book, period: string): string[] {
  const last = periodOfText(period);
  const [due, later]: bigint[][] = [[], []];
  for (const [chain, start] of byChain(book, rowsIn(book, isHeld))) {
    for (const { index, change } of unpostedOf(chain)) {
      if (isHeld(chain.lines[index].state)) (book.lines.duePeriod[start + index] <= last ? due : later).push(change);
    }
  }
  const numbers = journalNumbers(book);
  const rows = postedRows(book).filter((row) => numbers[row] === 0 && book.period[row] <= last);
  const unjournalled = Array.from(rows, (row) => bigUnits(book.delta, row));
  const ends: [changes: bigint[], kind: string, fate: string][] = [
    [due, 'held line', `due by ${period} will post in ${periodText(last + 1)} if approved`],
    [later, 'held line', `due after ${period} will still wait for a decision`],
    [unjournalled, 'posting', `through ${period} will still need a journal`],
  ];
  return ends
    .filter(([changes]) => changes.length > 0)
    .map(([changes, kind, fate]) => `${counted(changes.length, kind)} (${worth(changes)} net) ${fate}.`);
}
