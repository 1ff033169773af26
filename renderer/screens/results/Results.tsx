import { Download, GitCompareArrows, Info, Table2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RunSummary } from '../../../core/recon/runs/run.ts';
import { AlertBadge, Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { useCommand, useHotkey } from '../../parts/hotkeys.ts';
import { Segmented, Select } from '../../parts/inputs.tsx';
import { Screen } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { NewRunButton } from '../../parts/results/NewRunButton.tsx';
import { AboutRun } from './AboutRun.tsx';
import { Comparison } from './Comparison.tsx';
import { ExportRun } from './ExportRun.tsx';
import type { ResultsParams } from '../../parts/places/results.ts';
import { Calculation } from './Calculation.tsx';
import { ResultChoice, runOption } from './ResultChoice.tsx';
import { RunGrid } from './RunGrid.tsx';

function Run({ runs, summary, params }: { runs: RunSummary[]; summary: RunSummary; params: ResultsParams }): ReactNode {
  const { run, model, matchers, warnings } = summary;
  const { against } = params;
  const shown = useQuery('results.show', { run });
  const stale = useQuery('prices.stale', {}).data?.find((one) => one.run === run);
  const [dialog, setDialog] = useState<'about' | 'export'>();
  const worst = matchers.find(({ alert }) => alert === summary.alert) ?? matchers[0];
  const matcher = matchers.find(({ name }) => name === params.matcher) ?? worst;
  const sameModel = runs.filter((other) => other.model === model);
  const others = sameModel.filter((other) => other.run !== run);
  const replacedBy = runs.find(({ replaces }) => replaces === run);

  function show(other: RunSummary | undefined): void {
    if (other)
      updateParams({
        run: other.run,
        matcher: other.model === model ? matcher.name : undefined,
        against: undefined,
        ...((against || other.model !== model) && { view: undefined }),
      });
  }
  function toggleComparison(): void {
    const earlier = summary.replaces ?? (others.find((other) => other.run < run) ?? others[0]).run;
    updateParams({ against: against ? undefined : earlier, view: undefined });
  }
  useHotkey('[', () => show(sameModel.find((other) => other.run < run)));
  useHotkey(']', () => show(sameModel.findLast((other) => other.run > run)));
  useCommand(
    { title: 'Compare with another run', icon: GitCompareArrows, keys: 'c', run: toggleComparison },
    others.length > 0,
  );
  useCommand({ title: 'Export the run', icon: Download, keys: 'e', run: () => setDialog('export') });
  useCommand({ title: "Show the run's files and warnings", icon: Info, run: () => setDialog('about') });

  const detail = (
    <>
      <ResultChoice runs={runs} shown={{ run }} onRun={show} />
      {against !== undefined && (
        <>
          against
          <Select
            aria-label="Earlier run"
            className="run-choice"
            value={String(against)}
            options={others.map(runOption)}
            onChange={(chosen) => updateParams({ against: Number(chosen) })}
          />
        </>
      )}
      {matchers.length > 1 && (
        <Segmented
          label="Matcher"
          value={matcher.name}
          options={matchers.map(({ name }) => name)}
          onChange={(name) => updateParams({ matcher: name, view: undefined })}
        />
      )}
      {against === undefined && (
        <span className="row" title={matcher.alertReasons.join('; ')}>
          <AlertBadge alert={matcher.alert} />
          {stale && (
            <Badge tone="warning" title={stale.change}>
              Prices have changed
            </Badge>
          )}
          {replacedBy && <Badge tone="info">Replaced by run {replacedBy.run}</Badge>}
        </span>
      )}
    </>
  );
  const actions = (
    <>
      {against === undefined && (
        <Button icon={Info} onClick={() => setDialog('about')}>
          Files
          {warnings.length > 0 && (
            <Badge tone="warning" title="Warnings">
              {warnings.length}
            </Badge>
          )}
        </Button>
      )}
      <Button icon={GitCompareArrows} disabled={others.length === 0} onClick={toggleComparison}>
        {against === undefined ? 'Compare' : 'Stop comparing'}
      </Button>
      {against === undefined && (
        <Button icon={Download} onClick={() => setDialog('export')}>
          Export
        </Button>
      )}
    </>
  );
  const close = (): void => setDialog(undefined);
  return (
    <Screen title="Results" detail={detail} actions={actions} fill>
      <Loaded query={shown}>
        {(data) =>
          against === undefined ? (
            <RunGrid key={`${model} ${matcher.name}`} run={data} matcher={matcher} params={params} />
          ) : (
            <Comparison run={data} against={against} matcher={matcher.name} params={params} />
          )
        }
      </Loaded>
      {dialog === 'about' && <AboutRun summary={summary} onClose={close} />}
      {dialog === 'export' && <ExportRun run={run} onClose={close} />}
    </Screen>
  );
}

export function Results({ params }: { params: ResultsParams }): ReactNode {
  const runs = useQuery('runs.list', {});
  const summary = runs.data?.find(({ run }) => params.run === undefined || run === params.run);
  const calculations = useQuery('calculations.list', {});
  const calculated = calculations.data?.find(({ calculation }) =>
    params.calculation === undefined ? runs.data?.length === 0 : calculation === params.calculation,
  );
  if (runs.data && calculated) return <Calculation summary={calculated} runs={runs.data} />;
  if (runs.data && summary && params.calculation === undefined)
    return <Run runs={runs.data} summary={summary} params={params} />;
  return (
    <Screen title="Results">
      <Loaded query={runs}>
        {({ length }) =>
          length === 0 &&
          !calculations.loading && (
            <Empty icon={Table2} title="No run yet" actions={<NewRunButton />}>
              Drop in the desk's file and the other side's, and their rows appear here, side by side.
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}
