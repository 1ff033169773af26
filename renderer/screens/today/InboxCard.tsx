import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Link } from '../../parts/Button.tsx';
import { ArrivalTable, unsettled } from '../../parts/inbox/ArrivalTable.tsx';
import { CopyNotice } from '../../parts/inbox/CopyNotice.tsx';
import { useLastSweep } from '../../parts/inbox/sweeps.ts';
import { Card } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { ProblemNote } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';

const MOST_LISTED = 4;

/** What the morning still lacks. Nothing, in a workspace with no rule. */
export function InboxCard(): ReactNode {
  const { report, problem } = useLastSweep();
  const asked = report && {};
  const [taken, estimates, rules] = [
    useQuery('inbox.taken', asked),
    useQuery('inbox.estimates', asked),
    useQuery('inbox.list', asked),
  ];
  if (!report) return problem ? <ProblemNote problem={problem} /> : <CopyNotice />;
  const last = taken.data?.at(0);
  const unapproved = rules.data?.filter(({ awaitsApproval }) => awaitsApproval).length ?? 0;
  const isSettled = unsettled(report).length === 0;
  const title = (
    <>
      Inbox
      {isSettled && unapproved === 0 && <Badge tone="good">Nothing late, refused or waiting</Badge>}
      {unapproved > 0 && <Badge tone="warning">{counted(unapproved, 'rule awaits', 'rules await')} approval</Badge>}
    </>
  );
  const actions = (
    <span className="row">
      <span className="muted small">{last ? `Last file taken ${showTime(last.at)}` : 'No file taken yet'}</span>
      <Link onClick={() => navigate('inbox', { tab: unapproved > 0 ? 'rules' : 'files' })}>Open the inbox</Link>
    </span>
  );
  return (
    <Card title={title} actions={actions} flush>
      {!isSettled && <ArrivalTable report={report} most={MOST_LISTED} />}
      {estimates.data?.map(({ model, from, to, total, gaps }) => (
        <p key={model} className="padded">
          Estimate of {model} for {from === to ? from : `${from} to ${to}`}, with no statement yet:{' '}
          <strong>{total === null ? `no total, for ${counted(gaps, 'blank amount')}` : showMoney(total)}</strong>
        </p>
      ))}
    </Card>
  );
}
