import type { Heading } from '../../../core/recon/results/columns.ts';
import { showName } from '../../../core/base/values/display.ts';
import type { GridColumn } from '../../../core/present/views/view.ts';
import type { ColumnLook } from '../../parts/grid/types.ts';
import { CauseBadge, StateBadge } from '../../parts/breaks/badges.tsx';

const LOOKS = new Map<string, ColumnLook>([
  ['state', { width: 122, text: showName, render: (state) => <StateBadge state={state} /> }],
  ['status', { text: showName }],
  [
    'cause',
    { width: 112, text: showName, render: (cause, row) => <CauseBadge cause={cause} evidence={row.get('evidence')} /> },
  ],
  ['assignee', { width: 96 }],
  ['dispute', { width: 120 }],
  ['noteText', { title: 'Notes', width: 80, pinned: 'right' }],
  ['notes', { title: 'Number of notes' }],
  ['unexplained', { omit: true }],
]);

export function breakLook(column: GridColumn): ColumnLook {
  const { id, label, group, hidden, choices } = column as GridColumn & Heading;
  return { title: label, group, hidden, choices, ...LOOKS.get(id) };
}
