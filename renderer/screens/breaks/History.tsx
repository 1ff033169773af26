import type { ReactNode } from 'react';
import type { BreakEvent } from '../../../core/recon/review/history.ts';
import { showMoney, showName, showTime } from '../../../core/base/values/display.ts';
import { Link } from '../../parts/Button.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { openResults } from '../../parts/places/results.ts';

function wordsFor({ kind, status = '', impact, state, assignee, dispute }: BreakEvent): string {
  const figures = [showName(status).toLowerCase(), impact && showMoney(impact, { signed: true })]
    .filter(Boolean)
    .join(', ');
  const settings = [
    state && showName(state),
    assignee !== undefined && `Assigned to ${assignee ?? 'nobody'}`,
    dispute && (state && state !== 'disputed' ? `${dispute} ended` : `Sent in ${dispute}`),
  ];
  return {
    found: `Found: ${figures}`,
    changed: `Changed: ${figures}`,
    withdrawn: 'Withdrawn',
    cleared: 'Cleared',
    note: 'Note',
    set: settings.filter(Boolean).join(' · '),
    match: 'Matched by hand',
    unmatch: 'Match undone',
    undo: 'Undid a change',
  }[kind];
}

export function History({ id, matcher }: { id: string; matcher: string }): ReactNode {
  return (
    <section className="stack tight candidate" aria-label="History">
      <h3 className="eyebrow">History</h3>
      <Loaded query={useQuery('breaks.history', { id })}>
        {(events) => (
          <ol className="timeline">
            {events.toReversed().map((event, place) => (
              <li key={place}>
                <strong>{wordsFor(event)}</strong>
                {event.undone && <span className="muted"> (undone)</span>}
                {event.text && <p className="words">{event.text}</p>}
                <div className="muted small">
                  {event.by} · {showTime(event.at)}
                  {event.run !== undefined && (
                    <>
                      {' · '}
                      <Link onClick={() => openResults({ run: event.run, matcher })}>
                        run {event.run}, for {event.date}
                      </Link>
                    </>
                  )}
                </div>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </section>
  );
}
