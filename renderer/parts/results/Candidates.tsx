import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import type { Candidate, Search } from '../../../core/recon/results/explain.ts';
import { Button } from '../Button.tsx';
import { call } from '../call.ts';
import { Segmented } from '../inputs.tsx';
import { updateParams, useNavigation } from '../navigation.ts';
import { ProblemNote } from '../states.tsx';
import { toast } from '../toast.ts';
import { useAction } from '../use-action.ts';
import { BUILT_IN } from '../models/rule-names.ts';
import { FieldTable, Mark } from './FieldTable.tsx';
import type { Explained } from '../places/results.ts';
import { ResultBadge } from './statuses.tsx';

function AddMapping({
  explained: { run, canRunAgain },
  entries,
}: {
  explained: Explained;
  entries: Candidate['mappings'];
}): ReactNode {
  const words = entries.map(({ from, to }) => `${from} → ${to}`).join(', ');
  const add = useAction(async () => {
    const { model, date, bundle } = await call('results.withMappings', { run, entries });
    const { version, awaitsApproval } = await call('models.save', { bundle, reason: `Map ${words}` });
    const detail = awaitsApproval ? 'Its runs are what-if until a second person approves it.' : undefined;
    toast(`Version ${version} of ${model} maps ${words}`, { detail });
    if (!canRunAgain) return;
    const again = await call('runs.reconcile', { model, version, date, add: true }, { label: `Reconciling ${model}` });
    if (useNavigation.getState().place.screen === 'results') updateParams({ run: again.run });
  });
  return (
    <>
      <Button variant="primary" icon={Plus} className="wrapping" busy={add.busy} onClick={() => add.run()}>
        Add mapping {words}
        {canRunAgain && ' and run again'}
      </Button>
      <ProblemNote problem={add.problem} />
    </>
  );
}

interface Props {
  explained: Explained;
  search: Search;
  actions?(candidate: Candidate): ReactNode;
}

/** For a row that found no counterpart: the nearest rows of the other side, and rule by rule what held. */
export function Candidates({ explained, search: { rules, candidates }, actions }: Props): ReactNode {
  const [chosen, choose] = useState('1');
  const candidate = candidates.at(Number(chosen) - 1);
  return (
    <>
      {candidate && (
        <section className="stack candidate" aria-label="Candidates">
          <div className="row">
            <h3 className="eyebrow">Nearest row</h3>
            <ResultBadge status={candidate.status} />
            <span className="grow" />
            {candidates.length > 1 && (
              <Segmented
                label="Candidate"
                value={chosen}
                options={candidates.map((_, place) => String(place + 1))}
                onChange={choose}
              />
            )}
          </div>
          <FieldTable fields={candidate.fields} sources={explained.sources} />
          {candidate.mappings.length > 0 && <AddMapping explained={explained} entries={candidate.mappings} />}
          {actions?.(candidate)}
        </section>
      )}
      <section className="stack tight" aria-label="Rules">
        <h3 className="eyebrow">Rules</h3>
        {rules.map(({ text, required, passing }, place) => (
          <div key={place} className="rule-line">
            <Mark verdict={(candidate ? candidate.holds[place] : passing !== 0) ? 'holds' : 'differs'} />
            <span>
              {text.replace(
                /^(\w+)\((.*)\)$/s,
                (_, name, fields) => `${BUILT_IN.get(name)?.label ?? name}: ${fields}.`,
              )}
              <span className="muted small">
                {!required && ' If this alone fails, the row is partial.'}
                {passing !== null &&
                  ` Alone, it finds ${passing === 0 ? 'no free row' : counted(passing, 'free row')}.`}
              </span>
            </span>
          </div>
        ))}
      </section>
    </>
  );
}
