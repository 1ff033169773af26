import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import type { Forecast, MissingPrices } from '../../../core/recon/setup/missing-prices.ts';
import { Button } from '../../parts/Button.tsx';
import { Notice, ProblemNote } from '../../parts/states.tsx';
import type { Query } from '../../parts/use-query.ts';

const [NODES_NAMED, GAPS_SHOWN] = [6, 3];

const spanOf = ({ from, to }: { from: string; to: string }): string => (from === to ? from : `${from} to ${to}`);

function Wanted({ market, components, nodes, days, ...span }: MissingPrices): ReactNode {
  const more = nodes.length > NODES_NAMED ? ` and ${counted(nodes.length - NODES_NAMED, 'more node')}` : '';
  return (
    <p title={nodes.join(', ')}>
      Fetch <strong>{market}</strong> prices ({components.join(', ')}) at {nodes.slice(0, NODES_NAMED).join(', ')}
      {more}, for {days > 1 && `${days} days from `}
      {spanOf(span)}.
    </p>
  );
}

/** What the calculation would lack, before it is run. */
export function ForecastNotes({ forecast, onAdd }: { forecast: Query<Forecast>; onAdd(): void }): ReactNode {
  const { data, problem, loading } = forecast;
  if (loading) return <Notice tone="neutral">Looking for missing prices and other gaps.</Notice>;
  if (!data) return <ProblemNote problem={problem} />;
  const { missing } = data;
  const others = [...data.otherGaps, ...data.doubts];
  const add = (
    <Button icon={FileUp} onClick={onAdd}>
      Add price files
    </Button>
  );
  return (
    <>
      {missing.length === 0 ? (
        <Notice tone="good">No price is missing for {spanOf(data)}.</Notice>
      ) : (
        <Notice tone="warning" actions={add}>
          <strong>Prices are missing, so some amounts would be blank.</strong>
          {missing.map((one) => (
            <Wanted key={one.market} {...one} />
          ))}
        </Notice>
      )}
      {others.length > 0 && (
        <Notice tone="warning">
          {others.slice(0, GAPS_SHOWN).map((gap) => (
            <p key={gap}>{gap}</p>
          ))}
          {others.length > GAPS_SHOWN && <p className="muted">The result lists more.</p>}
        </Notice>
      )}
    </>
  );
}
