import { useState, type ReactNode } from 'react';
import { showName, showNumber } from '../../../core/base/values/display.ts';
import type { CheckoutParty } from '../../../core/desk/checkout/board.ts';
import type { NettedDeal } from '../../../core/recon/netting/nets.ts';
import { StatusBadge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { viewOf } from '../../parts/grid/types.ts';
import { SearchInput } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { openResults } from '../../parts/places/results.ts';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { dollars } from './looks.tsx';

const DEALS_AT_A_TIME = 200;

export function Deals({ party }: { party: CheckoutParty }): ReactNode {
  const { deals, terms, dealsFrom, net } = party;
  const [search, setSearch] = useState('');
  const [most, setMost] = useState(DEALS_AT_A_TIME);
  const found = deals.filter(({ deal, legs }) =>
    [deal, ...legs.flat()].join('\n').toLowerCase().includes(search.trim().toLowerCase()),
  );
  const columns: TableColumn<NettedDeal>[] = [
    { title: 'Deal', cell: ({ deal }) => <strong>{deal}</strong>, total: 'Net' },
    { title: 'Side', cell: ({ side }) => showName(side.toLowerCase()) },
    ...terms.map(({ title, place, places }) => ({
      title,
      numeric: places !== null,
      cell: ({ legs }: NettedDeal) =>
        legs.map((leg, index) => (
          <div key={index}>{(places === null ? leg[place] : showNumber(leg[place], places)) || '\u00a0'}</div>
        )),
    })),
    { title: 'Quantity', numeric: true, cell: ({ quantity, unit }) => quantity && `${showNumber(quantity)} ${unit}` },
    {
      title: 'Amount',
      numeric: true,
      cell: ({ amount, gap }) => <span title={gap}>{dollars(amount)}</span>,
      total: dollars(net),
    },
  ];
  if (deals.some(({ status }) => status !== ''))
    columns.splice(1, 0, { title: 'Status', cell: ({ status }) => <StatusBadge status={status} /> });
  const open = ({ deal }: NettedDeal): void =>
    openResults({ run: dealsFrom.id, view: { ...viewOf({}), search: deal } });
  return (
    <Card
      flush
      className="checkout-deals"
      title={`Deals, from ${dealsFrom.kind} ${dealsFrom.id}`}
      actions={<SearchInput value={search} onChange={setSearch} />}
    >
      <Table
        label="Deals"
        columns={found.length === deals.length ? columns : columns.map((column) => ({ ...column, total: undefined }))}
        rows={found.slice(0, most)}
        onOpen={dealsFrom.kind === 'run' ? open : undefined}
        empty={deals.length === 0 ? 'We have no deal with them for this month.' : 'No deal fits.'}
      />
      {found.length > most && (
        <p className="row padded muted">
          {showNumber(most)} of {showNumber(found.length)} deals are shown.
          <Button compact onClick={() => setMost(most + DEALS_AT_A_TIME)}>
            Show more
          </Button>
        </p>
      )}
    </Card>
  );
}
