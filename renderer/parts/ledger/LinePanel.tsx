import type { ReactNode } from 'react';
import type { Story } from '../../../core/ledger/story.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showName, showTime } from '../../../core/base/values/display.ts';
import { Facts, SidePanel } from '../layout.tsx';
import { Empty, Loaded } from '../states.tsx';
import { useQuery } from '../use-query.ts';
import { SourceRows } from '../results/SourceRows.tsx';
import { LineBadge, STATE_WORDS, stateName } from './states.tsx';
import { Waterfall } from './Waterfall.tsx';

const RESOLVED = {
  unresolved: undefined,
  replaced: 'A later import has replaced it.',
  dismissed: 'It was dismissed, and posts nothing.',
};

function Steps({ steps }: Pick<Story, 'steps'>): ReactNode {
  return (
    <section className="stack tight candidate" aria-label="History">
      <h3 className="eyebrow">History</h3>
      <ol className="timeline">
        {steps.toReversed().map(({ state, delta, action, reason, by, at, entry }, place) => (
          <li key={place}>
            <strong>
              {stateName(state)} {showMoney(delta, { signed: true })}
            </strong>
            {reason && <p className="words">{reason}</p>}
            <div className="muted small">
              {showName(action.replace('ledger.', ''))} by {by} · {showTime(at)} · entry {entry}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Body({ story, children }: { story: Story; children: ReactNode }): ReactNode {
  const { id, state, fault, chain, balance, posting, account, billed, steps } = story;
  const { line, ...origin } = story.source;
  const own = chain.find((step) => step.id === id);
  const lateness =
    own && state === 'out_of_window' && ` It is ${counted(own.ageDays, 'day')} old, against ${own.windowDays}.`;
  return (
    <>
      <p className="words">
        {fault && `${showName(fault)}. `}
        {RESOLVED[story.resolution ?? 'unresolved'] ?? STATE_WORDS[state].why}
        {lateness}
      </p>
      {chain.length > 0 && <Waterfall chain={chain} current={id} />}
      {children}
      {posting && (
        <Facts
          facts={[
            ['Posted', `${showMoney(posting.delta, { signed: true })} to ${account} in ${posting.period}`],
            ['Was due in', posting.duePeriod !== posting.period && posting.duePeriod],
            ['Journal', posting.journal ?? 'Not yet journalled'],
            ['Line hash', <code key="hash">{posting.hash}</code>],
          ]}
        />
      )}
      <SourceRows rows={[{ source: 'Statement', line, origin }]} all={1} />
      <Steps steps={steps} />
      <Facts
        facts={[
          ['On the bill', showMoney(billed, { signed: true })],
          ['Chain posted', showMoney(balance?.posted)],
          ['Chain pending', showMoney(balance?.pending)],
          ['Chain disputed', showMoney(balance?.disputed)],
          ['Latest statement', showMoney(balance?.latest)],
        ]}
      />
    </>
  );
}

/** A line with its chain, its source and its history. `children` go under the chain. */
export function LinePanel(props: { id: number | undefined; onClose(): void; children?: ReactNode }): ReactNode {
  const { id, onClose, children } = props;
  const query = useQuery('ledger.line', id === undefined ? undefined : { id }, { keep: true });
  const { data } = query;
  const own = data?.chain.find((step) => step.id === data.id);
  const title = data ? (
    <>
      <LineBadge state={data.state} />
      <span className="truncate">{own ? `${own.node} ${own.cycle} ${own.operatingDay}` : `Line ${data.id}`}</span>
    </>
  ) : (
    'Line'
  );
  return (
    <SidePanel title={title} onClose={onClose}>
      {id === undefined && <Empty title="No line is chosen" />}
      <Loaded query={query}>{(story) => <Body story={story}>{children}</Body>}</Loaded>
    </SidePanel>
  );
}
