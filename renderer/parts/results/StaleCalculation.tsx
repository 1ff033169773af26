import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StaleCalculation } from '../../../core/recon/stale-runs.ts';
import { Button, Link } from '../Button.tsx';
import { call } from '../call.ts';
import { openResults } from '../places/results.ts';
import { Notice, ProblemNote } from '../states.tsx';
import { toast } from '../toast.ts';
import { useAction } from '../use-action.ts';

/** Says that a calculation's prices have changed, and makes a new one from its stored files. */
export function StaleCalculationNote({ calculation, model, from, to, change, isLatest }: StaleCalculation): ReactNode {
  const again = useAction(async () => {
    const made = await call('calculations.calculate', { model, again: calculation }, { label: `Calculating ${model}` });
    if (made.calculation !== null) openResults({ calculation: made.calculation });
    else toast('The calculation is not stored', { tone: 'warning', detail: made.warnings.at(-1) });
  });
  const action = isLatest && (
    <Button icon={RefreshCw} busy={again.busy} onClick={() => again.run()}>
      Calculate again
    </Button>
  );
  return (
    <>
      <Notice tone="warning" actions={action}>
        Prices have changed under{' '}
        <Link onClick={() => openResults({ calculation })}>
          calculation {calculation}, {model}, {from} to {to}
        </Link>
        . {change} {!isLatest && 'A later calculation covers these days.'}
      </Notice>
      <ProblemNote problem={again.problem} />
    </>
  );
}
