import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../core/base/problem.ts';
import { TONE_ICONS, type Tone } from './Badge.tsx';
import { Button } from './Button.tsx';
import type { Job } from './jobs.ts';
import type { Query } from './use-query.ts';

/** Says why there is nothing here, and what to do next. */
export function Empty(props: {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const { icon: Icon, title, actions, children } = props;
  return (
    <div className="empty">
      {Icon && <Icon />}
      <h2>{title}</h2>
      {children && <div className="muted">{children}</div>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Notice(props: { tone?: Tone; actions?: ReactNode; children: ReactNode }): ReactNode {
  const { tone = 'info', actions, children } = props;
  const Icon = TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'critical' ? 'alert' : 'status'}>
      <Icon />
      <div className="grow">{children}</div>
      {actions}
    </div>
  );
}

/** A refusal, in the place where it arose. Shows nothing without one. */
export function ProblemNote({ problem, actions }: { problem: Problem | undefined; actions?: ReactNode }): ReactNode {
  if (!problem) return null;
  const { file, line, cause, remedy } = problem;
  return (
    <Notice tone="critical" actions={actions}>
      <p>
        {file !== undefined && <strong>{line === undefined ? `${file}: ` : `${file}, line ${line}: `}</strong>}
        {cause}
      </p>
      <p className="muted">{remedy}</p>
    </Notice>
  );
}

/** Stays invisible for a moment, because most answers come sooner. */
export const Loading = (): ReactNode => (
  <div className="loading" role="status">
    <LoaderCircle className="spin" /> Loading
  </div>
);

/** A query's answer, or its problem, or a sign that it is coming. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children(data: Data): ReactNode }): ReactNode {
  if (query.problem) return <ProblemNote problem={query.problem} />;
  if (query.data !== undefined) return children(query.data);
  return query.loading && <Loading />;
}

export function JobProgress({ job }: { job: Job | undefined }): ReactNode {
  if (!job) return null;
  return (
    <div className="row">
      <span className="truncate">{job.label ? `${job.label}: ${job.step}` : job.step}</span>
      <progress className="grow" aria-label={job.label ?? 'Progress'} value={job.share} />
      <Button
        compact
        disabled={!job.cancel}
        title={job.cancel ? undefined : 'The result is being stored'}
        onClick={job.cancel}
      >
        Cancel
      </Button>
    </div>
  );
}
