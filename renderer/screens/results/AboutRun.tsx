import { RefreshCcwDot } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Verdict } from '../../../core/desk/audit/verify.ts';
import type { ReadFile } from '../../../core/recon/results/about.ts';
import type { RunSummary } from '../../../core/recon/runs/run.ts';
import { showDate, showNumber, showTime } from '../../../core/base/values/display.ts';
import { Button, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Card, Facts } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Loaded, Notice, ProblemNote } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';

const readAs = ({ format, layout, encoding, decimalMark, dateOrder }: ReadFile): string =>
  [
    format,
    layout,
    encoding,
    decimalMark === ',' && 'decimal comma',
    dateOrder && (dateOrder === 'mdy' ? 'month first' : 'day first'),
  ]
    .filter(Boolean)
    .join(', ');

function Replayed({ ok, problems }: Verdict): ReactNode {
  return (
    <Notice tone={ok ? 'good' : 'critical'}>
      {ok &&
        'The stored files were read again and matched by the second, plain implementation. The results are the same.'}
      {problems.slice(0, 5).map(({ text }, place) => (
        <p key={place}>{text}</p>
      ))}
    </Notice>
  );
}

/** What a run was made from, and its replay. */
export function AboutRun({ summary, onClose }: { summary: RunSummary; onClose(): void }): ReactNode {
  const { run, model, modelVersion, date, by, at, replaces, warnings, reconciledHash, exceptionHash } = summary;
  const files = useQuery('results.files', { run });
  const [verdict, setVerdict] = useState<Verdict>();
  const replay = useAction(async () =>
    setVerdict(await call('audit.verify', { run }, { label: `Replaying run ${run}` })),
  );
  const version = modelVersion === null ? 'a trial' : modelVersion === 0 ? 'built in' : `version ${modelVersion}`;
  const footer = (
    <>
      <Button icon={RefreshCcwDot} busy={replay.busy} onClick={() => replay.run()}>
        Replay from the stored files
      </Button>
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={`Run ${run}`} width={760} footer={footer} onClose={onClose}>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <Facts
        facts={[
          [
            'Model',
            <Link key="model" onClick={() => navigate('models', { model })}>
              {model}, {version}
            </Link>,
          ],
          ['Business date', showDate(date)],
          ['Run by', `${by}, ${showTime(at)}`],
          ['Replaces', replaces && `Run ${replaces}`],
          ['reconciled.csv', <code key="reconciled">{reconciledHash}</code>],
          ['exceptions.csv', <code key="exceptions">{exceptionHash}</code>],
        ]}
      />
      <Loaded query={files}>
        {(rows) => (
          <Card flush>
            <Table
              label="Files"
              rows={rows}
              columns={[
                { title: 'Source', cell: ({ source }) => source },
                { title: 'File', cell: ({ name, member }) => [name, member].filter(Boolean).join('/') },
                { title: 'Rows', numeric: true, cell: (file) => showNumber(file.rows) },
                { title: 'Read as', cell: readAs },
                { title: 'SHA-256', cell: ({ sha256 }) => <code title={sha256}>{sha256.slice(0, 12)}</code> },
              ]}
            />
          </Card>
        )}
      </Loaded>
      <ProblemNote problem={replay.problem} />
      {verdict && <Replayed {...verdict} />}
    </Dialog>
  );
}
