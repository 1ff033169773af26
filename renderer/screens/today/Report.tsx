import type { ReactNode } from 'react';
import type { MatcherSummary } from '../../../core/engine/matching/summary.ts';
import { counted } from '../../../core/base/problem.ts';
import type { DayReport } from '../../../core/desk/today/overview.ts';
import { showDate, showMoney, showName, showNumber, showPercent, showTime } from '../../../core/base/values/display.ts';
import { AlertBadge } from '../../parts/Badge.tsx';
import { Link } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { openResults, viewWhere, type ShownRun } from '../../parts/places/results.ts';
import { CoverageNote } from '../../parts/results/Coverage.tsx';
import { ResultBadge } from '../../parts/results/statuses.tsx';
import { SignOffButton } from '../../parts/breaks/SignOff.tsx';

const MOST_NAMED = 8;

function MatcherReport({ run: { run }, matcher }: { run: ShownRun; matcher: MatcherSummary }): ReactNode {
  const { name, alert, alertReasons, breakRate, counts, dollars } = matcher;
  const money = (title: string, kind: 'net' | 'gross') => ({
    title,
    numeric: true,
    cell: ([status]: [string, number]) => showMoney(dollars?.[status]?.[kind]),
  });
  return (
    <section aria-label={name}>
      <div className="row matcher-heading">
        <strong>{name}</strong>
        <AlertBadge alert={alert} />
        <span className="muted small grow">
          Break rate {showPercent(breakRate)}
          {alertReasons.map((reason) => ` · ${showName(reason)}`)}
        </span>
      </div>
      <Table
        label={`${name} by status`}
        rows={Object.entries(counts)}
        onOpen={([status]) => openResults({ run, matcher: name, view: viewWhere('status', status) })}
        columns={[
          {
            title: 'Status',
            cell: ([status]) => (
              <span className="row">
                <ResultBadge status={status} />
                {status === 'reconciled' && dollars && (
                  <span className="muted small">Dollars are what tolerances absorbed</span>
                )}
              </span>
            ),
          },
          { title: 'Count', numeric: true, cell: ([, count]) => showNumber(count) },
          ...(dollars ? [money('Net', 'net'), money('Gross', 'gross')] : []),
        ]}
      />
    </section>
  );
}

function Silent({ run }: { run: number }): ReactNode {
  const silent = useQuery('today.silent', { run }).data ?? [];
  const names = silent
    .slice(0, MOST_NAMED)
    .map(({ name }) => name)
    .join(', ');
  return (
    silent.length > 0 && (
      <div
        className="report-notice"
        title={silent
          .slice(0, MOST_NAMED)
          .map(({ name, why }) => `${name}: ${why}`)
          .join('\n')}
      >
        <Notice tone="warning">
          Nothing yet from <strong>{names}</strong>
          {silent.length > MOST_NAMED && ` and ${showNumber(silent.length - MOST_NAMED)} more`}. Drop the file on New
          run when it comes.
        </Notice>
      </div>
    )
  );
}

function Movement({ run: { run, by, at, files, breaks, replaces } }: { run: ShownRun }): ReactNode {
  const moved = (['new', 'changed', 'cleared', 'withdrawn'] as const).flatMap((kind) =>
    breaks?.[kind] ? `${showNumber(breaks[kind])} ${kind}` : [],
  );
  return (
    <p className="muted small report-notice">
      <Link onClick={() => openResults({ run })}>Run {run}</Link> by {by}, {showTime(at)}, from{' '}
      {counted(files.length, 'file')}.{moved.length > 0 && ` Breaks: ${moved.join(', ')}.`}{' '}
      {replaces !== null && (
        <Link onClick={() => openResults({ run, against: replaces })}>What changed since run {replaces}</Link>
      )}
    </p>
  );
}

/** One date's run, matcher by matcher. */
export function Report({ day }: { day: DayReport }): ReactNode {
  return (
    <Card title={showDate(day.date)} actions={<SignOffButton day={day} />} flush>
      <Silent run={day.run} />
      <Loaded query={useQuery('results.show', { run: day.run }, { keep: true })}>
        {(run) => (
          <>
            {run.matchers.map((matcher) => (
              <MatcherReport key={matcher.name} run={run} matcher={matcher} />
            ))}
            {run.coverage && (
              <p className="small report-notice">
                <CoverageNote
                  coverage={run.coverage}
                  onUnchecked={() => openResults({ run: run.run, view: viewWhere('status', 'excluded') })}
                />
              </p>
            )}
            <Movement run={run} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
