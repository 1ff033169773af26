import type { ReactNode } from 'react';
import type { FormulaCell } from '../../../core/recon/results/fields.ts';
import { ProblemNote } from '../states.tsx';
import { useQuery } from '../use-query.ts';
import './worked-formula.css';

/** A field's formula, and the same with the row's values filled in. */
export function WorkedFormula({ source, cell }: { source: string; cell: FormulaCell }): ReactNode {
  const { data, problem } = useQuery('models.worked', cell);
  if (!data) return <ProblemNote problem={problem} />;
  return (
    <div className="worked-formula" role="group" aria-label={`Formula of ${cell.field} in ${source}`}>
      <code className="muted">
        {source}: {data.formula}
      </code>
      {data.filled !== data.formula && <code>= {data.filled}</code>}
      {data.found.map((text) => (
        <code key={text} className="muted">
          {text}
        </code>
      ))}
    </div>
  );
}
