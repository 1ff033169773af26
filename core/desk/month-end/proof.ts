import { cellText } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { billRows } from '../../ledger/bill-issues.ts';
import { itemOfNode } from '../../ledger/bill-items.ts';
import type { ItemTotals } from '../../ledger/bill-totals.ts';
import { isPosted, type Book } from '../../ledger/book.ts';
import { entriesOf } from '../../ledger/history.ts';
import { journalNumbers } from '../../ledger/journal.ts';
import { dollars } from '../../ledger/lines.ts';
import { periodOfText } from '../../ledger/periods.ts';
import { addUp, gatheredBy, less } from '../accruals/figures.ts';
import { postingsWhere, type ItemPosting } from '../accruals/of-ledger.ts';

/** The month's own bills, and those that post in it, from their totals to the journals that took them. */
export function billProof(book: Book, billed: ItemTotals['billed'], month: string) {
  const numbers = journalNumbers(book);
  const posted = [...billRows(book.lines)].filter((row) => isPosted(book, row));
  const total = (rows: number[]): string => dollars(rows.reduce((sum, row) => sum + bigUnits(book.delta, row), 0n));
  return gatheredBy(billed, ({ billPeriod, customer }) => [billPeriod, customer]).flatMap((own) => {
    const [{ billPeriod, customer }] = own;
    const rows = posted.filter(
      (row) =>
        cellText(book.lines.bill, row).startsWith(billPeriod) &&
        itemOfNode(cellText(book.lines.node, row)).customer === customer,
    );
    const postsHere = rows.some((row) => book.period[row] === periodOfText(month));
    if (billPeriod !== month && !postsHere && !own.some(({ glPeriod }) => glPeriod === month)) return [];
    const [amount, taken] = [addUp(own.map(({ cents }) => dollars(cents))), rows.filter((row) => numbers[row] > 0)];
    return {
      billPeriod,
      customer,
      billed: amount,
      unposted: less(amount, total(rows)),
      unjournalled: less(total(rows), total(taken)),
      journalled: total(taken),
      journals: [...new Set(taken.map((row) => numbers[row]))].sort((a, b) => a - b).join(', '),
    };
  });
}

/** A GL period's postings against the entries of the journals as they were written. The two are added up apart. */
export function journalProof(book: Book, month: string) {
  const [numbers, period] = [journalNumbers(book), periodOfText(month)];
  const inPeriod = (test: (row: number) => boolean) =>
    postingsWhere(book, (row) => book.period[row] === period && test(row));
  const [bills, cycles] = [true, false].map((isBill) =>
    inPeriod((row) => (book.lines.bill.codes[row] !== 0) === isBill),
  );
  const waiting = inPeriod((row) => numbers[row] === 0);
  // Each entry is followed by its other side, on the payable account.
  const entries = entriesOf(book.history, 'ledger.journal')
    .flatMap(({ detail }) => detail.rows.filter((row, place) => place % 2 === 0 && row.period === month))
    .map(({ account, debit, credit }) => ({ account, amount: less(debit, credit) }));
  return [...new Set([...bills, ...cycles, ...entries].map(({ account }) => account))].sort().map((account) => {
    const [fromBills, fromStatements, journalled, unjournalled] = [bills, cycles, entries, waiting].map(
      (all: Pick<ItemPosting, 'account' | 'amount'>[]) =>
        addUp(all.filter((one) => one.account === account).map(({ amount }) => amount)),
    );
    const difference = less(addUp([fromBills, fromStatements]), journalled, unjournalled);
    return { account, fromBills, fromStatements, journalled, unjournalled, difference };
  });
}
