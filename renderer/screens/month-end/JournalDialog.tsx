import type { ReactNode } from 'react';
import { showMoney } from '../../../core/base/values/display.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { saveAs } from '../../parts/files.ts';
import { Warnings } from '../../parts/ledger/Warnings.tsx';
import { Loaded } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { usePreview } from '../../parts/use-preview.ts';

export const saveJournal = (month: string, number: number, write: (out: string) => Promise<unknown>): Promise<void> =>
  saveAs(`Save journal A${number}`, `accrual-${month}-A${number}.csv`, write);

const sideOf = (amount: string): string => (amount === '0.00' ? '' : showMoney(amount));

export function JournalDialog({ month, onClose }: { month: string; onClose(): void }): ReactNode {
  const preview = usePreview('monthEnd.accruals', { month });
  const { next, stamp } = preview.data ?? {};
  return (
    <ConfirmDialog
      title={`Accrue ${month}`}
      width={760}
      confirm={next ? `Write journal A${next.number}, ${showMoney(next.net)}` : 'Write the journal'}
      command="monthEnd.journal"
      preview={preview}
      disabled={!next?.rows.length}
      onConfirm={() => saveJournal(month, next?.number ?? 0, (out) => call('monthEnd.journal', { month, out, stamp }))}
      onClose={onClose}
    >
      <Loaded query={preview}>
        {({ next: { rows }, warnings, journals }) => (
          <>
            <Warnings warnings={warnings} />
            <p>
              {journals.length > 0 && 'This is what has changed since the last journal. '}
              The file also has the reversal of each entry, in the next period.
            </p>
            <Table
              label="Entries"
              rows={rows.filter(({ period }) => period === month)}
              empty="Nothing has changed."
              columns={[
                { title: 'Description', cell: ({ description }) => description },
                { title: 'Account', cell: ({ account, costCentre }) => `${account} ${costCentre}` },
                { title: 'Debit', numeric: true, cell: ({ debit }) => sideOf(debit) },
                { title: 'Credit', numeric: true, cell: ({ credit }) => sideOf(credit) },
              ]}
            />
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}
