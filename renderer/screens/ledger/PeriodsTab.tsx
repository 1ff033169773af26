import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { showMoney, showNumber, showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Segmented } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { toast } from '../../parts/toast.ts';
import { usePreview } from '../../parts/use-preview.ts';
import { useQuery } from '../../parts/use-query.ts';
import { openLines } from '../../parts/places/ledger.ts';
import { Proof, type Attention } from './Proof.tsx';
import { Warnings } from '../../parts/ledger/Warnings.tsx';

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

function CloseDialog({ period, onClose }: { period: string; onClose(): void }): ReactNode {
  const [thisMonth] = useState(() => new Date().toLocaleDateString('sv-SE').slice(0, 7));
  const preview = usePreview('ledger.previewClose', { period });
  async function close(reason: string): Promise<void> {
    const { total } = await call('ledger.close', { period, reason, stamp: preview.data?.stamp });
    toast(`Closed through ${period} at ${showMoney(total)}`);
  }
  return (
    <ConfirmDialog
      title={`Close ${period}`}
      width={560}
      confirm={`Close through ${period}`}
      reason="required"
      danger
      command="ledger.close"
      preview={preview}
      refusal={preview.problem}
      onConfirm={close}
      onClose={onClose}
    >
      <Loaded query={preview}>
        {({ periodTotal, total, warnings }) => (
          <>
            <p>
              {period} stays at <strong>{showMoney(periodTotal)}</strong>. Every period before it closes too, which
              makes <strong>{showMoney(total)}</strong> in all. Whatever is imported or approved later posts in the
              first open period. A close cannot be undone.
            </p>
            <Warnings warnings={warnings} />
          </>
        )}
      </Loaded>
      {period >= thisMonth && <Notice tone="warning">{period} has not ended yet.</Notice>}
    </ConfirmDialog>
  );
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
