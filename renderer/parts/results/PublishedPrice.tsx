import type { ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import { Badge } from '../Badge.tsx';
import { Link } from '../Button.tsx';
import { useQuery } from '../use-query.ts';
import { openHour } from '../places/prices.ts';

/** The store's prices at a break's node and hour, and which side agrees. Shows nothing if the store has none. */
export function PublishedPrice({ sides = [], ...at }: InputOf<'prices.published'>): ReactNode {
  const { data } = useQuery('prices.published', { ...at, sides: sides.filter(({ price }) => price !== '') });
  if (!data || data.prices.length === 0) return null;
  return (
    <section className="stack tight" aria-label="Published price">
      <h3 className="eyebrow">Published price</h3>
      {data.prices.map(({ series, title, state, price, source, agreeing }) => (
        <div key={title} className="row wrap">
          <strong className="num">{state === 'conflict' ? 'In conflict' : showMoney(price)}</strong>
          <Link title={source} onClick={() => openHour(series, at.day, at.hour)}>
            {title}
          </Link>
          {state === 'incomplete' && <Badge tone="warning">Intervals missing</Badge>}
          {agreeing.map((name) => (
            <Badge key={name} tone="good">
              {name}
            </Badge>
          ))}
        </div>
      ))}
      {data.verdicts.map((verdict) => (
        <p key={verdict} className="small">
          {verdict}
        </p>
      ))}
    </section>
  );
}
