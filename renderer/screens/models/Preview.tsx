import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Trial } from '../../../core/recon/trials/trial.ts';
import type { TrialCount } from '../../../core/recon/trials/trial-effect.ts';
import { counted, type Problem } from '../../../core/base/problem.ts';
import { showMoney, showName, showNumber } from '../../../core/base/values/display.ts';
import { AlertBadge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { fileName } from '../../parts/files.ts';
import { SidePanel } from '../../parts/layout.tsx';
import { Notice, ProblemNote } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import type { ModelDraft } from '../../parts/models/drafts.ts';
import type { LastRun } from './use-last-run.ts';

type Tried = Trial['matchers'][number];

const tallyText = ({ count, dollars }: TrialCount): string =>
  `${counted(count, 'exception')}${dollars ? `, ${showMoney(dollars)}` : ''}`;

function MatcherEffect({ name, before, after, cleared, made }: Tried): ReactNode {
  const statuses = [...new Set([after, before].flatMap((summary) => Object.keys(summary?.counts ?? {})))];
  const count = (summary: Tried['after'], status: string): string => showNumber(summary?.counts[status] ?? 0);
  const draftCell = (status: string): ReactNode =>
    count(before, status) === count(after, status) ? count(after, status) : <strong>{count(after, status)}</strong>;
  return (
    <section className="stack tight" aria-label={name}>
      <h3 className="row">
        {name} <AlertBadge alert={(after ?? before)?.alert ?? ''} />
      </h3>
      {cleared && cleared.count > 0 && <Notice tone="good">Clears {tallyText(cleared)}</Notice>}
      {made && made.count > 0 && <Notice tone="warning">Makes {tallyText(made)}</Notice>}
      <Table
        label={`Results of ${name}`}
        rows={statuses}
        columns={[
          { title: 'Status', cell: showName },
          ...(before ? [{ title: 'Run', numeric: true, cell: (status: string) => count(before, status) }] : []),
          ...(after ? [{ title: 'Changed', numeric: true, cell: draftCell }] : []),
        ]}
      />
    </section>
  );
}

const MOST_LINES = 12;

const totalText = (total: string | null | undefined): string =>
  total ? showMoney(total) : total === null ? 'a gap' : 'none';

const ChangedLines = ({ lines }: Pick<Trial, 'lines'>): ReactNode =>
  lines.length > 0 && (
    <section className="stack tight">
      <h3>Calculated</h3>
      <Table
        label="Calculated lines that change"
        rows={lines.slice(0, MOST_LINES)}
        columns={[
          { title: 'Line', cell: ({ line }) => <span className="words">{line}</span> },
          { title: 'Run', numeric: true, cell: ({ before }) => totalText(before) },
          { title: 'Changed', numeric: true, cell: ({ after }) => <strong>{totalText(after)}</strong> },
        ]}
      />
      {lines.length > MOST_LINES && <p className="muted small">And {showNumber(lines.length - MOST_LINES)} more.</p>}
    </section>
  );

interface Props {
  last: LastRun | undefined;
  /** Absent while nothing has been changed. */
  draft: ModelDraft | undefined;
  /** What is wrong with the draft, which then cannot be tried. */
  fault: Problem | undefined;
  onShowFault: (() => void) | undefined;
}

/** What the draft does to the model's last run, or to the files that it was proposed from. It stores nothing. */
export function Preview({ last, draft, fault, onShowFault }: Props): ReactNode {
  const { bundle, files } = (!fault && draft) || {};
  const onRun = useQuery('models.try', bundle && last && !files ? { bundle, run: last.run } : undefined, {
    keep: true,
  });
  const onFiles = useQuery('setup.try', bundle && files && { bundle, files }, { keep: true });
  const { data, problem, loading } = files ? onFiles : onRun;
  const matchers: Tried[] = data?.matchers ?? last?.matchers.map((before) => ({ name: before.name, before })) ?? [];
  const basis =
    draft?.files?.map(({ path }) => fileName(path)).join(' and ') ??
    (last && `run ${last.run} of ${last.model}, for ${last.date}`);
  return (
    <SidePanel
      title="Preview"
      width="clamp(290px, 22vw, 480px)"
      actions={loading && <LoaderCircle className="spin" role="img" aria-label="Trying the change" />}
    >
      <ProblemNote
        problem={fault ?? problem}
        actions={
          onShowFault && (
            <Button compact onClick={onShowFault}>
              Show
            </Button>
          )
        }
      />
      <p className="muted words">
        {basis ? `Each change is tried on ${basis}.` : 'Once this model has a run, each change is tried on it here.'}
      </p>
      <ChangedLines lines={onRun.data?.lines ?? []} />
      {matchers.map((matcher) => (
        <MatcherEffect key={matcher.name} {...matcher} />
      ))}
      {data?.warnings.slice(0, 3).map((warning) => (
        <p key={warning} className="muted small words">
          {warning}
        </p>
      ))}
    </SidePanel>
  );
}
