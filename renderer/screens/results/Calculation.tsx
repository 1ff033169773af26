import { Download, Info, ListTree } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showName, showNumber } from '../../../core/base/values/display.ts';
import type { RunSummary } from '../../../core/recon/runs/run.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button, CommandButton, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { DrillOfRow } from '../../parts/drill/DrillOffer.tsx';
import { saveAs } from '../../parts/files.ts';
import { DataGrid } from '../../parts/grid/DataGrid.tsx';
import { Card, Screen } from '../../parts/layout.tsx';
import { openResults } from '../../parts/places/results.ts';
import { StaleCalculationNote } from '../../parts/results/StaleCalculation.tsx';
import { Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { ExportCalculation } from './ExportCalculation.tsx';
import { ResultChoice } from './ResultChoice.tsx';

type Summary = OutputOf<'calculations.list'>[number];

const WARNINGS_SHOWN = 3;

function About({
  summary: { calculation, warnings, files },
  onClose,
}: {
  summary: Summary;
  onClose(): void;
}): ReactNode {
  return (
    <Dialog title={`Calculation ${calculation}`} width={760} onClose={onClose}>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <Card flush>
        <Table
          label="Files"
          rows={files}
          columns={[
            { title: 'Source', cell: ({ source }) => source },
            { title: 'File', cell: ({ name }) => name },
            { title: 'Rows', numeric: true, cell: ({ rows }) => showNumber(rows) },
            { title: 'SHA-256', cell: ({ sha256 }) => <code title={sha256}>{sha256.slice(0, 12)}</code> },
          ]}
        />
      </Card>
    </Dialog>
  );
}

/** Charges that were worked out with no statement in hand. */
export function Calculation({ summary, runs }: { summary: Summary; runs: readonly RunSummary[] }): ReactNode {
  const { calculation, model, from, to, total, gaps, warnings } = summary;
  const stale = useQuery('drill.staleCalculations', {}).data?.find((one) => one.calculation === calculation);
  const [cursor, setCursor] = useState<number>();
  const [drilled, drill] = useState<number>();
  const [isAbout, setAbout] = useState(false);
  const [isExporting, setExporting] = useState(false);
  const name = `${model}-${from}-to-${to}`;
  const detail = (
    <>
      <ResultChoice runs={runs} shown={{ calculation }} onRun={({ run }) => openResults({ run })} />
      {total === null ? (
        <Badge tone="critical">No total: {counted(gaps, 'gap')}</Badge>
      ) : (
        <Badge tone="good">Total {showMoney(total)}</Badge>
      )}
    </>
  );
  const actions = (
    <>
      <Button icon={Info} onClick={() => setAbout(true)}>
        Files
      </Button>
      <CommandButton
        title="Show the calculation"
        icon={ListTree}
        keys="q"
        disabled={cursor === undefined}
        run={() => drill(cursor)}
      />
      <CommandButton title="Export" icon={Download} keys="e" run={() => setExporting(true)} />
    </>
  );
  return (
    <Screen title="Results" detail={detail} actions={actions} fill>
      <div className="stack tight result-notices">
        {stale && <StaleCalculationNote {...stale} />}
        {warnings.length > 0 && (
          <Notice tone="warning">
            {warnings.slice(0, WARNINGS_SHOWN).map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
            {warnings.length > WARNINGS_SHOWN && (
              <Link onClick={() => setAbout(true)}>All {warnings.length} warnings</Link>
            )}
          </Notice>
        )}
      </div>
      <div className="split">
        <DataGrid
          id={`calculation ${model}`}
          label="Calculated rows"
          source={calculation}
          fetchPage={(view, start, count) => call('drill.rows', { calculation, view, start, count })}
          look={({ title, type }) => ({
            title: showName(title),
            width: 150,
            grow: title === 'gap',
            ...(type === 'money' && {
              render: (value: string) => (value === '' ? <Badge tone="critical">Gap</Badge> : showMoney(value)),
            }),
          })}
          autoCursor
          onCursor={(row) => setCursor(row?.index)}
          onOpen={({ index }) => drill(index)}
          onExport={(format, view, columns) =>
            saveAs('Export these rows', `${name}.${format}`, (out) =>
              call('drill.exportRows', { calculation, view, columns, out }, { label: 'Exporting' }),
            )
          }
        />
      </div>
      {drilled !== undefined && <DrillOfRow of={{ calculation }} row={drilled} onClose={() => drill(undefined)} />}
      {isExporting && <ExportCalculation summary={summary} onClose={() => setExporting(false)} />}
      {isAbout && <About summary={summary} onClose={() => setAbout(false)} />}
    </Screen>
  );
}
