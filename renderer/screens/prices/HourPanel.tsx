import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HourDetail, ShownQuote } from '../../../core/prices/published.ts';
import type { Series } from '../../../core/prices/series.ts';
import { showDate, showMoney, showNumber } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { IconButton } from '../../parts/Button.tsx';
import { useHotkey } from '../../parts/hotkeys.ts';
import { Loaded } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import type { Cursor } from './cells.ts';

const STATES: Record<HourDetail['state'], ReactNode> = {
  ok: null,
  incomplete: <Badge tone="warning">Mean of the intervals present</Badge>,
  conflict: <Badge tone="critical">Conflict: different prices, and neither is newer</Badge>,
  gap: <Badge tone="warning">Gap</Badge>,
  none: <Badge>The day has no such hour</Badge>,
};

const editionOf = ({ created, version, preliminary }: ShownQuote): string =>
  [created, version !== null && `version ${version}`, preliminary && 'preliminary'].filter(Boolean).join(', ');

const COLUMNS: TableColumn<ShownQuote>[] = [
  { title: 'Local time', cell: ({ interval }) => interval },
  {
    title: 'Price',
    numeric: true,
    cell: ({ price, standing }) => (standing ? showNumber(price, 2) : <s>{showNumber(price, 2)}</s>),
  },
  { title: 'Status', cell: ({ standing }) => (standing ? 'Latest' : 'Replaced') },
  { title: 'Created', cell: editionOf },
  { title: 'Source', cell: ({ source }) => source },
];

function Publications({ series, day, hour }: Cursor & { series: Series }): ReactNode {
  const query = useQuery('prices.hour', { series, day, hour }, { keep: true });
  return (
    <Loaded query={query}>
      {({ title, state, price, quotes }) => (
        <div className="grow scroll" tabIndex={0}>
          <p className="row wrap">
            <strong>{series.node}</strong> <span className="muted">{title}</span>
            <strong className="num">{showMoney(price)}</strong>
            {STATES[state]}
          </p>
          <Table
            label={`Publications for ${series.node}`}
            columns={COLUMNS}
            rows={quotes}
            empty="No imported file has a price for this hour."
          />
        </div>
      )}
    </Loaded>
  );
}

/** Everything that was published for the chosen hour, also what has since been replaced. */
export function HourPanel(props: Cursor & { series: Series; minus: Series | undefined; onClose(): void }): ReactNode {
  const { series, minus, day, hour, onClose } = props;
  useHotkey('Escape', onClose);
  return (
    <aside className="hour-panel" aria-label="Chosen hour">
      <header className="row">
        <h2 className="grow">
          {showDate(day)}, hour {hour}
        </h2>
        <IconButton icon={X} label="Close panel" keys="Escape" onClick={onClose} />
      </header>
      <div className="split">
        <Publications series={series} day={day} hour={hour} />
        {minus && <Publications series={minus} day={day} hour={hour} />}
      </div>
    </aside>
  );
}
