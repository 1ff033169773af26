import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { showMoney, showNumber, showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { Segmented } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { openLines } from '../../parts/places/ledger.ts';
import { Proof, type Attention } from './Proof.tsx';
import { CloseDialog } from '../../parts/ledger/CloseDialog.tsx';

type Periods = OutputOf<'ledger.periods'>;
type Period = Periods['gl'][number];

const BASES = [
  { value: 'gl', label: 'GL period' },
  { value: 'accrual', label: 'Accrual period' },
] as const;

function figureColumns(periods: readonly Period[], posted: string): TableColumn<Period>[] {
  const accounts = new Set(periods.flatMap((period) => period.accounts.map(({ account }) => account)));
  return [
    { title: 'Period', cell: ({ period }) => period, total: 'Total' },
    { title: 'Lines', numeric: true, cell: ({ lines }) => showNumber(lines) },
    ...[...accounts].sort().map((title) => ({
      title,
      numeric: true,
      cell: (period: Period) => showMoney(period.accounts.find(({ account }) => account === title)?.total),
    })),
    {
      title: 'Posted',
      numeric: true,
      cell: ({ total }) => <strong>{showMoney(total)}</strong>,
      total: showMoney(posted),
    },
  ];
}

const Closes = ({ closes }: Pick<Periods, 'closes'>): ReactNode => (
  <Card title="Closes" flush>
    <Table
      label="Closes"
      rows={closes.toReversed()}
      columns={[
        { title: 'Through', cell: ({ period }) => period },
        { title: 'Posted to then', numeric: true, cell: ({ total }) => showMoney(total) },
        { title: 'By', cell: ({ by, at }) => `${by}, ${showTime(at)}` },
        { title: 'Reason', cell: ({ reason }) => <span className="words">{reason}</span> },
      ]}
    />
  </Card>
);

export function PeriodsTab({ attention }: { attention: Attention }): ReactNode {
  const query = useQuery('ledger.periods', {});
  const [basis, setBasis] = useState<'gl' | 'accrual'>('gl');
  const [closing, setClosing] = useState<string>();
  const closeColumn: TableColumn<Period> = {
    title: '',
    width: 110,
    cell: (period) =>
      period.period <= (attention.closedThrough ?? '') ? (
        <Badge icon={Lock}>Closed</Badge>
      ) : (
        <Button compact icon={Lock} aria-label={`Close ${period.period}`} onClick={() => setClosing(period.period)}>
          Close
        </Button>
      ),
  };
  return (
    <div className="stack padded">
      <Proof attention={attention} />
      <Loaded query={query}>
        {(periods) => (
          <>
            <Card
              title="Posted by period and account"
              actions={<Segmented<typeof basis> label="Basis" value={basis} options={BASES} onChange={setBasis} />}
              flush
            >
              <Table
                label="Periods"
                rows={periods[basis].toReversed()}
                empty="Nothing has posted yet."
                onOpen={({ period }) => openLines({ [`${basis}Period`]: period, status: 'posted' })}
                columns={[...figureColumns(periods[basis], attention.posted), ...(basis === 'gl' ? [closeColumn] : [])]}
              />
            </Card>
            {periods.closes.length > 0 && <Closes closes={periods.closes} />}
          </>
        )}
      </Loaded>
      {closing && <CloseDialog period={closing} onClose={() => setClosing(undefined)} />}
    </div>
  );
}
