import { Link2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { showNumber } from '../../../core/base/values/display.ts';
import type { RivalSet } from '../../../core/recon/review/rivals.ts';
import { ChangeDialog } from '../breaks/ChangeDialog.tsx';
import { Button } from '../Button.tsx';
import type { LineOfRun } from '../places/results.ts';
import { ProblemNote } from '../states.tsx';
import { Table } from '../Table.tsx';
import { useQuery } from '../use-query.ts';

function OneSet({ set, label, onMatch }: { set: RivalSet; label: string; onMatch(ids: string[]): void }): ReactNode {
  const { rows, total, breaks } = set;
  const [whole, ...parts] = rows;
  return (
    <div className="stack tight" role="group" aria-label={label}>
      <p>
        <strong>{label}.</strong> {whole.name} of {whole.source} is {showNumber(whole.amount, 2)}.
      </p>
      <Table
        label={`Rows of ${label}`}
        rows={parts}
        columns={[
          { title: parts[0].source, cell: ({ name }) => name, total: 'Total' },
          { title: 'Amount', numeric: true, cell: ({ amount }) => showNumber(amount, 2), total: showNumber(total, 2) },
        ]}
      />
      {breaks ? (
        <div>
          <Button compact icon={Link2} onClick={() => onMatch(breaks)}>
            Match this set
          </Button>
        </div>
      ) : (
        <p className="muted small">
          Not all of these rows are open breaks of their own, so they cannot be matched here.
        </p>
      )}
    </div>
  );
}

/** The sets of rows that a subset pass would not choose between. */
export function RivalSets({ at }: { at: LineOfRun }): ReactNode {
  const { data, problem } = useQuery('results.rivals', at);
  const [ids, setIds] = useState<string[]>();
  if (!data?.sets.length) return <ProblemNote problem={problem} />;
  return (
    <section className="stack" aria-label="Rival sets">
      <h3 className="eyebrow">Rival sets</h3>
      {data.isCut && (
        <p className="muted small">There may be more sets than these, and amounts can add up by chance.</p>
      )}
      {data.sets.map((set, place) => (
        <OneSet key={place} set={set} label={`Set ${place + 1}`} onMatch={setIds} />
      ))}
      {ids && <ChangeDialog verb="match" chosen={{ ids }} onClose={() => setIds(undefined)} />}
    </section>
  );
}
