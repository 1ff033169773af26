import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showTally } from '../../../core/base/values/display.ts';
import { navigate, updateParams } from '../../parts/navigation.ts';
import { openBreaks } from '../../parts/places/breaks.ts';
import { openDispute } from '../../parts/places/disputes.ts';

export type ShownMonth = OutputOf<'monthEnd.checklist'>;

export interface ChecklistStep {
  title: string;
  state: 'done' | 'open' | 'awaited';
  detail: string;
  go(): void;
}

const stateOf = (isDone: boolean): ChecklistStep['state'] => (isDone ? 'done' : 'open');

function figureSteps({ month, accruals, hasBillInLedger }: ShownMonth): ChecklistStep[] {
  const { gaps, lines, parties } = accruals;
  const counterparties = parties.filter(({ isCounterparty }) => isCounterparty);
  const awaited = counterparties.filter(({ isBilled }) => !isBilled);
  const pjm = parties.find(({ party }) => party === 'PJM');
  const steps: (ChecklistStep | false)[] = [
    {
      title: 'A figure for every day',
      state: stateOf(gaps === 0 && lines.length > 0),
      detail:
        gaps > 0
          ? `${counted(gaps, 'day')} with a gap`
          : lines.length > 0
            ? 'No gaps'
            : 'Nothing is billed or calculated yet',
      go: () => (parties.length > 0 ? updateParams({ tab: 'accruals' }) : navigate('new-run', { model: 'pjm' })),
    },
    pjm !== undefined && {
      title: "PJM's bill",
      state: hasBillInLedger ? 'done' : 'awaited',
      detail: hasBillInLedger
        ? 'In the ledger'
        : pjm.isBilled
          ? 'Compared in a run, and not in the ledger'
          : 'Not here yet. The month can close on its accruals.',
      go: () => (hasBillInLedger ? updateParams({ tab: 'actual' }) : navigate('ledger', { tab: 'import' })),
    },
    counterparties.length > 0 && {
      title: "Counterparties' invoices",
      state: awaited.length > 0 ? 'awaited' : 'done',
      detail: awaited.length > 0 ? `${awaited.length} of ${counterparties.length} still to come` : 'All have come',
      go: () => navigate('checkout', { month }),
    },
  ];
  return steps.filter((step) => step !== false);
}

function queueSteps({ queues, disputes }: ShownMonth): ChecklistStep[] {
  const [broken, unsigned] = [
    queues.filter((one) => one.outstanding.count > 0),
    queues.filter((one) => one.unsigned.length > 0),
  ];
  const overdue = disputes.filter(({ daysLeft, hasReply }) => daysLeft < 0 && !hasReply).length;
  return [
    {
      title: 'Breaks',
      state: stateOf(broken.length === 0),
      detail:
        broken.map(({ model, outstanding }) => `${model}: ${showTally(outstanding)}`).join('; ') || 'None outstanding',
      go: () => openBreaks({ model: broken.at(0)?.model }),
    },
    {
      title: 'Days signed off',
      state: stateOf(unsigned.length === 0),
      detail:
        unsigned.map((one) => `${one.model}: ${counted(one.unsigned.length, 'day')} unsigned`).join('; ') ||
        'None awaits a sign-off',
      go: () => navigate('today', { model: unsigned.at(0)?.model, date: unsigned.at(0)?.unsigned[0].date }),
    },
    {
      title: 'Disputes',
      state: overdue > 0 ? 'open' : disputes.length > 0 ? 'awaited' : 'done',
      detail:
        disputes.length > 0
          ? `${disputes.length} open${overdue > 0 ? `, ${overdue} with a reply overdue` : ''}`
          : 'None open',
      go: () => openDispute(),
    },
  ];
}

function bookSteps({ ledger, accruals, head }: ShownMonth, journal: () => void): ChecklistStep[] {
  const { next, journals, journalled, isClosed } = accruals;
  const isDue = next.rows.length > 0 && !isClosed;
  const wasMissed = next.rows.length > 0 && isClosed && journals.length === 0;
  const accrued = wasMissed
    ? `The month was closed with no accrual, so ${showMoney(next.net)} falls in a later period`
    : `${showMoney(journalled)} is accrued`;
  const log = head.hash
    ? `The audit log's head is entry ${head.entry}, ${head.hash.slice(0, 12)}.`
    : 'The audit log is empty.';
  return [
    {
      title: 'Held lines and conflicts',
      state: stateOf(ledger.held + ledger.conflicts === 0),
      detail:
        ledger.held + ledger.conflicts > 0
          ? `${counted(ledger.held, 'held line')}, ${counted(ledger.conflicts, 'conflict')}`
          : 'None to decide',
      go: () => navigate('approvals'),
    },
    {
      title: 'Postings journalled',
      state: stateOf(ledger.unjournalled === 0),
      detail:
        ledger.unjournalled > 0 ? `${counted(ledger.unjournalled, 'posting')} in no journal` : 'None awaits a journal',
      go: () => navigate('ledger', { tab: 'journals' }),
    },
    {
      title: 'Accruals journalled',
      state: wasMissed ? 'awaited' : stateOf(!isDue),
      detail: isDue ? `${showMoney(next.net)} is in no journal` : accrued,
      go: isDue ? journal : () => updateParams({ tab: 'accruals' }),
    },
    {
      title: 'The ledger ties',
      state: stateOf(ledger.ties),
      detail: `${ledger.ties ? 'In every chain' : 'It does not'}. ${log}`,
      go: () => navigate('audit', { tab: 'verify' }),
    },
  ];
}

export const stepsOf = (month: ShownMonth, journal: () => void): ChecklistStep[] => [
  ...figureSteps(month),
  ...queueSteps(month),
  ...bookSteps(month, journal),
];
