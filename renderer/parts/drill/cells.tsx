import type { ReactNode } from 'react';
import { showMoney, showNumber } from '../../../core/base/values/display.ts';
import type { OwnFigures } from '../../../core/recon/drill/figures.ts';
import { Badge } from '../Badge.tsx';
import { Button } from '../Button.tsx';
import type { TableColumn } from '../Table.tsx';
import { DRILL_PAGE } from './types.ts';

export const OwnAmount = ({ amount, lack }: Pick<OwnFigures, 'amount' | 'lack'>): ReactNode =>
  amount === null ? (
    <Badge tone="critical" title={lack ?? undefined}>
      Gap
    </Badge>
  ) : (
    showMoney(amount)
  );

export const orDash = (value: string | null, show: (known: string) => string = showNumber): string =>
  value === null ? '–' : show(value);

export const OWN_COLUMNS: TableColumn<OwnFigures>[] = [
  { title: 'Quantity', numeric: true, cell: ({ quantity }) => orDash(quantity) },
  { title: 'Our amount', numeric: true, cell: (row) => <OwnAmount {...row} /> },
];

export const Named = ({ name, isCause }: { name: string; isCause: boolean }): ReactNode => (
  <span className="row">
    {name}
    {isCause && <Badge tone="warning">Cause</Badge>}
  </span>
);

/** Nothing, if all fits on one page. */
export function Pager({
  start,
  total,
  onStart,
}: {
  start: number;
  total: number;
  onStart(start: number): void;
}): ReactNode {
  if (total <= DRILL_PAGE) return null;
  const end = Math.min(start + DRILL_PAGE, total);
  return (
    <div className="row drill-pager">
      <span className="muted small grow">
        {showNumber(start + 1)} to {showNumber(end)} of {showNumber(total)}
      </span>
      <Button compact disabled={start === 0} onClick={() => onStart(start - DRILL_PAGE)}>
        Previous
      </Button>
      <Button compact disabled={end === total} onClick={() => onStart(end)}>
        Next
      </Button>
    </div>
  );
}
