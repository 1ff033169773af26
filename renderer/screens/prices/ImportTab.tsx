import { useState, type ReactNode } from 'react';
import type { InputOf, OutputOf } from '../../../core/app/map.ts';
import type { ImportRecord } from '../../../core/prices/store.ts';
import { counted } from '../../../core/base/problem.ts';
import { showName, showNumber, showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { useDraft } from '../../parts/drafts.ts';
import { DropZone } from '../../parts/DropZone.tsx';
import { useJob } from '../../parts/jobs.ts';
import { Card } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { JobProgress, Loaded, Notice, ProblemNote } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';
import { Findings, FINDINGS_SHOWN } from './Findings.tsx';
import type { PricesParams } from '../../parts/places/prices.ts';
import { useReadingForm } from './ReadingForm.tsx';

type Input = InputOf<'prices.import'>;
type Outcome = OutputOf<'prices.import'>;

const IMPORTS_SHOWN = 200;

const COLUMNS: TableColumn<ImportRecord>[] = [
  { title: 'No.', numeric: true, cell: (record) => record.import },
  { title: 'File', cell: ({ name }) => name },
  { title: 'Prices', cell: ({ series }) => showName(series.join(', ')) },
  { title: 'Days', cell: ({ from, to }) => (from === to ? from : `${from} to ${to}`) },
  { title: 'Nodes', numeric: true, cell: ({ nodes }) => showNumber(nodes) },
  { title: 'Rows', numeric: true, cell: ({ rows }) => showNumber(rows) },
  { title: 'Invalid', numeric: true, cell: ({ invalid }) => showNumber(invalid) },
  { title: 'Imported', cell: ({ at, actor }) => `${showTime(at)}, ${actor}` },
];

function open({ first, to }: ImportRecord): void {
  if (first) navigate('prices', { node: first.node, series: first, around: to } satisfies PricesParams);
}

function Imports(): ReactNode {
  const query = useQuery('prices.imports', {});
  const [doomed, setDoomed] = useState<ImportRecord>();
  const [shown, setShown] = useState(IMPORTS_SHOWN);
  const status = (record: ImportRecord): ReactNode =>
    record.withdrawn === null ? (
      <Button compact variant="ghost" aria-label={`Withdraw ${record.name}`} onClick={() => setDoomed(record)}>
        Withdraw
      </Button>
    ) : (
      <Badge title={record.withdrawn}>Withdrawn</Badge>
    );
  const older = (query.data?.length ?? 0) > shown && <Button onClick={() => setShown(Infinity)}>Show older</Button>;
  return (
    <Card title="Imported files" actions={older} flush>
      <Loaded query={query}>
        {(imports) => (
          <Table
            label="Imported files"
            columns={[...COLUMNS, { title: '', cell: status }]}
            rows={imports.slice(0, shown)}
            onOpen={open}
            empty="None yet. Drop a download above."
          />
        )}
      </Loaded>
      {doomed && (
        <ConfirmDialog
          title={`Withdraw ${doomed.name}?`}
          confirm="Withdraw"
          danger
          reason="required"
          onConfirm={(reason) => call('prices.withdraw', { import: doomed.import, reason })}
          onClose={() => setDoomed(undefined)}
        >
          Its prices stop counting, and any that it replaced stand again. The file stays in the workspace, and can be
          imported anew.
        </ConfirmDialog>
      )}
    </Card>
  );
}

const Result = ({ outcome }: { outcome: Outcome }): ReactNode => (
  <>
    {outcome.unchanged.length > 0 && (
      <Notice>
        Imported before, so nothing has changed: {outcome.unchanged.join(', ')}. To read a file another way, withdraw it
        first.
      </Notice>
    )}
    {outcome.imported.length > 0 && (
      <Findings
        {...outcome}
        title={`Imported ${counted(outcome.rowsIn, 'row')} from ${counted(outcome.imported.length, 'file')}`}
        counts={[
          ['conflict', outcome.conflicts],
          ['invalid', outcome.invalid],
          ['replaced', outcome.replaced],
          ['incomplete', outcome.incomplete],
          ['gap', outcome.gaps],
        ]}
      />
    )}
  </>
);

function Layouts(): ReactNode {
  const { data: layouts = [] } = useQuery('prices.layouts', {});
  return (
    <details className="price-reading">
      <summary>The reports that Tieout reads</summary>
      <Table
        label="Reports"
        rows={layouts}
        columns={[
          { title: 'ISO', width: 90, cell: ({ iso }) => iso },
          { title: 'Report', cell: ({ title }) => title },
          { title: 'Checked against', cell: ({ checkedAgainst }) => showName(checkedAgainst) },
        ]}
      />
    </details>
  );
}

export function ImportTab(): ReactNode {
  const { form, reading, shared } = useReadingForm('import', ['market', 'names', 'component']);
  const [outcome, setOutcome, discard] = useDraft<Outcome | undefined>('prices:import:outcome', undefined);
  const job = useJob('prices.import');
  const [doubted, setDoubted] = useState<{ input: Input; warnings: string[] }>();
  const store = async (input: Input): Promise<void> =>
    setOutcome(await call('prices.import', input, { label: 'Importing prices' }));
  const action = useAction(async (files: string[]) => {
    const { market, component, names } = reading;
    discard();
    const input = { files, market, component, nodeIds: names === 'ids', shown: FINDINGS_SHOWN, ...shared };
    const { warnings } = await call('prices.previewImport', input, { label: 'Reading prices' });
    if (warnings.length > 0) setDoubted({ input, warnings });
    else await store(input);
  });
  return (
    <div className="stack padded scroll price-page">
      <DropZone
        title="Import price files"
        hint="Drop or choose downloads from PJM, MISO, NYISO, ISO-NE, ERCOT, CAISO or SPP, plain or zipped, or scrapes with a column for each hour."
        onFiles={action.run}
      />
      {form}
      <JobProgress job={job} />
      <ProblemNote problem={action.problem} />
      {outcome && <Result outcome={outcome} />}
      <Imports />
      <Layouts />
      {doubted && (
        <ConfirmDialog
          title="Import a file with no prices?"
          confirm="Import anyway"
          onConfirm={() => store(doubted.input)}
          onClose={() => setDoubted(undefined)}
        >
          {doubted.warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
        </ConfirmDialog>
      )}
    </div>
  );
}
