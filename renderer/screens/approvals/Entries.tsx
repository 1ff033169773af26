import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import { Table } from '../../parts/Table.tsx';

export type Preview = OutputOf<'review.preview'>;

/** The debits and credits that a decision posts, and what it does to the other lines of its chains. */
export function Entries({ preview }: { preview: Preview }): ReactNode {
  const { entries, payableAccount, others } = preview;
  const rows = entries.map(({ period, account, amount }) => {
    const [debit, credit] = amount.startsWith('-') ? [payableAccount, account] : [account, payableAccount];
    return { period, debit, credit, size: amount.replace('-', '') };
  });
  const follows = [
    [others.posted, 'posted with it'],
    [others.superseded, 'superseded'],
    [others.inDispute, 'held as in dispute'],
  ] as const;
  return (
    <>
      {rows.length === 0 ? (
        <p className="muted">Nothing posts.</p>
      ) : (
        <Table
          label="Entries"
          rows={rows}
          columns={[
            { title: 'GL period', cell: ({ period }) => period },
            { title: 'Debit', cell: ({ debit }) => debit },
            { title: 'Credit', cell: ({ credit }) => credit },
            { title: 'Amount', numeric: true, cell: ({ size }) => showMoney(size) },
          ]}
        />
      )}
      {follows.map(
        ([count, fate]) =>
          count > 0 && (
            <p key={fate} className="muted">
              {counted(count, 'other line')} will be {fate}.
            </p>
          ),
      )}
    </>
  );
}
