import { stamped } from '../../base/shown.ts';
import { itemTotalsOf } from '../../ledger/bill-totals.ts';
import { postedRows } from '../../ledger/balance.ts';
import type { Book } from '../../ledger/book.ts';
import { entriesOf } from '../../ledger/history.ts';
import { journalNumbers } from '../../ledger/journal.ts';
import { loadBook } from '../../ledger/load.ts';
import { proofOf } from '../../ledger/overview.ts';
import { periodOfText } from '../../ledger/periods.ts';
import { allWorklists } from '../../recon/queue/worklist.ts';
import { auditHead } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { addUp, monthAfter } from '../accruals/figures.ts';
import {
  absenceWarning,
  accrualJournals,
  gapWarning,
  isClosedIn,
  lastJournalOf,
  nextAccrualJournal,
} from '../accruals/journal.ts';
import { accrualsOf } from '../accruals/month.ts';
import { postingsWhere } from '../accruals/of-ledger.ts';
import { openDisputes } from '../disputes/standing.ts';
import { overviewOf } from '../today/overview.ts';
import { billProof, journalProof } from './proof.ts';
import { againstActual, priorPeriods } from './true-up.ts';

/** A month's accruals, the journals written for it, and the next one. The stamp is that journal's. */
export async function accrualStanding(db: Db, book: Book, month: string) {
  const [all, accruals] = [accrualJournals(db), await accrualsOf(db, book, month)];
  const journal = nextAccrualJournal(all, book.history, accruals);
  const shown = {
    ...accruals,
    warnings: [...gapWarning(accruals), ...accruals.warnings, ...absenceWarning(all, accruals)],
    isClosed: isClosedIn(book.history, month),
    journalled: lastJournalOf(all, month)?.total ?? '0.00',
    journals: all.filter((one) => one.month === month).map(({ number, net, by, at }) => ({ number, net, by, at })),
    next: { number: journal.number, net: journal.net, rows: journal.rows },
    stamp: stamped(journal).stamp,
  };
  return { shown, journal };
}

async function queuesOf(db: Db, month: string) {
  const queues = [];
  for (const { model } of await allWorklists(db)) {
    const { days, ageing, outstanding } = await overviewOf(db, model);
    const unsigned = days.filter(({ date, signOff }) => date.startsWith(month) && !signOff);
    queues.push({ model, ageing, outstanding, unsigned: unsigned.map(({ date, run }) => ({ date, run })) });
  }
  return queues;
}

/** All that the controller's pack and the checklist say of a month. */
export async function monthEndOf(db: Db, month: string, today: string) {
  const [head, book, journals] = [auditHead(db), await loadBook(db), accrualJournals(db)];
  const [period, earlier, numbers] = [periodOfText(month), monthAfter(month, -1), journalNumbers(book)];
  const [{ shown: accruals }, { billed }] = [await accrualStanding(db, book, month), await itemTotalsOf(db, book)];
  const own = againstActual(journals, accruals);
  const known = own.flatMap(({ trueUp }) => trueUp ?? []);
  const close = entriesOf(book.history, 'ledger.close').find(({ detail }) => detail.period >= month);
  const { held, conflicts, invalid, pending, ties } = proofOf(book);
  return {
    month,
    today,
    closed: close ? { by: close.actor, at: close.at, reason: close.reason } : null,
    accruals,
    figure: addUp(accruals.lines.map(({ amount }) => amount)),
    posted: addUp(postingsWhere(book, (row) => book.period[row] === period).map(({ amount }) => amount)),
    hasBillInLedger: billed.some(({ billPeriod }) => billPeriod === month),
    againstActual: own,
    /** Of the parties whose bills have come. */
    trueUp: known.length > 0 ? addUp(known) : null,
    earlierAgainstActual: lastJournalOf(journals, earlier)
      ? againstActual(journals, await accrualsOf(db, book, earlier))
      : [],
    priorPeriods: priorPeriods(book, journals, month),
    bills: billProof(book, billed, month),
    accounts: journalProof(book, month),
    ledger: {
      held,
      conflicts,
      invalid,
      pending,
      ties,
      unjournalled: postedRows(book).filter((row) => numbers[row] === 0 && book.period[row] <= period).length,
    },
    queues: await queuesOf(db, month),
    disputes: await openDisputes(db, today),
    head: { entry: head.id, hash: head.hash },
  };
}

export type MonthEndStanding = Awaited<ReturnType<typeof monthEndOf>>;
