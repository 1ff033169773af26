import type { CSSProperties, ReactNode } from 'react';
import type { ColumnLook, Row } from '../../parts/grid/types.ts';
import { LineBadge, stateName } from '../../parts/ledger/states.tsx';

/** The amber part is the time past the window. */
function ageAgainstWindow(age: string, row: Row): ReactNode {
  const window = row.get('windowDays');
  const inside = `${Math.min(100, (100 * Number(window)) / Math.max(1, Number(age)))}%`;
  return (
    <>
      {age} <span className="muted">of {window}</span>
      <span className="age-gauge" style={{ '--inside': inside } as CSSProperties} />
    </>
  );
}

export const reviewLooks = (cycles: string[]): Map<string, ColumnLook> =>
  new Map<string, ColumnLook>([
    ['id', { hidden: true, text: String }],
    ['cycle', { width: 58, choices: cycles }],
    ['seq', { width: 48 }],
    [
      'reason',
      {
        width: 102,
        choices: ['out_of_window', 'no_initial', 'in_dispute', 'conflict'],
        text: stateName,
        render: (state) => <LineBadge state={state} />,
      },
    ],
    ['operatingDay', { title: 'Day', width: 100 }],
    ['delta', { width: 106, className: () => 'cell-strong' }],
    ['ageDays', { title: 'Age in days', width: 140, render: ageAgainstWindow }],
    ['windowDays', { hidden: true }],
  ]);
