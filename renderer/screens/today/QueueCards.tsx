import type { ReactNode } from 'react';
import type { Overview } from '../../../core/desk/today/overview.ts';
import { showMoney, showNumber, type Tally } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { CauseBadge } from '../../parts/breaks/badges.tsx';
import { openBreaks } from '../../parts/places/breaks.ts';

const MOST_PARTIES = 8;

interface Props {
  model: string;
  overview: Overview;
}

const tallyColumns = ({ outstanding }: Overview): TableColumn<Tally>[] => [
  { title: 'Breaks', numeric: true, cell: ({ count }) => showNumber(count) },
  ...(outstanding.gross === '0.00'
    ? []
    : [
        {
          title: 'Gross',
          numeric: true,
          cell: ({ gross, count, unknown }: Tally) => (unknown < count ? showMoney(gross) : ''),
        },
      ]),
  ...(outstanding.unknown === 0
    ? []
    : [{ title: 'Of unknown amount', numeric: true, cell: ({ unknown }: Tally) => showNumber(unknown) }]),
];

export const Causes = ({ model, overview }: Props): ReactNode => (
  <Card title="Why they broke" flush>
    <Table<Overview['causes'][number]>
      label="Causes"
      rows={overview.causes}
      empty="No outstanding break has a known cause."
      onOpen={({ filters }) => openBreaks({ model, group: filters })}
      columns={[
        { title: 'Cause', cell: ({ values }) => <CauseBadge cause={values[0]} /> },
        { title: 'Evidence', cell: ({ values }) => <span className="words">{values[1]}</span> },
        ...tallyColumns(overview),
      ]}
    />
  </Card>
);

export const Alerts = ({ model, overview }: Props): ReactNode => (
  <Card
    title="Alerts by counterparty"
    actions={
      overview.partyCount > MOST_PARTIES && (
        <Button compact onClick={() => openBreaks({ model, by: 'counterparty' })}>
          All {showNumber(overview.partyCount)}
        </Button>
      )
    }
    flush
  >
    <Table<Overview['alerts'][number]>
      label="Alerts by counterparty"
      rows={overview.alerts.slice(0, MOST_PARTIES)}
      empty="No break is outstanding."
      onOpen={({ filters }) => openBreaks({ model, by: 'counterparty', group: filters })}
      columns={[
        { title: 'Counterparty', cell: ({ values }) => values[0] || 'Unnamed' },
        {
          title: 'Since the day before',
          cell: ({ news }) =>
            news > 0 ? <Badge tone="warning">{showNumber(news)} new or changed</Badge> : <Badge>Repeat</Badge>,
        },
        ...tallyColumns(overview),
      ]}
    />
  </Card>
);
