import type { ReactNode } from 'react';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { counted } from '../../../core/base/problem.ts';
import { showGross, showMoney } from '../../../core/base/values/display.ts';
import { DisputeDue } from '../../parts/breaks/DisputeDue.tsx';
import { Button, Link } from '../../parts/Button.tsx';
import { WHOLE_VIEW } from '../../parts/grid/types.ts';
import { Card } from '../../parts/layout.tsx';
import { openBreaks } from '../../parts/places/breaks.ts';
import { openDispute } from '../../parts/places/disputes.ts';
import { Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';

const MOST_PARTIES = 4;

/** Warns of breaks whose time to file a dispute is nearly up, or up. */
export function Lapsing(): ReactNode {
  const all = useQuery('disputes.lapsing', {}).data ?? [];
  if (all.length === 0) return null;
  return (
    <Notice tone="warning">
      {all.slice(0, MOST_PARTIES).map(({ model, party, hasLapsed, fileBy, filters, ...tally }, place) => (
        <p key={place}>
          <Link onClick={() => openBreaks({ model, view: { ...WHOLE_VIEW, filters } })}>
            {counted(tally.count, 'break')} with {party}
          </Link>{' '}
          ({showGross(tally)}): {hasLapsed ? 'the time to file a dispute has run out.' : `file a dispute by ${fileBy}.`}
        </p>
      ))}
      {all.length > MOST_PARTIES && <p>And {counted(all.length - MOST_PARTIES, 'more group')} of breaks.</p>}
    </Notice>
  );
}

export function Disputes({ disputes }: { disputes: DisputeStanding[] }): ReactNode {
  return (
    <Card
      title="Open disputes"
      actions={
        <Button compact onClick={() => openDispute()}>
          Follow up
        </Button>
      }
      flush
    >
      <Table
        label="Open disputes"
        rows={disputes}
        empty="None. A package made from breaks or rejected revisions is followed here."
        onOpen={({ reference }) => openDispute(reference)}
        columns={[
          { title: 'Reference', cell: ({ reference }) => reference },
          { title: 'With', cell: ({ party }) => party },
          { title: 'Outstanding', numeric: true, cell: ({ outstanding }) => showMoney(outstanding) },
          { title: 'Due', numeric: true, cell: DisputeDue },
        ]}
      />
    </Card>
  );
}
