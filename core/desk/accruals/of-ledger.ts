import { indexesWhere } from '../../base/tables/arrays.ts';
import { cellText, entryText } from '../../base/tables/column.ts';
import { itemOfNode } from '../../ledger/bill-items.ts';
import { chainBalance, postedRows, postingsOf, subtotals } from '../../ledger/balance.ts';
import { chainCountOf, type Book } from '../../ledger/book.ts';
import { dollars } from '../../ledger/lines.ts';
import { once, periodOfDay, periodOfText } from '../../ledger/periods.ts';
import { daysOfMonth, PJM, type AccrualFigure } from './figures.ts';

export const CYCLE_STATEMENTS = 'statements in the ledger';

export interface ItemPosting {
  /** A billing line item, or else a cycle. */
  item: string;
  accrualPeriod: string;
  account: string;
  amount: string;
}

/** Adds up the postings that pass a test. */
export function postingsWhere(book: Book, test: (row: number) => boolean): ItemPosting[] {
  const { bill, node, cycle, day } = book.lines;
  const [periodOf, cycleOf] = [once(periodOfDay), once((code: number) => entryText(cycle, code))];
  const itemOf = (row: number): string =>
    bill.codes[row] === 0 ? cycleOf(cycle.codes[row]) : itemOfNode(cellText(node, row)).item;
  return subtotals(postingsOf(book), postedRows(book).filter(test), (row) => periodOf(day[row]), itemOf).map(
    ({ period, account, part, cents }) => ({ item: part, accrualPeriod: period, account, amount: dollars(cents) }),
  );
}

/** What is posted for a month's days, in its GL period or before. */
export function postedFor(book: Book, month: string, beforeEntry = Infinity): ItemPosting[] {
  const [days, period] = [new Set(daysOfMonth(month)), periodOfText(month)];
  return postingsWhere(
    book,
    (row) =>
      book.period[row] <= period && days.has(book.lines.day[row]) && book.history[book.movedIn[row]].id < beforeEntry,
  );
}

/** The latest statements that the ledger has by node and cycle, as one figure for each cycle and day. */
export function figuresOfCycles(book: Book, days: readonly number[]): AccrualFigure[] {
  const { starts, lines } = book;
  const wanted = new Set(days);
  const totals = new Map<string, { item: string; day: number; cents: bigint }>();
  const isWanted = (chain: number) => lines.bill.codes[starts[chain]] === 0 && wanted.has(lines.day[starts[chain]]);
  for (const chain of indexesWhere(chainCountOf(book), isWanted)) {
    const [item, day] = [cellText(lines.cycle, starts[chain]), lines.day[starts[chain]]];
    const total = totals.get(`${day} ${item}`) ?? { item, day, cents: 0n };
    totals.set(`${day} ${item}`, { ...total, cents: total.cents + chainBalance(book, chain).latest });
  }
  return Array.from(totals.values(), ({ item, day, cents }) => ({
    party: PJM,
    item,
    days: [day],
    basis: 'statement',
    amount: dollars(cents),
    source: CYCLE_STATEMENTS,
    recency: '',
  }));
}
