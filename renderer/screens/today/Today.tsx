import { ListChecks, Sparkles, Sunrise } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { counted } from '../../../core/base/problem.ts';
import type { Overview } from '../../../core/desk/today/overview.ts';
import { showMoney, showNumber, showGross } from '../../../core/base/values/display.ts';
import { AlertBadge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { useCommand, useHotkey } from '../../parts/hotkeys.ts';
import { Screen, Stat } from '../../parts/layout.tsx';
import { navigate, updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { attempt } from '../../parts/toast.ts';
import { useKeysHeld } from '../../parts/type-ahead.ts';
import { useQuery } from '../../parts/use-query.ts';
import { loadDemo } from '../../parts/workspace-actions.ts';
import { PendingChanges } from '../../parts/ledger/PendingChanges.tsx';
import { openLines } from '../../parts/places/ledger.ts';
import { openBreaks, type Queue } from '../../parts/places/breaks.ts';
import { NewRunButton } from '../../parts/results/NewRunButton.tsx';
import { Calendar } from './Calendar.tsx';
import { Charts } from './Charts.tsx';
import { Disputes, Lapsing } from './Disputes.tsx';
import { SOON_DAYS } from '../../parts/breaks/DisputeDue.tsx';
import { openDispute } from '../../parts/places/disputes.ts';
import type { TodayParams } from '../../parts/places/today.ts';
import { Alerts, Causes } from './QueueCards.tsx';
import { InboxCard } from './InboxCard.tsx';
import { Report } from './Report.tsx';
import { StaleRuns } from './StaleRuns.tsx';
import { SignOffDialog } from '../../parts/breaks/SignOff.tsx';
import './today.css';

function Figures({
  model,
  overview,
  disputes,
}: {
  model?: string;
  overview?: Overview;
  disputes: DisputeStanding[];
}): ReactNode {
  const ledger = useQuery('ledger.attention', {}).data;
  const soon = disputes.filter(({ daysLeft, hasReply }) => daysLeft <= SOON_DAYS && !hasReply);
  return (
    <>
      <PendingChanges />
      <InboxCard />
      <StaleRuns />
      <Lapsing />
      <div className="columns figures">
        {overview && (
          <Stat
            label="Outstanding breaks"
            value={showNumber(overview.outstanding.count)}
            hint={
              overview.outstanding.gross === '0.00' && overview.outstanding.unknown === 0
                ? model
                : showGross(overview.outstanding)
            }
            onClick={() => openBreaks({ model })}
          />
        )}
        {ledger && ledger.lines > 0 && (
          <>
            <Stat
              label="Held revisions"
              value={showNumber(ledger.held)}
              tone={ledger.conflicts > 0 ? 'warning' : undefined}
              hint={`${showMoney(ledger.pending)} pending${ledger.conflicts > 0 ? `, ${counted(ledger.conflicts, 'conflict')}` : ''}`}
              onClick={() => navigate('approvals')}
            />
            <Stat
              label="Posted above materiality"
              value={showNumber(ledger.alertCount)}
              hint={
                ledger.alerts[0] &&
                `Latest ${showMoney(ledger.alerts[0].delta, { signed: true })}, ${ledger.alerts[0].node}`
              }
              onClick={() => openLines({ alert: 'material' })}
            />
          </>
        )}
        {disputes.length > 0 && (
          <Stat
            label="Disputes due within a week"
            value={showNumber(soon.length)}
            tone={soon.length > 0 ? 'warning' : undefined}
            hint={`Next: ${disputes[0].party}, ${disputes[0].due}`}
            onClick={() => openDispute(disputes[0].reference)}
          />
        )}
      </div>
    </>
  );
}

function ModelDay({
  model,
  overview,
  date,
  disputes,
}: {
  model: string;
  overview: Overview;
  date?: string;
  disputes: DisputeStanding[];
}): ReactNode {
  const { days } = overview;
  const day = days.find((one) => one.date === date) ?? days[days.length - 1];
  const choose = (chosen = day.date): void => updateParams({ date: chosen });
  useHotkey('[', () => choose(days[days.indexOf(day) - 1]?.date));
  useHotkey(']', () => choose(days[days.indexOf(day) + 1]?.date));
  return (
    <>
      <div className="lead-and-aside">
        <Report day={day} />
        <Calendar key={model} days={days} chosen={day.date} onChoose={choose} />
      </div>
      <Charts model={model} overview={overview} onDay={choose} />
      <div className="lead-and-aside">
        <Causes model={model} overview={overview} />
        <Disputes disputes={disputes} />
      </div>
      <Alerts model={model} overview={overview} />
    </>
  );
}

function ModelChoice({ queue, isChosen }: { queue: Queue; isChosen: boolean }): ReactNode {
  return (
    <button
      type="button"
      className="chip"
      aria-pressed={isChosen}
      onClick={() => updateParams({ model: queue.model, date: undefined })}
    >
      {queue.model} <AlertBadge alert={queue.alert} />
    </button>
  );
}

export function Today({ params }: { params: TodayParams }): ReactNode {
  const queues = useQuery('breaks.queues', {});
  const model = (queues.data?.find((queue) => queue.model === params.model) ?? queues.data?.at(0))?.model;
  const overview = useQuery('today.overview', model === undefined ? undefined : { model });
  const disputes = useQuery('disputes.list', {}).data?.filter(({ isOpen }) => isOpen) ?? [];
  useCommand(
    { title: 'Work the breaks', icon: ListChecks, keys: 'b', run: () => openBreaks({ model }) },
    model !== undefined,
  );
  useKeysHeld(queues.loading);
  const newRun = <NewRunButton />;
  const actions = model !== undefined && (
    <>
      <Button icon={ListChecks} keys="b" onClick={() => openBreaks({ model })}>
        Work the breaks
      </Button>
      {newRun}
    </>
  );
  return (
    <Screen
      title="Today"
      detail={queues.data?.map((queue) => (
        <ModelChoice key={queue.model} queue={queue} isChosen={queue.model === model} />
      ))}
      actions={actions}
    >
      <Figures model={model} overview={overview.data} disputes={disputes} />
      {queues.data?.length === 0 && disputes.length > 0 && <Disputes disputes={disputes} />}
      <Loaded query={queues}>
        {() =>
          model === undefined ? (
            <Empty
              icon={Sunrise}
              title="Nothing has been reconciled yet"
              actions={
                <>
                  {newRun}
                  <Button icon={Sparkles} onClick={() => attempt(loadDemo)}>
                    Load the demo
                  </Button>
                </>
              }
            >
              Each morning's results, breaks and deadlines will be here.
            </Empty>
          ) : (
            <Loaded query={overview}>
              {(data) => <ModelDay model={model} overview={data} date={params.date} disputes={disputes} />}
            </Loaded>
          )
        }
      </Loaded>
      {model !== undefined && params.asking && <SignOffDialog model={model} {...params.asking} />}
    </Screen>
  );
}
