import { useState, type ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { useQuery } from '../../parts/use-query.ts';

/** Shown for an invalid line that still warns. */
export function DismissButton({ id }: { id: number }): ReactNode {
  const { data } = useQuery('ledger.line', { id });
  const [isAsking, setAsking] = useState(false);
  if (data?.resolution !== 'unresolved') return null;
  return (
    <div>
      <Button onClick={() => setAsking(true)}>Dismiss the line</Button>
      {isAsking && (
        <ConfirmDialog
          title={`Dismiss line ${id}`}
          confirm="Dismiss"
          reason="required"
          command="ledger.dismiss"
          onConfirm={(reason) => call('ledger.dismiss', { ids: [id], reason })}
          onClose={() => setAsking(false)}
        >
          <p className="words">{data.fault}. The line stays in the ledger, posts nothing, and stops warning.</p>
        </ConfirmDialog>
      )}
    </div>
  );
}
