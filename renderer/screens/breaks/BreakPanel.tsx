import { Link2, Unlink, Wand2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Detail } from '../../../core/recon/review/detail.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showName, showTime } from '../../../core/base/values/display.ts';
import { Button, Link } from '../../parts/Button.tsx';
import { DrillOffer } from '../../parts/drill/DrillOffer.tsx';
import { Facts, SidePanel } from '../../parts/layout.tsx';
import { Empty, Loaded, Notice } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { PublishedPrice } from '../../parts/results/PublishedPrice.tsx';
import { Explanation } from '../../parts/results/Explanation.tsx';
import { FieldTable } from '../../parts/results/FieldTable.tsx';
import { RivalSets } from '../../parts/results/RivalSets.tsx';
import { SourceRows } from '../../parts/results/SourceRows.tsx';
import type { Verb } from './ActionDialog.tsx';
import { StateBadge } from '../../parts/breaks/badges.tsx';
import { History } from './History.tsx';
import { openDispute } from '../../parts/places/disputes.ts';
import { openBreak } from '../../parts/places/breaks.ts';

interface Props {
  detail: Detail;
  /** Acts on this break alone, whatever is selected. */
  act(verb: Verb): void;
}

function Standing({ detail, act }: Props): ReactNode {
  const { state, moved, cause, evidence, isFixable, partner, jointWith, matchedWith, matchedCount, model, id } = detail;
  if (matchedCount > 0) {
    return (
      <Notice
        tone="good"
        actions={
          <Button compact icon={Unlink} onClick={() => act('unmatch')}>
            Undo
          </Button>
        }
      >
        Matched by hand with{' '}
        <Link onClick={() => openBreak(model, id, ...matchedWith)}>{counted(matchedCount, 'other break')}</Link>.
      </Notice>
    );
  }
  if (state === 'withdrawn')
    return (
      <Notice tone="warning">
        {moved ? 'Its rows are now in another break.' : 'Its rows are no longer in the files.'} It stays here until
        someone accepts it.
      </Notice>
    );
  return (
    evidence && (
      <Notice>
        <div className="stack tight">
          <p>
            <strong>{cause ? showName(cause) : 'No cause'}.</strong> {evidence}.
          </p>
          {jointWith.length > 0 && (
            <p>
              It is one fault with{' '}
              <Link onClick={() => openBreak(model, id, ...jointWith)}>{counted(jointWith.length, 'other break')}</Link>
              . They are worked and disputed together.
            </p>
          )}
          <div className="row wrap">
            {isFixable && (
              <Button compact icon={Wand2} keys="shift+f" onClick={() => act('fix')}>
                Preview a fix
              </Button>
            )}
            {partner && state !== 'accepted' && (
              <Button compact icon={Link2} keys="m" onClick={() => act('match')}>
                Match the two
              </Button>
            )}
          </div>
        </div>
      </Notice>
    )
  );
}

/** The run's own account of it, unless the queue knows more: a partner, or that the row has since stood alone. */
function Difference({ detail }: { detail: Detail }): ReactNode {
  const { at, status, fields, sources, hasPartnerRow, reason } = detail;
  const { data } = useQuery('results.explain', at);
  if (data?.status === status && !hasPartnerRow) return <Explanation explained={data} />;
  return (
    <>
      <p className="muted">
        {hasPartnerRow
          ? 'Beside the unmatched row that differs in one thing only.'
          : `${showName(reason.slice(0, 1))}${reason.slice(1)}.`}
      </p>
      <FieldTable fields={fields} sources={sources} />
      {data?.status === status && data.search && <RivalSets at={at} />}
      {data?.status === status && data.price && <PublishedPrice {...data.price} />}
    </>
  );
}

function Body({ detail, act }: Props): ReactNode {
  const { id, matcher, notes, assignee, dispute, firstSeen, ageDays, rows, rowCount } = detail;
  return (
    <>
      <Standing detail={detail} act={act} />
      {notes.length > 0 && (
        <section className="stack tight" aria-label="Notes">
          {notes.map(({ by, at, text }, place) => (
            <blockquote key={place} className="note">
              <p className="words">{text}</p>
              <span className="muted small">
                {by} · {showTime(at)}
              </span>
            </blockquote>
          ))}
        </section>
      )}
      <DrillOffer of={{ run: detail.at.run, matcher: detail.at.matcher }} row={detail.at.line} />
      <Difference detail={detail} />
      <SourceRows rows={rows} all={rowCount} />
      <History id={id} matcher={matcher} />
      <Facts
        facts={[
          ['First seen', `${firstSeen}, ${counted(ageDays, 'day')} before the latest run`],
          ['Owner', assignee],
          [
            'Dispute',
            dispute && (
              <Link key="dispute" onClick={() => openDispute(dispute)}>
                {dispute}
              </Link>
            ),
          ],
          ['Matcher', matcher],
          ['Id', <code key="id">{id}</code>],
        ]}
      />
    </>
  );
}

export function BreakPanel({
  id,
  act,
  onClose,
}: {
  id: string | undefined;
  act: Props['act'];
  onClose(): void;
}): ReactNode {
  const query = useQuery('breaks.show', id === undefined ? undefined : { id }, { keep: true });
  const { data } = query;
  const title = data ? (
    <>
      <StateBadge state={data.state} />
      <span className="truncate">{showName(data.status)}</span>
      <span className="num">{showMoney(data.impact, { signed: true })}</span>
    </>
  ) : (
    'Break'
  );
  return (
    <SidePanel title={title} onClose={onClose}>
      {id === undefined && <Empty title="No break is chosen" />}
      <Loaded query={query}>{(detail) => <Body detail={detail} act={act} />}</Loaded>
    </SidePanel>
  );
}
