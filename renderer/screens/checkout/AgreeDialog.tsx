import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showDate, showMoney, showMonth, showPayment } from '../../../core/base/values/display.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Segmented } from '../../parts/inputs.tsx';
import { Facts } from '../../parts/layout.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { usePreview } from '../../parts/use-preview.ts';
import { dollars } from './looks.tsx';

export interface PartyProps {
  counterparty: string;
  month: string | undefined;
  onClose(): void;
}

const FIGURES = [
  { value: 'net', label: 'At our net' },
  { value: 'invoiced', label: 'At their invoice' },
] as const;

export function AgreeDialog({ counterparty, month, onClose }: PartyProps): ReactNode {
  const preview = usePreview('checkout.show', { counterparty, month });
  const { data } = preview;
  const [chosen, choose] = useState<'net' | 'invoiced'>();
  const at = chosen ?? (data?.ties ? 'invoiced' : 'net');
  async function agree(reason: string): Promise<void> {
    const agreed = await call('checkout.agree', {
      counterparty,
      month,
      at,
      reason: reason || undefined,
      stamp: data?.stamp,
    });
    toast(`Agreed. ${showPayment(agreed.amount, counterparty)}.`);
  }
  return (
    <ConfirmDialog
      title={`Agree with ${counterparty}`}
      confirm={`Agree ${showMoney(data?.[at])}`}
      reason={data?.ties ? 'optional' : 'required'}
      draft={`agree ${counterparty} ${month}`}
      command="checkout.agree"
      preview={preview}
      onConfirm={agree}
      onClose={onClose}
    >
      <Loaded query={preview}>
        {(party) => (
          <>
            <Facts
              facts={[
                ['Month', showMonth(party.month)],
                ['Our net', `${dollars(party.net)}, on ${counted(party.deals.length, 'deal')}`],
                ['Their invoice', party.hasInvoice ? dollars(party.invoiced) : 'None yet'],
                ['Payment', <strong key="payment">{party[at] && showPayment(party[at], counterparty)}</strong>],
                ['Due', showDate(party.due)],
              ]}
            />
            {party.difference !== null && party.difference !== '0.00' && (
              <Segmented
                label="The figure that is agreed"
                value={at}
                options={FIGURES}
                onChange={(figure) => choose(figure)}
              />
            )}
            {party.breaks.length > 0 && (
              <Notice tone="warning">
                {counted(party.breaks.length, 'break stays', 'breaks stay')} in the queue until a corrected file or a
                decision there ends {party.breaks.length === 1 ? 'it' : 'them'}.
              </Notice>
            )}
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}

export function ReopenDialog({ counterparty, month, onClose }: PartyProps): ReactNode {
  const preview = usePreview('checkout.show', { counterparty, month });
  const { agreement, stamp } = preview.data ?? {};
  return (
    <ConfirmDialog
      title={`Reopen the month with ${counterparty}`}
      confirm="Reopen"
      reason="required"
      command="checkout.reopen"
      preview={preview}
      refusal={preview.problem}
      onConfirm={(reason) => call('checkout.reopen', { counterparty, month, reason, stamp })}
      onClose={onClose}
    >
      {agreement && (
        <p>
          {agreement.by} agreed {showMoney(agreement.amount)}. That stays in the audit log.
        </p>
      )}
    </ConfirmDialog>
  );
}
