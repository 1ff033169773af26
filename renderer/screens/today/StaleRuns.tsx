import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Button, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { openResults } from '../../parts/places/results.ts';
import { StaleCalculationNote } from '../../parts/results/StaleCalculation.tsx';
import { Notice, ProblemNote } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';

const MOST_LISTED = 5;

function StaleCalculations(): ReactNode {
  const stale = useQuery('drill.staleCalculations', {}).data?.filter(({ isLatest }) => isLatest) ?? [];
  return stale.slice(0, MOST_LISTED).map((one) => <StaleCalculationNote key={one.calculation} {...one} />);
}

/** The runs and calculations whose prices have changed since. Nothing, if there are none. */
export const StaleRuns = (): ReactNode => (
  <>
    <Runs />
    <StaleCalculations />
  </>
);

function Runs(): ReactNode {
  const query = useQuery('prices.stale', {});
  const stale = query.data ?? [];
  const open = stale.filter(({ signedOff }) => !signedOff);
  const again = useAction(async () => {
    for (const { model, date } of open) {
      const label = `Reconciling ${model} for ${date}`;
      const { run, whatIf, warnings } = await call('runs.reconcile', { model, date, add: true }, { label });
      if (whatIf) toast(`Run ${run} does not count`, { tone: 'warning', detail: warnings.at(-1) });
      else toast(`Run ${run} of ${model} for ${date} has today's prices`);
    }
  });
  if (stale.length === 0) return <ProblemNote problem={query.problem} />;
  const action = open.length > 0 && (
    <Button icon={RefreshCw} busy={again.busy} onClick={() => again.run()}>
      {open.length === 1 ? 'Run again' : `Run ${open.length} again`}
    </Button>
  );
  return (
    <>
      <Notice tone="warning" actions={action}>
        <strong>Prices have changed under {counted(stale.length, 'run')}.</strong>
        {stale.slice(0, MOST_LISTED).map(({ run, model, date, change, signedOff }) => (
          <p key={run}>
            <Link onClick={() => openResults({ run })}>
              Run {run}, {model}, {date}
            </Link>
            : {change} {signedOff && 'Reopen this signed-off date to run it again.'}
          </p>
        ))}
        {stale.length > MOST_LISTED && <p className="muted">And {stale.length - MOST_LISTED} more.</p>}
      </Notice>
      <ProblemNote problem={again.problem} />
    </>
  );
}
