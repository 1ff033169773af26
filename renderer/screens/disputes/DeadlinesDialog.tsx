import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import type { DeadlineKind } from '../../../core/desk/disputes/deadlines.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input, Segmented } from '../../parts/inputs.tsx';
import { Facts } from '../../parts/layout.tsx';
import { useQuery } from '../../parts/use-query.ts';

const COUNTED_FROM = {
  reply: 'Counted from the day of the package, for later disputes.',
  file: 'Counted from the day a break is first seen. Today warns two weeks before.',
};

export function DeadlinesDialog({ onClose }: { onClose(): void }): ReactNode {
  const [kind, setKind] = useState<DeadlineKind>('reply');
  const { usual, parties = [] } = useQuery('disputes.deadlines', { kind }).data ?? {};
  const [party, setParty] = useState('');
  const [days, setDays] = useState('');
  return (
    <ConfirmDialog
      title="Deadlines"
      confirm="Set"
      command="disputes.setDeadline"
      disabled={party.trim() === ''}
      onConfirm={() => call('disputes.setDeadline', { kind, party, days: days === '' ? null : Number(days) })}
      onClose={onClose}
    >
      <div className="row">
        <Segmented<DeadlineKind>
          label="Deadline"
          value={kind}
          options={[
            { value: 'reply', label: 'For them to reply' },
            { value: 'file', label: 'For us to file' },
          ]}
          onChange={setKind}
        />
      </div>
      <Facts
        facts={[
          ...parties.map((one) => [one.party, counted(one.days, 'day')] as const),
          ['Anyone else', usual && counted(usual, 'day')],
        ]}
      />
      <div className="row">
        <Field label="Market or counterparty" className="grow">
          <Input autoFocus value={party} onChange={setParty} />
        </Field>
        <Field label="Days">
          <Input type="number" min={1} placeholder={String(usual ?? '')} value={days} onChange={setDays} />
        </Field>
      </div>
      <p className="muted small">{COUNTED_FROM[kind]}</p>
    </ConfirmDialog>
  );
}
