import { PanelRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MatcherSummary } from '../../../core/engine/matching/summary.ts';
import type { ResultPage } from '../../../core/recon/results/page.ts';
import { showMoney, showName, showPercent } from '../../../core/base/values/display.ts';
import type { View } from '../../../core/present/views/view.ts';
import { Chip } from '../../parts/Badge.tsx';
import { IconButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { DrillOffer } from '../../parts/drill/DrillOffer.tsx';
import { saveAs } from '../../parts/files.ts';
import { DataGrid } from '../../parts/grid/DataGrid.tsx';
import { WHOLE_VIEW } from '../../parts/grid/types.ts';
import { updateParams } from '../../parts/navigation.ts';
import { CoverageNote } from '../../parts/results/Coverage.tsx';
import { LinePanel } from './LinePanel.tsx';
import { resultLook } from './looks.tsx';
import { viewWhere, type ResultsParams, type ShownRun } from '../../parts/places/results.ts';
import { SavedViews } from './SavedViews.tsx';
import { isExceptionStatus, statusTone } from '../../parts/results/statuses.tsx';

const exceptionCount = ({ counts }: MatcherSummary): number =>
  Object.entries(counts).reduce((sum, [status, count]) => sum + (isExceptionStatus(status) ? count : 0), 0);

function StatusChips(props: { matcher: MatcherSummary; view: View }): ReactNode {
  const { matcher, view } = props;
  const isOfChips = ({ column }: View['filters'][number]): boolean => column === 'status' || column === 'outcome';
  function chip(column: string, value: string): { selected: boolean; onClick(): void } {
    const selected = view.filters.some(
      (one) => one.column === column && one.test === 'is' && one.values.includes(value),
    );
    const filters = [
      ...view.filters.filter((one) => !isOfChips(one)),
      ...(selected ? [] : viewWhere(column, value).filters),
    ];
    return { selected, onClick: () => updateParams({ view: { ...view, filters } }) };
  }
  const counts = Object.entries(matcher.counts).sort(
    ([a], [b]) => Number(isExceptionStatus(b)) - Number(isExceptionStatus(a)),
  );
  return (
    <>
      <Chip label="All exceptions" count={exceptionCount(matcher)} {...chip('outcome', 'exception')} />
      {counts.map(([status, count]) => (
        <Chip
          key={status}
          label={showName(status)}
          tone={statusTone(status)}
          count={count}
          title={matcher.dollars?.[status] && `Net ${showMoney(matcher.dollars[status].net)}`}
          {...chip('status', status)}
        />
      ))}
    </>
  );
}

export function RunGrid(props: { run: ShownRun; matcher: MatcherSummary; params: ResultsParams }): ReactNode {
  const { matcher, params } = props;
  const { run, model, date } = props.run;
  const place = { run, matcher: matcher.name };
  const view = params.view ?? (exceptionCount(matcher) > 0 ? viewWhere('outcome', 'exception') : WHOLE_VIEW);
  const [current, setCurrent] = useState<{ run: number; line: number }>();
  const explain = (isExplaining: boolean): void => updateParams({ isExplaining });
  const absorbed = matcher.dollars?.reconciled;
  const footer = (
    <span className="muted truncate">
      Break rate {showPercent(matcher.breakRate)}
      {absorbed && ` · Tolerances absorbed ${showMoney(absorbed.gross)} (net ${showMoney(absorbed.net)})`}
    </span>
  );
  return (
    <>
      <div className="toolbar" role="group" aria-label="Statuses">
        <StatusChips matcher={matcher} view={view} />
        <span className="result-coverage">
          <CoverageNote
            coverage={props.run.coverage}
            onUnchecked={() => updateParams({ view: viewWhere('status', 'excluded') })}
          />
        </span>
      </div>
      <div className="split">
        <DataGrid<ResultPage>
          id={`results ${model} ${matcher.name}`}
          label="Results"
          source={place}
          fetchPage={(asked, start, count) => call('results.page', { ...place, view: asked, start, count })}
          view={view}
          onViewChange={(next) => updateParams({ view: next })}
          look={(column) => ({
            ...resultLook(column),
            className: (_, row) => row.differs.includes(column.id) && 'cell-differs',
          })}
          autoCursor
          onCursor={(row) => setCurrent(row && { run, line: row.index })}
          onOpen={() => explain(true)}
          onExport={(format, asked, columns) =>
            saveAs('Export these rows', `${model}-${matcher.name}-${date}.${format}`, (out) =>
              call('results.export', { ...place, view: asked, columns, out }, { label: 'Exporting' }),
            )
          }
          toolbar={<SavedViews model={model} matcher={matcher.name} view={view} />}
          actions={
            <>
              {!params.isExplaining && props.run.coverage && current?.run === run && (
                <DrillOffer of={place} row={current.line} />
              )}
              <IconButton
                icon={PanelRight}
                label="Explain the row"
                keys="Enter"
                aria-pressed={params.isExplaining ?? false}
                onClick={() => explain(!params.isExplaining)}
              />
            </>
          }
          footer={footer}
        />
        {params.isExplaining && (
          <LinePanel
            at={current?.run === run ? { ...place, line: current.line } : undefined}
            onClose={() => explain(false)}
          />
        )}
      </div>
    </>
  );
}
