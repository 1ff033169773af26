import { FileSearch, TableProperties } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Button } from '../../parts/Button.tsx';
import { fileName } from '../../parts/files.ts';
import { Card, Tabs } from '../../parts/layout.tsx';
import { PdfCheck } from '../../parts/pdf/PdfCheck.tsx';
import { Loading, Notice, ProblemNote } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { ColumnTable } from './ColumnTable.tsx';
import { ConvertDialog } from './ConvertDialog.tsx';
import { correctionOf, type DraftFile, type ReadyFile } from './draft.ts';
import { ReadingOptions } from './ReadingOptions.tsx';
import { SampleTable } from './SampleTable.tsx';
import { forWindow, problemForWindow } from './wording.ts';

interface Props {
  file: ReadyFile;
  model: string | undefined;
  version: number | undefined;
  onChange(change: Partial<DraftFile>): void;
}

type View = 'columns' | 'read' | 'invalid' | 'written';

/** One file as it is written, and as the model will read it. */
export function FilePreview({ file, model, version, onChange }: Props): ReactNode {
  const { path, placement, source, lacking } = file;
  const [chosenView, setView] = useState<View>('columns');
  const [isConverting, setConverting] = useState(false);
  const [isChecking, setChecking] = useState(false);
  const options = { ...placement?.opensWith, ...file.options };
  const written = useQuery('files.preview', { file: path, options: { ...options, sheet: undefined } }, { keep: true });
  const isPlaced = model !== undefined && source !== undefined && !placement?.problem;
  const reading = useQuery('setup.read', isPlaced ? { model, version, file: correctionOf(file) } : undefined, {
    keep: true,
  });
  const { fields = [], read } = reading.data ?? {};
  const tables = written.data?.tables ?? [];
  const table = tables.find(({ member }) => member === (read?.member ?? placement?.member)) ?? tables.at(0);
  const typed = fields.map(({ name, type }) => ({ title: name, numeric: type === 'decimal' }));

  const views: { id: View; title: string; count?: number }[] = [];
  if (isPlaced) views.push({ id: 'columns', title: 'Columns' });
  if (read) views.push({ id: 'read', title: 'Rows as read', count: read.rowCount });
  if (read?.invalidCount) views.push({ id: 'invalid', title: 'Invalid rows', count: read.invalidCount });
  views.push({ id: 'written', title: 'File as written' });
  const view = views.find(({ id }) => id === chosenView)?.id ?? views[0].id;
  const problem =
    placement?.problem ??
    written.problem ??
    reading.problem ??
    (lacking.length > 0 ? undefined : reading.data?.problem);
  const isReady = table !== undefined && (!isPlaced || reading.data !== undefined);
  const canCheck = problem?.code === 'pdf.unproved' || (table?.format === 'pdf' && table.member === '');
  const actions = (
    <>
      {canCheck && (
        <Button
          compact
          icon={FileSearch}
          variant={problem || lacking.length > 0 ? 'primary' : undefined}
          onClick={() => setChecking(true)}
        >
          Check beside the page
        </Button>
      )}
      <Button compact icon={TableProperties} disabled={!table} onClick={() => setConverting(true)}>
        Convert to a plain table
      </Button>
    </>
  );
  return (
    <Card title={<span className="truncate">{fileName(path)}</span>} actions={actions} flush className="file-preview">
      <div className="stack file-options">
        <ReadingOptions file={file} tables={tables} table={table} read={read} onChange={onChange} />
        <ProblemNote problem={problem && problemForWindow(problem)} />
        {read?.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {forWindow(warning)}
          </Notice>
        ))}
        {read && read.invalidCount > read.rowCount / 2 && (
          <Notice tone="warning">
            {counted(read.invalidCount, 'row is', 'rows are')} invalid: check the source and the columns. Line{' '}
            {read.invalid[0].line}: {read.invalid[0].fault}.
          </Notice>
        )}
      </div>
      {!isReady && !problem && <Loading />}
      {isReady && (
        <Tabs<View> label="Preview" tabs={views} value={view} onChange={setView}>
          {view === 'columns' && (
            <ColumnTable
              file={file}
              fields={fields}
              read={read}
              table={table}
              onChange={(columns) => onChange({ columns })}
            />
          )}
          {view === 'read' && <SampleTable label="Rows as read" columns={typed} rows={read?.rows ?? []} />}
          {view === 'invalid' && <SampleTable label="Invalid rows" columns={typed} rows={read?.invalid ?? []} />}
          {view === 'written' && (
            <SampleTable
              label="File as written"
              titles={table.titles}
              columns={table.headers.map((title) => ({ title }))}
              rows={table.rows}
            />
          )}
        </Tabs>
      )}
      {isChecking && (
        <PdfCheck
          path={path}
          fields={fields.length > 0 ? fields.map(({ name }) => name) : (placement?.needed ?? [])}
          onSettled={() => onChange({ columns: undefined })}
          onClose={() => setChecking(false)}
        />
      )}
      {isConverting && (
        <ConvertDialog
          path={path}
          options={options}
          hasSheets={tables.filter(({ sheet }) => sheet).length > 1}
          onClose={() => setConverting(false)}
        />
      )}
    </Card>
  );
}
