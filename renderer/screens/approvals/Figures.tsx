import type { ReactNode } from 'react';
import { showMoney, showNumber } from '../../../core/base/values/display.ts';
import { Stat } from '../../parts/layout.tsx';
import { Table } from '../../parts/Table.tsx';
import { sequenceName } from '../../parts/ledger/states.tsx';
import type { Preview } from './Entries.tsx';

/** The count and the dollars of what a decision posts, or else of what it rejects. */
export function Totals({ preview }: { preview: Preview }): ReactNode {
  const { postings, rejected, disputed } = preview;
  if (postings === 0 && rejected.lines === 0) return null;
  const { lines, net, gross } = postings > 0 ? preview : rejected;
  return (
    <>
      <Stat label="Lines" value={showNumber(lines)} />
      <Stat label="Net" value={showMoney(net, { signed: true })} />
      <Stat label="Gross" value={showMoney(gross)} />
      {postings === 0 && <Stat label="Then in dispute" value={showMoney(disputed, { signed: true })} />}
    </>
  );
}

export const Largest = ({ preview }: { preview: Preview }): ReactNode => (
  <Table
    label="Largest lines"
    rows={preview.largest}
    columns={[
      { title: 'Largest lines', cell: ({ node, cycle, operatingDay }) => `${node} ${cycle} ${operatingDay}` },
      { title: 'Statement', cell: ({ seq }) => sequenceName(seq) },
      { title: 'Posts', numeric: true, cell: ({ delta }) => showMoney(delta, { signed: true }) },
    ]}
  />
);
