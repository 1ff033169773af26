import { Check, CircleCheck, Flag, Package, Undo2, X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { showNumber } from '../../../core/base/values/display.ts';
import type { View } from '../../../core/present/views/view.ts';
import { Button, CommandButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { DataGrid, type DataGridHandle } from '../../parts/grid/DataGrid.tsx';
import { WHOLE_VIEW, type Selection } from '../../parts/grid/types.ts';
import { Segmented } from '../../parts/inputs.tsx';
import { PanelToggle, Screen } from '../../parts/layout.tsx';
import { navigate, updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { PackageDialog } from '../../parts/breaks/PackageDialog.tsx';
import { LinePanel } from '../../parts/ledger/LinePanel.tsx';
import { Warnings } from '../../parts/ledger/Warnings.tsx';
import { BatchBar } from './BatchBar.tsx';
import { DecideDialog, type Decision } from './DecideDialog.tsx';
import { Entries } from './Entries.tsx';
import { reviewLooks } from './looks.tsx';
import { PendingChanges } from '../../parts/ledger/PendingChanges.tsx';
import './approvals.css';

interface Params {
  list?: 'waiting' | 'rejected';
  view?: View;
  isPanelClosed?: boolean;
}

function IfApproved({ id }: { id: number }): ReactNode {
  const query = useQuery('review.preview', { verb: 'approve', lines: { ids: [id] }, asAnyone: true }, { keep: true });
  return (
    <section className="stack tight" aria-label="If approved alone">
      <h3 className="eyebrow">If approved alone</h3>
      {query.problem?.code !== 'review.line' && (
        <Loaded query={query}>
          {(data) => (
            <>
              <Warnings warnings={data.warnings} />
              <Entries preview={data} />
            </>
          )}
        </Loaded>
      )}
    </section>
  );
}

const NOTHING = {
  waiting: (
    <Empty
      icon={CircleCheck}
      title="Nothing is waiting"
      actions={<Button onClick={() => navigate('ledger', { tab: 'import' })}>Import statements</Button>}
    >
      A PJM revision that comes after its window, or contradicts another, waits here for a decision.
    </Empty>
  ),
  rejected: <Empty icon={CircleCheck} title="No revision stands rejected" />,
};

export function Approvals({ params }: { params: Params }): ReactNode {
  const { list = 'waiting', view = WHOLE_VIEW, isPanelClosed = false } = params;
  const { held = 0, conflicts = 0 } = useQuery('ledger.balance', {}).data ?? {};
  const cycles = useQuery('controls.show', {}).data?.cycles.map(({ cycle }) => cycle) ?? [];
  const grid = useRef<DataGridHandle>(null);
  const [current, setCurrent] = useState<number>();
  const [selection, setSelection] = useState<Selection>();
  const [decision, setDecision] = useState<Decision>();
  const [packing, setPacking] = useState<number[]>();
  const looks = reviewLooks(cycles);
  const onViewChange = (next: View): void => updateParams({ view: next });

  function chosen(): Decision['lines'] {
    if (selection?.kind === 'all') return { view: selection.view };
    return { ids: (selection?.rows ?? [grid.current?.current()]).map((row) => Number(row?.get('id') ?? current)) };
  }
  const ask = (verb: Decision['verb'], lines = chosen()): void => setDecision({ verb, lines });
  async function pack(): Promise<void> {
    const lines = chosen();
    setPacking('ids' in lines ? lines.ids : (await call('review.list', { list, ...lines })).map(({ id }) => id));
  }
  const disabled = current === undefined;
  const actions =
    list === 'waiting' ? (
      <>
        <CommandButton title="Reject" icon={X} keys="r" disabled={disabled} run={() => ask('reject')} />
        <CommandButton
          title="Approve under protest"
          icon={Flag}
          keys="u"
          disabled={disabled}
          run={() => setDecision({ verb: 'approve', lines: chosen(), dispute: true })}
        />
        <CommandButton title="Approve" icon={Check} keys="a" disabled={disabled} run={() => ask('approve')} primary />
      </>
    ) : (
      <>
        <CommandButton title="Reopen" icon={Undo2} keys="r" disabled={disabled} run={() => ask('reopen')} />
        <CommandButton title="Dispute package" icon={Package} keys="p" disabled={disabled} run={pack} primary />
      </>
    );
  const lists = (
    <Segmented
      label="List"
      value={list}
      options={[
        { value: 'waiting', label: `Waiting (${showNumber(held + conflicts)})` },
        { value: 'rejected', label: 'Rejected' },
      ]}
      onChange={(next) => updateParams({ list: next, view: undefined })}
    />
  );
  return (
    <Screen title="Approvals" detail={lists} actions={actions} fill>
      <PendingChanges className="toolbar pending-changes" />
      {list === 'waiting' && held > 0 && (
        <BatchBar view={view} cycles={cycles} onViewChange={onViewChange} onApprove={() => ask('approve', { view })} />
      )}
      <div className="split">
        <DataGrid
          ref={grid}
          id="approvals"
          label="Revisions"
          source={list}
          fetchPage={(asked, start, count) => call('review.page', { list, view: asked, start, count })}
          view={view}
          onViewChange={onViewChange}
          look={({ id }) => looks.get(id)}
          autoCursor
          keyColumn="id"
          onCursor={(row) => setCurrent(row && Number(row.get('id')))}
          onOpen={() => updateParams({ isPanelClosed: false })}
          onSelection={setSelection}
          onExport={(format, asked, columns) =>
            saveAs('Export these lines', `${list}-revisions.${format}`, (out) =>
              call('ledger.exportView', { list, view: asked, columns, out }, { label: 'Exporting' }),
            )
          }
          actions={<PanelToggle label="Show the line" isClosed={isPanelClosed} />}
          empty={NOTHING[list]}
        />
        {!isPanelClosed && current !== undefined && (
          <LinePanel id={current} onClose={() => updateParams({ isPanelClosed: true })}>
            {list === 'waiting' && <IfApproved id={current} />}
          </LinePanel>
        )}
      </div>
      {decision && <DecideDialog decision={decision} onClose={() => setDecision(undefined)} />}
      {packing && <PackageDialog about={{ lines: packing }} onClose={() => setPacking(undefined)} />}
    </Screen>
  );
}
