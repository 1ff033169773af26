import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { useDraft } from '../../parts/drafts.ts';
import { viewOf } from '../../parts/grid/types.ts';
import { Input } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Notice, ProblemNote } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useWorkspace } from '../../parts/workspace.ts';

const entryLink = (entry: number | null): ReactNode =>
  entry && <Link onClick={() => navigate('audit', { view: viewOf({ entry: String(entry) }) })}>{entry}</Link>;

type Verdict = OutputOf<'audit.verify'>;

const Differences = ({ title, rows }: { title: string; rows: Verdict['problems'] }): ReactNode =>
  rows.length > 0 && (
    <Card title={title} flush>
      <Table
        label={title}
        rows={rows}
        columns={[
          { title: 'Check', cell: ({ check }) => check },
          { title: 'Entry', cell: ({ entry }) => entryLink(entry) },
          { title: 'Difference', cell: ({ text }) => <span className="words">{text}</span> },
        ]}
      />
    </Card>
  );

/** A check says nothing of what happened to the file afterwards, so only a fresh one is shown as good. */
const Outcome = ({ ok, problems, notes, checks, head, at, isFresh }: Verdict & { isFresh: boolean }): ReactNode => (
  <>
    <Notice tone={!ok ? 'critical' : isFresh ? 'good' : 'info'}>
      <strong>
        {!ok ? `${counted(problems.length, 'difference')} found` : isFresh ? 'Verified' : 'Last verified'}
      </strong>{' '}
      at {showTime(at)}, up to entry {head.entry}.{!isFresh && ' The file may have changed since.'}
      {ok && ' Write down the head, to detect a later rewrite:'}
      <p className="mono words">{head.hash}</p>
    </Notice>
    <Differences title="Differences" rows={problems} />
    <Differences title="Notes on the work of earlier releases" rows={notes} />
    <Card flush>
      <Table
        label="Checks"
        rows={checks}
        columns={[
          { title: 'Check', width: 160, cell: ({ name }) => name },
          {
            title: 'Result',
            width: 110,
            cell: (check) => (check.ok ? <Badge tone="good">Passes</Badge> : <Badge tone="critical">Fails</Badge>),
          },
          { title: 'What was checked', cell: ({ summary }) => summary },
        ]}
      />
    </Card>
  </>
);

export function VerifyTab(): ReactNode {
  const [head, setHead] = useState('');
  const [verdict, setVerdict] = useDraft<Verdict | undefined>('verdict', undefined);
  const [earlier] = useState(verdict);
  const lastEntry = useWorkspace()?.head ?? 0;
  const verify = useAction(async () => {
    setVerdict(undefined);
    setVerdict(await call('audit.verify', { head: head.trim() || undefined }, { label: 'Verifying' }));
  });
  return (
    <div className="stack padded">
      <p className="muted">
        Checks the log's hash chain, every source file's hash and every ledger chain's balance, and replays each run
        through a second, independent engine.
      </p>
      <div className="row">
        <Button variant="primary" icon={ShieldCheck} busy={verify.busy} onClick={() => verify.run()}>
          Verify the workspace
        </Button>
        <Input
          className="grow"
          aria-label="Earlier head"
          placeholder="A head written down earlier (optional)"
          value={head}
          onChange={setHead}
        />
      </div>
      <ProblemNote problem={verify.problem} />
      {verdict && <Outcome {...verdict} isFresh={verdict !== earlier && verdict.head.entry >= lastEntry} />}
    </div>
  );
}
