import { counted } from '../../base/problem.ts';
import { showDays, showMoney, showName, showTime } from '../../base/values/display.ts';
import { addUp } from '../accruals/figures.ts';
import { journalName } from '../accruals/journal.ts';
import type { MonthEndStanding } from './standing.ts';
import type { TrueUpLine } from './true-up.ts';

type PackKind = 'text' | 'count' | 'money';

export interface PackSection {
  title: string;
  note: string;
  columns: { title: string; kind: PackKind }[];
  /** A blank figure is not known. */
  rows: string[][];
  totals: string[] | undefined;
  /** Said in place of no rows. */
  empty: string;
}

type PackColumn<Row> = [title: string, cell: (row: Row) => string | number | null, kind?: PackKind];

/** A column with a figure that is not known has no total. */
function section<Row>(
  words: Pick<PackSection, 'title' | 'note' | 'empty'>,
  all: readonly Row[],
  parts: PackColumn<Row>[],
): PackSection {
  const columns = parts.map(([title, , kind = 'text']) => ({ title, kind }));
  const rows = all.map((row) => parts.map(([, cell]) => String(cell(row) ?? '')));
  const totals = columns.map(({ kind }, place) => {
    const cells = rows.map((row) => row[place]);
    return place === 0 ? 'Total' : kind === 'money' && !cells.includes('') ? addUp(cells) : '';
  });
  return { ...words, columns, rows, totals: rows.length > 1 && totals.slice(1).some(Boolean) ? totals : undefined };
}

const againstActual = (title: string, lines: readonly TrueUpLine[]): PackSection =>
  section(
    {
      title,
      note: 'The true-up is the bill or invoice, less what the month has posted and accrued.',
      empty: 'The month has no figures.',
    },
    lines,
    [
      ['Party', (one) => one.party],
      ['Item', (one) => one.item],
      ['Posted in the month', (one) => one.posted, 'money'],
      ['Accrued by journal', (one) => one.accrued, 'money'],
      ['Actual', (one) => one.actual, 'money'],
      ['True-up', (one) => one.trueUp, 'money'],
      ['Remark', (one) => (one.actual === null ? 'No whole bill or invoice yet' : '')],
    ],
  );

const accrualSections = ({ accruals, ...standing }: MonthEndStanding): PackSection[] => [
  section(
    {
      title: 'Accruals',
      note: 'The best figure at hand today. Charges are positive.',
      empty: 'The month has no figures.',
    },
    accruals.lines,
    [
      ['Party', (one) => one.party],
      ['Item', (one) => one.item],
      ['Basis', (one) => showName(one.basis)],
      ['From', (one) => one.source],
      ['GL account', (one) => one.account],
      ['Days', (one) => one.days, 'count'],
      ['Figure', (one) => one.amount, 'money'],
      ['Posted', (one) => one.posted, 'money'],
      ['Accrual', (one) => one.accrual, 'money'],
    ],
  ),
  section(
    { title: 'Gaps', note: 'No figure in this pack includes these.', empty: 'No day has a gap.' },
    accruals.gapList,
    [
      ['Party', (one) => one.party],
      ['Items', (one) => one.items.join(', ')],
      ['Days', (one) => showDays(one.days)],
      ['Why', (one) => one.why],
    ],
  ),
  againstActual('Accrual against actual', standing.againstActual),
  ...standing.earlierAgainstActual
    .slice(0, 1)
    .map(({ month }) => againstActual(`True-up of ${month}`, standing.earlierAgainstActual)),
  section(
    {
      title: 'Prior-period adjustments',
      note: "What this GL period takes for PJM's earlier months.",
      empty: 'Nothing for an earlier month is in this period.',
    },
    standing.priorPeriods,
    [
      ['Month', (one) => one.accrualPeriod],
      ['Item or cycle', (one) => one.item],
      ['Posted', (one) => one.posted, 'money'],
      ['Accrual reversed', (one) => one.reversed, 'money'],
      ['Effect on this period', (one) => one.effect, 'money'],
    ],
  ),
];

const proofSections = ({ bills, accounts }: MonthEndStanding): PackSection[] => [
  section(
    {
      title: 'Bill-to-journal proof',
      note: "The month's bills, and those that post in it.",
      empty: 'The ledger has no such bill.',
    },
    bills,
    [
      ['Bill of', (one) => one.billPeriod],
      ['Customer account', (one) => one.customer],
      ['Journals', (one) => one.journals],
      ['Billed', (one) => one.billed, 'money'],
      ['Not posted', (one) => one.unposted, 'money'],
      ['Posted, in no journal', (one) => one.unjournalled, 'money'],
      ['In journals', (one) => one.journalled, 'money'],
    ],
  ),
  section(
    {
      title: 'Proof by account',
      note: "This GL period's postings, against the ledger's journals as they were written.",
      empty: 'Nothing has posted in this period.',
    },
    accounts,
    [
      ['GL account', (one) => one.account],
      ['Posted from bills', (one) => one.fromBills, 'money'],
      ['Posted from statements', (one) => one.fromStatements, 'money'],
      ['In journals', (one) => one.journalled, 'money'],
      ['In no journal', (one) => one.unjournalled, 'money'],
      ['Difference', (one) => one.difference, 'money'],
    ],
  ),
];

const workSections = ({ queues, disputes, today }: MonthEndStanding): PackSection[] => [
  section(
    { title: 'Aged breaks', note: `Outstanding on ${today}, of any month.`, empty: 'No break is outstanding.' },
    queues.flatMap(({ model, ageing }) => ageing.filter(({ count }) => count > 0).map((band) => ({ model, ...band }))),
    [
      ['Model', (one) => one.model],
      ['Age at its last run', (one) => one.band],
      ['Breaks', (one) => one.count, 'count'],
      ['With unknown dollars', (one) => one.unknown, 'count'],
      ['Net, where known', (one) => one.net, 'money'],
      ['Gross, where known', (one) => one.gross, 'money'],
    ],
  ),
  section(
    { title: 'Open disputes', note: `On ${today}. No accrual is reduced for them.`, empty: 'No dispute is open.' },
    disputes,
    [
      ['Reference', (one) => one.reference],
      ['Party', (one) => one.party],
      ['Raised', (one) => one.raised],
      ['Reply due', (one) => one.due],
      ['Claimed', (one) => one.amount, 'money'],
      ['Recovered', (one) => one.recovered, 'money'],
      ['Written off', (one) => one.writtenOff, 'money'],
      ['Outstanding', (one) => one.outstanding, 'money'],
    ],
  ),
  section(
    {
      title: 'Unsigned days',
      note: "The month's business dates with a run and no sign-off.",
      empty: 'No day awaits a sign-off.',
    },
    queues.flatMap(({ model, unsigned }) => unsigned.map((day) => ({ model, ...day }))),
    [
      ['Model', (one) => one.model],
      ['Business date', (one) => one.date],
      ['Run', (one) => one.run, 'count'],
    ],
  ),
];

export const packSections = (standing: MonthEndStanding): PackSection[] =>
  [accrualSections, proofSections, workSections].flatMap((sections) => sections(standing));

export function packFacts({
  month,
  today,
  closed,
  accruals,
  head,
  ledger,
  ...standing
}: MonthEndStanding): [string, string][] {
  const journals = accruals.journals.map(({ number }) => journalName(number)).join(', ');
  const awaited = accruals.parties.filter(({ isBilled }) => !isBilled).map(({ party }) => party);
  return [
    ['Period', closed ? `${month}, closed by ${closed.by} on ${showTime(closed.at)}` : `${month}, open`],
    ['Prepared', today],
    ["The month's cost, at the best figures", showMoney(standing.figure)],
    ['Of that, not posted in the month', showMoney(accruals.total)],
    ['Accrued by journal', journals ? `${showMoney(accruals.journalled)}, in ${journals}` : 'No journal yet'],
    [closed ? 'Not accrued, and the month is closed' : 'Still to accrue', showMoney(accruals.next.net)],
    ['True-up, of those billed so far', showMoney(standing.trueUp) || 'None is billed yet'],
    ['Days with a gap', String(accruals.gaps)],
    ['No bill or invoice yet from', awaited.join(', ') || 'Nobody'],
    ['Posted in this GL period, for any month', showMoney(standing.posted)],
    [
      'Ledger',
      `${ledger.ties ? 'Ties' : 'Does NOT tie'}; ${counted(ledger.held, 'held line')}, ${counted(ledger.conflicts, 'conflict')}`,
    ],
    ["Audit log's last entry", String(head.entry)],
    ["Audit log's head", head.hash],
  ];
}
