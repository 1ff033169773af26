import { counted, refuse } from '../../base/problem.ts';
import { controlsOf } from '../../ledger/controls.ts';
import { closedThrough, type History, type JournalRow } from '../../ledger/history.ts';
import { loggedEntries } from '../../store/check.ts';
import type { Db } from '../../store/workspace.ts';
import { addUp, gatheredBy, isNil, less, monthAfter } from './figures.ts';
import type { AccrualLine, MonthAccruals } from './month.ts';

export const ACCRUAL_JOURNAL = 'accrual.journal';

export type AccrualRow = JournalRow & { description: string };

/** An accrual journal is its entry in the audit log, and is stored nowhere else. */
export interface AccrualJournal {
  number: number;
  month: string;
  /** What this journal adds, and what the month's journals then come to. */
  net: string;
  total: string;
  gaps: number;
  payableAccount: string;
  /** The whole month, as it stood. */
  lines: AccrualLine[];
  rows: AccrualRow[];
}

type Accrued = Pick<AccrualJournal, 'payableAccount' | 'lines'>;

/** The letter keeps its number apart from those of the ledger's journals. */
export const journalName = (number: number): string => `A${number}`;

export const accrualJournals = (db: Db): (AccrualJournal & { entry: number; by: string; at: string })[] =>
  loggedEntries<AccrualJournal>(db, ACCRUAL_JOURNAL).map(({ id, actor, at, detail }) => ({
    ...detail,
    entry: id,
    by: actor,
    at,
  }));

/** Its lines are what the month's journals have accrued between them. */
export const lastJournalOf = (journals: readonly AccrualJournal[], month: string): AccrualJournal | undefined =>
  journals.findLast((one) => one.month === month);

/** The entries that take a month's accrual from `before` to `now`, and their reversal. A charge is a debit. */
export function entriesBetween(before: Accrued | undefined, now: Accrued, month: string, number: number): AccrualRow[] {
  const parts = [now, before].flatMap((side) =>
    (side?.lines ?? []).map((line) => ({
      ...line,
      payable: line.payable ?? side?.payableAccount ?? '',
      change: side === now ? line.accrual : less('0', line.accrual),
    })),
  );
  const changes = gatheredBy(parts, ({ party, item, account, costCentre, payable }) => [
    party,
    item,
    account,
    costCentre,
    payable,
  ])
    .map((own) => ({ ...own[0], change: addUp(own.map(({ change }) => change)) }))
    .filter(({ change }) => !isNil(change));
  const groups = gatheredBy(changes, ({ party, account, costCentre, payable }) => [
    party,
    account,
    costCentre,
    payable,
  ]);
  return [month, monthAfter(month)].flatMap((period) =>
    groups.flatMap((own) => {
      const [{ party, account, costCentre, payable }] = own;
      const net = addUp(own.map(({ change }) => change));
      const sides = period === month ? [net, less('0', net)] : [less('0', net), net];
      const [debit, credit] = sides.map((side) => (side.startsWith('-') ? '0.00' : side));
      const description = `${period === month ? 'Accrual' : 'Reversal of accrual'} ${month}, ${party}, journal ${journalName(number)}`;
      const shared = { period, costCentre, lines: own.length, description };
      return [
        { ...shared, account, debit, credit },
        { ...shared, account: payable, debit: credit, credit: debit },
      ];
    }),
  );
}

/** It carries what has changed since the month's last journal, and has no rows if nothing has. */
export function nextAccrualJournal(
  journals: readonly AccrualJournal[],
  history: History,
  { month, total, gaps, lines }: MonthAccruals,
): AccrualJournal {
  const [number, before] = [journals.length + 1, lastJournalOf(journals, month)];
  const now = { payableAccount: controlsOf(history).payableAccount, lines };
  const rows = entriesBetween(before, now, month, number);
  return { number, month, net: less(total, before?.total ?? '0'), total, gaps, ...now, rows };
}

export const isClosedIn = (history: History, month: string): boolean => month <= (closedThrough(history) ?? '');

export function requireOpen(history: History, month: string): void {
  if (!isClosedIn(history, month)) return;
  refuse({
    code: 'accruals.closed',
    cause: `${month} is closed, so nothing more can be accrued in it.`,
    remedy: 'What its bills add posts in the first open period.',
  });
}

export function journalNumbered(journals: readonly AccrualJournal[], number: number, month: string): AccrualJournal {
  const own = journals.filter((one) => one.month === month);
  return (
    own.find((one) => one.number === number) ??
    refuse({
      code: 'accruals.journal',
      cause: `${month} has no accrual journal ${journalName(number)}.`,
      remedy: `It has ${own.map((one) => journalName(one.number)).join(', ') || 'none yet'}.`,
    })
  );
}

export const gapWarning = ({ gaps, month }: Pick<MonthAccruals, 'gaps' | 'month'>): string[] =>
  gaps > 0
    ? [`${counted(gaps, 'day')} of ${month} ${gaps > 1 ? 'have' : 'has'} a gap, for which nothing is accrued.`]
    : [];

/** A party that no file mentions has no line and no gap, so only the month before can tell that it is missing. */
export function absenceWarning(journals: readonly AccrualJournal[], { month, parties }: MonthAccruals): string[] {
  const earlier = monthAfter(month, -1);
  const absent = new Set(lastJournalOf(journals, earlier)?.lines.map(({ party }) => party));
  for (const { party } of parties) absent.delete(party);
  return absent.size > 0
    ? [`${month} has no figure for ${[...absent].join(', ')}, though ${earlier} had an accrual.`]
    : [];
}
