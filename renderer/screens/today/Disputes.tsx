import { CalendarClock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { viewOf } from '../../parts/grid/types.ts';
import { Field, Input } from '../../parts/inputs.tsx';
import { Card, Facts } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { openBreaks } from '../../parts/places/breaks.ts';

export const SOON_DAYS = 7;

export function openDispute({ subject, model, reference }: DisputeStanding): void {
  if (subject === 'ledger') navigate('approvals', { list: 'rejected' });
  else
    openBreaks({
      model: model ?? undefined,
      view: viewOf({ dispute: reference }),
    });
}

function Due({ daysLeft, due }: DisputeStanding): ReactNode {
  if (daysLeft > SOON_DAYS) return due;
  const words =
    daysLeft === 0 ? 'Today' : daysLeft > 0 ? `In ${counted(daysLeft, 'day')}` : `${counted(-daysLeft, 'day')} late`;
  return (
    <Badge tone={daysLeft < 0 ? 'critical' : 'warning'} title={due}>
      {words}
    </Badge>
  );
}

const Claimed = ({ amount, sent }: DisputeStanding): ReactNode => (
  <>
    {sent !== amount && (
      <Badge tone="warning" title="The disputed dollars have changed. Make the package again.">
        Sent as {showMoney(sent)}
      </Badge>
    )}{' '}
    {showMoney(amount)}
  </>
);

function Deadlines({ onClose }: { onClose(): void }): ReactNode {
  const { usual, parties = [] } = useQuery('disputes.deadlines', {}).data ?? {};
  const [party, setParty] = useState('');
  const [days, setDays] = useState('');
  return (
    <ConfirmDialog
      title="Deadlines for a reply"
      confirm="Set"
      disabled={party.trim() === ''}
      onConfirm={() => call('disputes.setDeadline', { party, days: days === '' ? null : Number(days) })}
      onClose={onClose}
    >
      <Facts
        facts={[
          ...parties.map((one) => [one.party, counted(one.days, 'day')] as const),
          ['Anyone else', usual && counted(usual, 'day')],
        ]}
      />
      <div className="row">
        <Field label="Market or counterparty" className="grow">
          <Input value={party} onChange={setParty} />
        </Field>
        <Field label="Days">
          <Input type="number" min={1} placeholder={String(usual ?? '')} value={days} onChange={setDays} />
        </Field>
      </div>
      <p className="muted small">Counted from the day of the package, for later disputes.</p>
    </ConfirmDialog>
  );
}

export function Disputes({ disputes }: { disputes: DisputeStanding[] }): ReactNode {
  const [isSetting, setSetting] = useState(false);
  return (
    <Card
      title="Open disputes"
      actions={
        <Button compact icon={CalendarClock} onClick={() => setSetting(true)}>
          Deadlines
        </Button>
      }
      flush
    >
      <Table
        label="Open disputes"
        rows={disputes}
        empty="None. A package made from breaks or rejected revisions is followed here."
        onOpen={openDispute}
        columns={[
          { title: 'Reference', cell: ({ reference }) => reference },
          { title: 'With', cell: ({ party }) => party },
          { title: 'Claimed', numeric: true, cell: Claimed },
          { title: 'Still open', numeric: true, cell: ({ open, items }) => `${open} of ${items.length}` },
          { title: 'Due', numeric: true, cell: Due },
        ]}
      />
      {isSetting && <Deadlines onClose={() => setSetting(false)} />}
    </Card>
  );
}
