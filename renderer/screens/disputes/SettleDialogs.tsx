import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import type { DisputeSettlement } from '../../../core/desk/disputes/life.ts';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input } from '../../parts/inputs.tsx';
import { Facts } from '../../parts/layout.tsx';
import { Notice } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { usePreview } from '../../parts/use-preview.ts';

interface Props {
  dispute: DisputeStanding;
  onClose(): void;
}

function tell({ reference, isOpen, outstanding, accepted, warnings }: DisputeSettlement): void {
  const ended = `${reference} has ended${accepted > 0 ? `, and ${counted(accepted, 'break is', 'breaks are')} accepted` : ''}.`;
  toast(isOpen ? `${showMoney(outstanding)} of ${reference} is outstanding.` : [ended, ...warnings].join(' '));
}

export function RecoverDialog({ dispute: { reference }, onClose }: Props): ReactNode {
  const preview = usePreview('disputes.settling', { reference }, { keep: true });
  const { data } = preview;
  const [entry, setEntry] = useState<{ amount: string; credit?: string }>({ amount: '' });
  return (
    <ConfirmDialog
      title={`Recover on ${reference}`}
      confirm="Record the recovery"
      command="disputes.recover"
      reason="required"
      preview={preview}
      refusal={preview.problem}
      disabled={entry.amount.trim() === ''}
      onConfirm={(reason) => call('disputes.recover', { reference, ...entry, reason, stamp: data?.stamp }).then(tell)}
      onClose={onClose}
    >
      <Field
        label="Dollars that came back"
        hint={data && `In the claim's sign. ${showMoney(data.outstanding)} is outstanding.`}
      >
        <Input autoFocus inputMode="decimal" value={entry.amount} onChange={(amount) => setEntry({ amount })} />
      </Field>
      {data?.credits.map(({ id, amount, evidence }) => (
        <Notice
          key={id}
          tone={entry.credit === id ? 'good' : undefined}
          actions={
            <Button compact aria-pressed={entry.credit === id} onClick={() => setEntry({ amount, credit: id })}>
              Use {showMoney(amount)}
            </Button>
          }
        >
          {evidence}
        </Notice>
      ))}
    </ConfirmDialog>
  );
}

export function WriteOffDialog({ dispute: { reference, party, subject }, onClose }: Props): ReactNode {
  const preview = usePreview('disputes.settling', { reference }, { keep: true });
  const { data } = preview;
  return (
    <ConfirmDialog
      title={`Write off ${reference}`}
      confirm={`Write off ${showMoney(data?.outstanding)}`}
      danger
      command="disputes.writeOff"
      reason="required"
      preview={preview}
      refusal={preview.problem}
      onConfirm={(reason) => call('disputes.writeOff', { reference, reason, stamp: data?.stamp }).then(tell)}
      onClose={onClose}
    >
      <Facts
        facts={[
          ['With', party],
          ['Outstanding', showMoney(data?.outstanding)],
        ]}
      />
      <p>
        {subject === 'breaks'
          ? 'This ends the dispute, and accepts its breaks.'
          : 'This ends the dispute, and posts nothing.'}
      </p>
      {data?.whyApprover && <Notice>It {data.whyApprover}, so this is for an approver.</Notice>}
      {data && data.credits.length > 0 && (
        <Notice tone="warning">Some of it may have come back. {data.credits[0].evidence}</Notice>
      )}
    </ConfirmDialog>
  );
}
