import { Equal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import type { ChangeKind } from '../../../core/recon/results/changes.ts';
import type { ComparisonPage } from '../../../core/recon/results/compare.ts';
import { showMoney, showName } from '../../../core/base/values/display.ts';
import { Badge, Chip, type Tone } from '../../parts/Badge.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { DataGrid } from '../../parts/grid/DataGrid.tsx';
import { WHOLE_VIEW, type ColumnLook } from '../../parts/grid/types.ts';
import { updateParams } from '../../parts/navigation.ts';
import { Empty } from '../../parts/states.tsx';
import { LinePanel } from './LinePanel.tsx';
import { resultLook } from './looks.tsx';
import { viewWhere, type LineOfRun, type ResultsParams, type ShownRun } from '../../parts/places/results.ts';

const TONES: Record<ChangeKind, Tone> = {
  appeared: 'critical',
  cleared: 'good',
  changed: 'warning',
  withdrawn: 'neutral',
};

const CHANGE_LOOK: ColumnLook = {
  pinned: 'left',
  width: 118,
  text: showName,
  render: (change) => <Badge tone={TONES[change as ChangeKind]}>{showName(change)}</Badge>,
};

/** What became of one run's exceptions in another. */
export function Comparison(props: {
  run: ShownRun;
  against: number;
  matcher: string;
  params: ResultsParams;
}): ReactNode {
  const { against, matcher, params } = props;
  const { run, model } = props.run;
  const { view = WHOLE_VIEW } = params;
  const place = { run, against, matcher };
  const [page, setPage] = useState<ComparisonPage>();
  const [current, setCurrent] = useState<LineOfRun>();
  const chips = page?.tallies.map(({ change, count, dollars }) => {
    const selected = view.filters.some(({ column, values }) => column === 'change' && values.includes(change));
    return (
      <Chip
        key={change}
        label={showName(change)}
        title={dollars === null ? undefined : `Exceptions moved by ${showMoney(dollars, { signed: true })}`}
        tone={TONES[change]}
        count={count}
        selected={selected}
        onClick={() => updateParams({ view: selected ? WHOLE_VIEW : viewWhere('change', change) })}
      />
    );
  });
  return (
    <div className="split">
      <DataGrid<ComparisonPage>
        id={`comparison ${model} ${matcher}`}
        label="Changes"
        source={place}
        fetchPage={(asked, start, count) => call('results.compare', { ...place, view: asked, start, count })}
        view={view}
        onViewChange={(next) => updateParams({ view: next })}
        look={(column) => ({ ...resultLook(column), ...(column.id === 'change' && CHANGE_LOOK) })}
        autoCursor
        onPage={setPage}
        onCursor={(row) =>
          setCurrent(
            row && (row.after >= 0 ? { run, matcher, line: row.after } : { run: against, matcher, line: row.before }),
          )
        }
        onOpen={() => updateParams({ isExplaining: true })}
        onExport={(format, asked, columns) =>
          saveAs('Export these changes', `${model}-run-${against}-to-${run}.${format}`, (out) =>
            call('results.export', { ...place, view: asked, columns, out }, { label: 'Exporting' }),
          )
        }
        toolbar={chips}
        footer={page && <span className="muted">{counted(page.unchanged, 'exception')} unchanged</span>}
        empty={<Empty icon={Equal} title="No exception appeared, cleared or changed" />}
      />
      {params.isExplaining && <LinePanel at={current} onClose={() => updateParams({ isExplaining: false })} />}
    </div>
  );
}
