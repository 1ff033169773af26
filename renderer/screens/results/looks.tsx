import type { Heading } from '../../../core/recon/results/columns.ts';
import { showName } from '../../../core/base/values/display.ts';
import type { GridColumn } from '../../../core/present/views/view.ts';
import type { ColumnLook } from '../../parts/grid/types.ts';
import { ResultBadge } from '../../parts/results/statuses.tsx';

/** How a column of a run, or of a comparison, is shown. The core sends its heading with it. */
export function resultLook(column: GridColumn): ColumnLook {
  const { id, label, group, hidden, choices } = column as GridColumn & Heading;
  const look = { title: label, group, hidden, choices };
  if (!/^status\b/.test(id)) return look;
  return {
    ...look,
    width: 168,
    pinned: id === 'status' ? 'left' : undefined,
    text: showName,
    render: (status) => <ResultBadge status={status} />,
  };
}
