import { useState, type ReactNode } from 'react';
import { showName } from '../../../core/base/values/display.ts';
import { StatusBadge } from '../../parts/Badge.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { DataGrid } from '../../parts/grid/DataGrid.tsx';
import { WHOLE_VIEW, type ColumnLook } from '../../parts/grid/types.ts';
import { PanelToggle } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { LinePanel } from '../../parts/ledger/LinePanel.tsx';
import type { LedgerParams } from '../../parts/places/ledger.ts';
import { stateName } from '../../parts/ledger/states.tsx';
import { DismissButton } from './DismissButton.tsx';

const STATUSES = ['posted', 'held', 'conflict', 'superseded', 'rejected', 'dismissed', 'invalid'];

const LOOKS = new Map<string, ColumnLook>([
  ['id', { hidden: true, text: String }],
  ['cycle', { width: 64 }],
  ['seq', { width: 56 }],
  ['status', { width: 124, choices: STATUSES, text: showName, render: (status) => <StatusBadge status={status} /> }],
  ['reason', { choices: ['out_of_window', 'no_initial', 'in_dispute'], text: stateName }],
  ['resolution', { choices: ['unresolved', 'replaced', 'dismissed'], text: showName }],
  ['alert', { choices: ['material'], text: showName }],
]);

export function LinesTab({ view = WHOLE_VIEW, isPanelClosed = false }: LedgerParams): ReactNode {
  const [current, setCurrent] = useState<number>();
  return (
    <div className="split">
      <DataGrid
        id="ledger"
        label="Ledger lines"
        fetchPage={(asked, start, count) => call('ledger.page', { view: asked, start, count })}
        view={view}
        onViewChange={(next) => updateParams({ view: next })}
        look={({ id }) => LOOKS.get(id)}
        autoCursor
        keyColumn="id"
        onCursor={(row) => setCurrent(row && Number(row.get('id')))}
        onOpen={() => updateParams({ isPanelClosed: false })}
        onExport={(format, asked, columns) =>
          saveAs('Export these lines', `ledger-lines.${format}`, (out) =>
            call('ledger.exportView', { list: 'lines', view: asked, columns, out }, { label: 'Exporting' }),
          )
        }
        actions={<PanelToggle label="Show the line" isClosed={isPanelClosed} />}
      />
      {!isPanelClosed && (
        <LinePanel id={current} onClose={() => updateParams({ isPanelClosed: true })}>
          {current !== undefined && <DismissButton id={current} />}
        </LinePanel>
      )}
    </div>
  );
}
