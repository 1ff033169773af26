import type { Book } from '../../ledger/book.ts';
import { periodOfText } from '../../ledger/periods.ts';
import { addUp, gatheredBy, isNil, less, monthAfter, PJM } from '../accruals/figures.ts';
import { lastJournalOf, type AccrualJournal } from '../accruals/journal.ts';
import type { MonthAccruals } from '../accruals/month.ts';
import { postingsWhere } from '../accruals/of-ledger.ts';

export interface TrueUpLine {
  month: string;
  party: string;
  item: string;
  /** In the month's own GL period or before. */
  posted: string;
  accrued: string;
  /** Both are null until the party's bill has come, with no gap. */
  actual: string | null;
  trueUp: string | null;
}

/** What a month's books hold for each item, against its bill. */
export function againstActual(journals: readonly AccrualJournal[], now: MonthAccruals): TrueUpLine[] {
  const { month, parties, gapList } = now;
  const parts = [
    ...now.lines.map((line) => ({ ...line, accrued: '0' })),
    ...(lastJournalOf(journals, month)?.lines ?? []).map((line) => ({
      ...line,
      accrued: line.accrual,
      amount: '0',
      posted: '0',
    })),
  ];
  const places = new Map(parties.map(({ party }, place) => [party, place]));
  return gatheredBy(parts, ({ party, item }) => [party, item])
    .map((own) => {
      const [{ party, item }] = own;
      const [amount, posted, accrued] = (['amount', 'posted', 'accrued'] as const).map((name) =>
        addUp(own.map((one) => one[name])),
      );
      const isKnown =
        parties.some((one) => one.party === party && one.isBilled) && !gapList.some((gap) => gap.party === party);
      const [actual, trueUp] = isKnown ? [amount, less(amount, posted, accrued)] : [null, null];
      return { month, party, item, posted, accrued, actual, trueUp };
    })
    .sort((a, b) => (places.get(a.party) ?? 0) - (places.get(b.party) ?? 0));
}

export interface PriorPeriodLine {
  accrualPeriod: string;
  item: string;
  posted: string;
  reversed: string;
  effect: string;
}

/** What a GL period takes for PJM's earlier months, and the reversal that offsets it. */
export function priorPeriods(book: Book, journals: readonly AccrualJournal[], month: string): PriorPeriodLine[] {
  const [period, earlier] = [periodOfText(month), monthAfter(month, -1)];
  const postings = postingsWhere(book, (row) => book.period[row] === period).filter((one) => one.accrualPeriod < month);
  const reversals = (lastJournalOf(journals, earlier)?.lines ?? []).filter(
    (one) => one.party === PJM && !isNil(one.accrual),
  );
  const parts = [
    ...postings.map((one) => ({ ...one, reversed: '0' })),
    ...reversals.map(({ item, accrual }) => ({
      accrualPeriod: earlier,
      item,
      amount: '0',
      reversed: less('0', accrual),
    })),
  ];
  return gatheredBy(parts, ({ accrualPeriod, item }) => [accrualPeriod, item]).map((own) => {
    const [posted, reversed] = [addUp(own.map((one) => one.amount)), addUp(own.map((one) => one.reversed))];
    return {
      accrualPeriod: own[0].accrualPeriod,
      item: own[0].item,
      posted,
      reversed,
      effect: addUp([posted, reversed]),
    };
  });
}
