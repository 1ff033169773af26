import { showMoney } from '../../base/values/display.ts';
import type { Book } from '../../ledger/book.ts';
import { periodOfText } from '../../ledger/periods.ts';
import type { Db } from '../../store/workspace.ts';
import { isNil, monthAfter, PJM } from './figures.ts';
import {
  absenceWarning,
  accrualJournals,
  gapWarning,
  lastJournalOf,
  nextAccrualJournal,
  type AccrualJournal,
} from './journal.ts';
import { accrualsOf } from './month.ts';
import { postingsWhere } from './of-ledger.ts';

/** Last month's accrual reverses in this one, which is right only if its cost has posted by then. */
function bareReversal(book: Book, journals: readonly AccrualJournal[], month: string): string[] {
  const earlier = monthAfter(month, -1);
  const isAccrued = lastJournalOf(journals, earlier)?.lines.some((one) => one.party === PJM && !isNil(one.accrual));
  const period = periodOfText(month);
  if (
    !isAccrued ||
    postingsWhere(book, (row) => book.period[row] === period).some((one) => one.accrualPeriod === earlier)
  )
    return [];
  return [
    `PJM's accrual for ${earlier} reverses in ${month}, but nothing for ${earlier} has posted against it. Import its bill first.`,
  ];
}

/** What is accrued in a month that is about to close, what reverses in it, and what is left out. */
export async function accruedAtClose(
  db: Db,
  book: Book,
  month: string,
): Promise<{ accrued: string; reversed: string; warnings: string[] }> {
  const [journals, accruals] = [accrualJournals(db), await accrualsOf(db, book, month)];
  const { rows, net } = nextAccrualJournal(journals, book.history, accruals);
  const unjournalled = `${showMoney(net)} of accruals for ${month} is in no journal, and a closed month takes none.`;
  return {
    accrued: lastJournalOf(journals, month)?.total ?? '0.00',
    reversed: lastJournalOf(journals, monthAfter(month, -1))?.total ?? '0.00',
    warnings: [
      ...(rows.length > 0 ? [unjournalled] : []),
      ...(accruals.lines.length > 0 ? gapWarning(accruals) : []),
      ...absenceWarning(journals, accruals),
      ...bareReversal(book, journals, month),
    ],
  };
}
