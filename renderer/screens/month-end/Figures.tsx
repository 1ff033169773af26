import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { showDays, showMoney, showMonth, showName, showTime } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { Card } from '../../parts/layout.tsx';
import { Warnings } from '../../parts/ledger/Warnings.tsx';
import { Table } from '../../parts/Table.tsx';
import { attempt } from '../../parts/toast.ts';
import { saveJournal } from './JournalDialog.tsx';
import type { ShownMonth } from './steps.ts';

function Journals({ month, journals }: Pick<ShownMonth['accruals'], 'month' | 'journals'>): ReactNode {
  const save = (number: number): unknown =>
    attempt(() => saveJournal(month, number, (out) => call('monthEnd.journalAgain', { month, number, out })));
  return (
    <Card title="Accrual journals" flush>
      <Table
        label="Accrual journals"
        rows={journals}
        empty="None yet."
        columns={[
          { title: 'Journal', cell: ({ number }) => `A${number}` },
          { title: 'By', cell: ({ by, at }) => `${by}, ${showTime(at)}` },
          { title: 'Accrued', numeric: true, cell: ({ net }) => showMoney(net) },
          {
            title: '',
            width: 130,
            cell: ({ number }) => (
              <Button
                compact
                icon={Download}
                aria-label={`Save again: journal A${number}`}
                onClick={() => save(number)}
              >
                Save again
              </Button>
            ),
          },
        ]}
      />
    </Card>
  );
}

export const AccrualsTab = ({ accruals, figure }: ShownMonth): ReactNode => (
  <>
    <Warnings warnings={accruals.warnings} />
    {accruals.gapList.length > 0 && (
      <Card title="Gaps" flush>
        <Table
          label="Gaps"
          rows={accruals.gapList}
          columns={[
            { title: 'Party', cell: ({ party }) => party },
            { title: 'Items', cell: ({ items }) => <span className="words">{items.join(', ')}</span> },
            { title: 'Days', cell: ({ days }) => <span className="words">{showDays(days)}</span> },
            { title: 'Why', cell: ({ why }) => <span className="words">{why}</span> },
          ]}
        />
      </Card>
    )}
    <Card flush>
      <Table
        label="Accruals"
        rows={accruals.lines}
        empty="The month has no figures."
        columns={[
          { title: 'Party', cell: ({ party }) => party, total: 'Total' },
          { title: 'Item', cell: ({ item }) => item },
          { title: 'Basis', cell: ({ basis }) => showName(basis) },
          { title: 'From', cell: ({ source }) => <span className="muted">{source}</span> },
          { title: 'Account', cell: ({ account }) => account },
          { title: 'Days', numeric: true, cell: ({ days }) => days },
          { title: 'Figure', numeric: true, cell: ({ amount }) => showMoney(amount), total: showMoney(figure) },
          { title: 'Posted', numeric: true, cell: ({ posted }) => showMoney(posted) },
          {
            title: 'Accrual',
            numeric: true,
            cell: ({ accrual }) => showMoney(accrual),
            total: showMoney(accruals.total),
          },
        ]}
      />
    </Card>
    <Journals month={accruals.month} journals={accruals.journals} />
  </>
);

export const ActualTab = ({ month, againstActual, trueUp, priorPeriods }: ShownMonth): ReactNode => (
  <>
    <Card title="Accrual against actual" flush>
      <Table
        label="Accrual against actual"
        rows={againstActual}
        empty="The month has no figures."
        columns={[
          { title: 'Party', cell: ({ party }) => party, total: 'Of those billed' },
          { title: 'Item', cell: ({ item }) => item },
          { title: 'Posted in the month', numeric: true, cell: ({ posted }) => showMoney(posted) },
          { title: 'Accrued', numeric: true, cell: ({ accrued }) => showMoney(accrued) },
          {
            title: 'Actual',
            numeric: true,
            cell: ({ actual }) => (actual === null ? <span className="muted">Awaited</span> : showMoney(actual)),
          },
          {
            title: 'True-up',
            numeric: true,
            cell: (line) => showMoney(line.trueUp, { signed: true }),
            total: showMoney(trueUp, { signed: true }),
          },
        ]}
      />
    </Card>
    <Card title={`What ${showMonth(month)} takes for earlier months`} flush>
      <Table
        label="Prior-period adjustments"
        rows={priorPeriods}
        empty="Nothing."
        columns={[
          { title: 'Month', cell: ({ accrualPeriod }) => accrualPeriod },
          { title: 'Item or cycle', cell: ({ item }) => item },
          { title: 'Posted', numeric: true, cell: ({ posted }) => showMoney(posted) },
          { title: 'Accrual reversed', numeric: true, cell: ({ reversed }) => showMoney(reversed) },
          { title: 'Effect', numeric: true, cell: ({ effect }) => showMoney(effect, { signed: true }) },
        ]}
      />
    </Card>
  </>
);
