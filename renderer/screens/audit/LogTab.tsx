import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { showName, showTime } from '../../../core/base/values/display.ts';
import type { View } from '../../../core/present/views/view.ts';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { DataGrid } from '../../parts/grid/DataGrid.tsx';
import { filterBox, WHOLE_VIEW, type ColumnLook } from '../../parts/grid/types.ts';
import { Input } from '../../parts/inputs.tsx';
import { Facts, SidePanel } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';

function EntryPanel({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  return (
    <SidePanel title={`Entry ${id}`} onClose={onClose}>
      <Loaded query={useQuery('audit.entry', { id }, { keep: true })}>
        {({ summary, actor, verified, at, action, reason, detail, hash }) => (
          <>
            <p className="words">{summary}</p>
            <Facts
              facts={[
                ['Who', `${actor}, ${verified ? 'signed in' : 'unverified'}`],
                ['When', `${showTime(at)} (${at})`],
                ['Action', action],
                ['Why', reason && <span className="words">{reason}</span>],
                ['Hash', <code key="hash">{hash}</code>],
              ]}
            />
            <h3 className="eyebrow">As it was hashed</h3>
            <p className="mono small words">{detail}</p>
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}

const show = (view: View): void => updateParams({ view });

export function LogTab({ view = WHOLE_VIEW }: { view: View | undefined }): ReactNode {
  const [choices, setChoices] = useState<OutputOf<'audit.page'>['choices']>();
  const [current, setCurrent] = useState<number>();
  const [isOpen, setOpen] = useState(false);
  const looks: Record<string, ColumnLook> = {
    entry: { width: 70, text: String },
    who: { choices: choices?.who },
    identity: { choices: ['verified', 'unverified'], text: showName },
    action: { choices: choices?.action },
    what: { width: 360, grow: true },
    why: { width: 220 },
    at: { hidden: true },
    hash: { hidden: true },
    day: { hidden: true },
    about: { hidden: true },
  };
  return (
    <div className="split">
      <DataGrid<OutputOf<'audit.page'>>
        id="audit"
        label="Audit log"
        fetchPage={(asked, start, count) => call('audit.page', { view: asked, start, count })}
        view={view}
        onViewChange={show}
        look={({ id }) => looks[id]}
        onPage={(page) => setChoices((known) => page.choices ?? known)}
        toolbar={
          <>
            <span className="muted">From</span>
            <Input type="date" aria-label="From" {...filterBox(view, show, 'day', 'atLeast')} />
            <span className="muted">to</span>
            <Input type="date" aria-label="To" {...filterBox(view, show, 'day', 'atMost')} />
          </>
        }
        autoCursor
        keyColumn="entry"
        onCursor={(row) => setCurrent(row && Number(row.get('entry')))}
        onOpen={() => setOpen(true)}
        onExport={(format, asked, columns) =>
          saveAs('Export the log', `audit-log.${format}`, (out) => call('audit.export', { view: asked, columns, out }))
        }
        footer="Enter opens an entry"
        empty={
          <Empty icon={ShieldCheck} title="Nothing has happened yet">
            Every run, import, note and decision is written here, and can never be changed.
          </Empty>
        }
      />
      {isOpen && current !== undefined && <EntryPanel id={current} onClose={() => setOpen(false)} />}
    </div>
  );
}
