import { useState, type ReactNode } from 'react';
import { showMoney, showName, showNumber } from '../../../core/base/values/display.ts';
import type { CitedPrice, CitedTerm } from '../../../core/recon/drill/terms.ts';
import { SourceRows } from '../results/SourceRows.tsx';
import { Loaded, Notice } from '../states.tsx';
import { Table } from '../Table.tsx';
import { useQuery } from '../use-query.ts';
import { orDash, OwnAmount, Pager } from './cells.tsx';
import { Level } from './Level.tsx';
import type { HourOfLine } from './levels.tsx';
import { DRILL_PAGE } from './types.ts';

function Publications({ node, market, component, value, publications }: CitedPrice): ReactNode {
  const title = `${market === 'da' ? 'Day-ahead' : 'Real-time'} ${component} price at ${node}`;
  return (
    <section className="stack tight" aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      {value === null && <p>{publications.length === 0 ? 'None is stored.' : 'These do not give one price.'}</p>}
      {value !== null && publications.length > 1 && (
        <p>
          {showMoney(value)} is the mean of these {publications.length}.
        </p>
      )}
      {publications.length > 0 && (
        <Table
          label="Publications"
          rows={publications}
          columns={[
            { title: 'Import', numeric: true, cell: (one) => one.import },
            { title: 'File', cell: ({ file }) => file },
            { title: 'Line', numeric: true, cell: ({ line }) => line },
            { title: 'Price', numeric: true, cell: ({ price }) => showMoney(price) },
          ]}
        />
      )}
    </section>
  );
}

function Factors({ term: { charge, lack, source, price, prices } }: { term: CitedTerm }): ReactNode {
  return (
    <>
      <strong>{charge}</strong>
      {lack !== null && (
        <Notice tone="critical">
          {showName(lack.slice(0, 1))}
          {lack.slice(1)}. {source.absent && 'The line below is the one that calls for it.'}
        </Notice>
      )}
      <SourceRows rows={[{ ...source, source: source.absent ? '' : source.input }]} all={1} />
      {prices.map((one, place) => (
        <Publications key={place} {...one} />
      ))}
      {prices.length === 0 && price !== null && (
        <p className="muted">The price comes from this line or from the model.</p>
      )}
    </>
  );
}

/** A node's hour, as quantity × price, beside where the chosen term's factors come from. */
export function Terms({ at, node }: { at: HourOfLine; node: string }): ReactNode {
  const [start, setStart] = useState(0);
  const [chosen, choose] = useState<CitedTerm>();
  const query = useQuery('drill.terms', { ...at, node, start, count: DRILL_PAGE }, { once: true });
  const term = query.data?.terms.find((one) => one === chosen) ?? query.data?.terms.at(0);
  return (
    <>
      <div className="drill-list">
        <Loaded query={query}>
          {({ terms, total }) => (
            <>
              <Level<CitedTerm>
                label="Terms"
                rows={terms}
                columns={[
                  { title: 'Interval', cell: ({ interval }) => interval || 'Whole hour' },
                  { title: 'From', cell: ({ source }) => source.input },
                  { title: 'Quantity', numeric: true, cell: ({ quantity }) => orDash(quantity, showNumber) },
                  { title: '× Price', numeric: true, cell: ({ price }) => orDash(price, showMoney) },
                  { title: '= Amount', numeric: true, cell: (one) => <OwnAmount {...one} /> },
                ]}
                startsAt={({ lack }) => lack !== null}
                isCurrent={(one) => one === term}
                onOpen={choose}
                onFocus={choose}
              />
              <Pager start={start} total={total} onStart={setStart} />
            </>
          )}
        </Loaded>
      </div>
      <div className="drill-aside stack" role="group" aria-label="Factors" tabIndex={0}>
        {term && <Factors term={term} />}
      </div>
    </>
  );
}
