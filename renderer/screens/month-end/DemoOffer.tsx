import type { ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { navigate } from '../../parts/navigation.ts';
import { Notice } from '../../parts/states.tsx';
import { attempt } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';
import { loadMonthEndDemo } from '../../parts/workspace-actions.ts';
import { useWorkspace } from '../../parts/workspace.ts';
import type { ShownMonth } from './steps.ts';

const takeBill = (month: string): Promise<void> =>
  saveAs("Save PJM's bill", `pjm-bill-${month}.csv`, async (out) => {
    await call('demo.bill', { out });
    navigate('ledger', { tab: 'import' });
  });

/** In a demo, the way to a month that closes before its bill. */
export function DemoOffer({ month, closed, hasBillInLedger, accruals }: ShownMonth): ReactNode {
  const [{ data }, workspace] = [useQuery('demo.bill', {}), useWorkspace()];
  if (data?.isThere === false && /^demo(-\d+)?$/.test(workspace?.name ?? '')) {
    return (
      <Notice
        actions={
          <Button compact onClick={() => attempt(loadMonthEndDemo)}>
            Load the month-end demo
          </Button>
        }
      >
        This desk posts daily statements. Try one that closes before PJM's bill comes.
      </Notice>
    );
  }
  if (!data?.isThere || hasBillInLedger || !accruals.lines.some(({ basis }) => basis === 'calculated')) return null;
  return (
    <Notice
      actions={
        <Button compact onClick={() => attempt(() => takeBill(month))}>
          Save the bill
        </Button>
      }
    >
      {closed
        ? "PJM's bill has come. Save it, import it into the ledger, and come back for the true-up."
        : "In this demo, journal the accruals and close the month. Then take PJM's bill."}
    </Notice>
  );
}
