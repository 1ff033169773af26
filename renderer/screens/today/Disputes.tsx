import { CalendarClock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DisputeStanding } from '../../../core/disputes/standing.ts';
import { counted } from '../../../core/problem.ts';
import { showMoney } from '../../../core/values/display.ts';
import { Badge } from '../../shared/Badge.tsx';
import { Button } from '../../shared/Button.tsx';
import { call } from '../../shared/call.ts';
import { ConfirmDialog } from '../../shared/Dialog.tsx';
import { viewOf } from '../../shared/grid/types.ts';
import { Field, Input } from '../../shared/inputs.tsx';
import { Card, Facts } from '../../shared/layout.tsx';
import { navigate } from '../../shared/navigation.ts';
import { Table } from '../../shared/Table.tsx';
import { useQuery } from '../../shared/use-query.ts';
import { openBreaks } from '../breaks/params.ts';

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
