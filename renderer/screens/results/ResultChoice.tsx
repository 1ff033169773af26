import type { ReactNode } from 'react';
import type { RunSummary } from '../../../core/recon/runs/run.ts';
import { Select } from '../../parts/inputs.tsx';
import { openResults, type ResultsParams } from '../../parts/places/results.ts';
import { useQuery } from '../../parts/use-query.ts';

export const runOption = ({ run, model, date, whatIf }: RunSummary): { value: string; label: string } => ({
  value: String(run),
  label: `Run ${run} · ${model} · ${date}${whatIf ? ' · what-if' : ''}`,
});

interface Props {
  runs: readonly RunSummary[];
  shown: Pick<ResultsParams, 'run' | 'calculation'>;
  onRun(run: RunSummary): void;
}

/** Every run, and after them every stored calculation. */
export function ResultChoice({ runs, shown, onRun }: Props): ReactNode {
  const calculations = useQuery('calculations.list', {}).data ?? [];
  const options = calculations.map(({ calculation, model, from, to }) => ({
    value: `c${calculation}`,
    label: `Calculation ${calculation} · ${model} · ${from === to ? from : `${from} to ${to}`}`,
  }));
  function choose(value: string): void {
    const run = runs.find((one) => String(one.run) === value);
    if (run) onRun(run);
    else openResults({ calculation: Number(value.slice(1)) });
  }
  return (
    <Select
      aria-label="Run"
      className="run-choice"
      value={shown.calculation === undefined ? String(shown.run) : `c${shown.calculation}`}
      options={[...runs.map(runOption), ...options]}
      onChange={choose}
    />
  );
}
