import { useState, type ReactNode } from 'react';
import { showClose, showMoney } from '../../../core/base/values/display.ts';
import { call } from '../call.ts';
import { ConfirmDialog } from '../Dialog.tsx';
import { Loaded, Notice } from '../states.tsx';
import { toast } from '../toast.ts';
import { usePreview } from '../use-preview.ts';
import { Warnings } from './Warnings.tsx';

export function CloseDialog({ period, onClose }: { period: string; onClose(): void }): ReactNode {
  const [thisMonth] = useState(() => new Date().toLocaleDateString('sv-SE').slice(0, 7));
  const preview = usePreview('ledger.previewClose', { period });
  async function close(reason: string): Promise<void> {
    const closed = await call('ledger.close', { period, reason, stamp: preview.data?.stamp });
    toast(closed.accrued === '0.00' ? `Closed through ${period} at ${showMoney(closed.total)}` : showClose(closed));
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
        {({ periodTotal, accrued, reversed, total, warnings }) => (
          <>
            {accrued !== '0.00' && (
              <p>
                <strong>{showMoney(accrued)}</strong> is accrued for {period}, and reverses in the next period. The
                figures below are what the ledger has posted besides.
              </p>
            )}
            <p>
              {period} stays at <strong>{showMoney(periodTotal)}</strong>. Every period before it closes too, which
              makes <strong>{showMoney(total)}</strong> in all. Whatever is imported or approved later posts in the
              first open period. A close cannot be undone.
            </p>
            {reversed !== '0.00' && (
              <p>
                Against those postings, <strong>{showMoney(reversed)}</strong> that was accrued the month before
                reverses in {period}.
              </p>
            )}
            <Warnings warnings={warnings} />
          </>
        )}
      </Loaded>
      {period >= thisMonth && <Notice tone="warning">{period} has not ended yet.</Notice>}
    </ConfirmDialog>
  );
}
