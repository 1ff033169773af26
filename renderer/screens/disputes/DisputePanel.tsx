import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showBytes, showMoney, showName, showNumber, showTime } from '../../../core/base/values/display.ts';
import { Button, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { Facts, SidePanel } from '../../parts/layout.tsx';
import { Warnings } from '../../parts/ledger/Warnings.tsx';
import { openBreak } from '../../parts/places/breaks.ts';
import { openLines } from '../../parts/places/ledger.ts';
import { Loaded, Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { attempt } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';

type Story = OutputOf<'disputes.show'>;

function Timeline({ reference, timeline }: Story): ReactNode {
  const save = (name: string, attachment: string): unknown =>
    attempt(() =>
      saveAs('Save the attachment', name, (out) => call('disputes.saveAttachment', { reference, attachment, out })),
    );
  return (
    <section className="stack tight" aria-label="Timeline">
      <h3 className="eyebrow">Timeline</h3>
      <ol className="timeline">
        {timeline.toReversed().map(({ entry, title, text, attachments, by, at }) => (
          <li key={entry}>
            <strong>{title}</strong>
            {text && <p className="words">{text}</p>}
            {attachments.map(({ name, sha256, size }, place) => (
              <p key={place} className="row">
                <Paperclip size={14} />
                <Link className="truncate" onClick={() => save(name, sha256)}>
                  {name}
                </Link>
                <span className="muted small">{showBytes(size)}</span>
              </p>
            ))}
            <div className="muted small">
              {by} · {showTime(at)}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

const Items = ({ itemsNow, count, model }: Story): ReactNode => (
  <section className="stack tight" aria-label="Items">
    <h3 className="eyebrow">{itemsNow.length < count ? `${itemsNow.length} of ${counted(count, 'item')}` : 'Items'}</h3>
    <Table
      label="Items"
      rows={itemsNow}
      onOpen={({ id }) => (model === null ? openLines({ id }) : openBreak(model, id))}
      columns={[
        { title: 'What', cell: ({ what }) => what },
        { title: 'State', cell: ({ state }) => showName(state) },
        { title: 'Amount', numeric: true, cell: ({ amount }) => showMoney(amount) },
      ]}
    />
  </section>
);

interface Props {
  reference: string;
  onRecover(): void;
  onClose(): void;
}

export function DisputePanel({ reference, onRecover, onClose }: Props): ReactNode {
  const query = useQuery('disputes.show', { reference }, { keep: true });
  const { data } = query;
  const recover = (
    <Button compact onClick={onRecover}>
      Recover
    </Button>
  );
  return (
    <SidePanel
      title={<span className="truncate">{data ? `${data.reference} with ${data.party}` : reference}</span>}
      onClose={onClose}
    >
      <Loaded query={query}>
        {(story) => (
          <>
            <Facts
              facts={[
                ['Claimed', `${showMoney(story.amount)}${story.revision > 1 ? `, in revision ${story.revision}` : ''}`],
                ['Recovered', showMoney(story.recovered)],
                ['Written off', showMoney(story.writtenOff)],
                ['Outstanding', <strong key="rest">{showMoney(story.outstanding)}</strong>],
                [
                  'Its items now',
                  `${showMoney(story.now)}${story.unknown > 0 ? `, and ${showNumber(story.unknown)} of unknown amount` : ''}`,
                ],
              ]}
            />
            <Warnings warnings={story.warnings} />
            {story.credits.map(({ id, evidence }) => (
              <Notice key={id} tone="good" actions={recover}>
                {evidence}
              </Notice>
            ))}
            <Timeline {...story} />
            <Items {...story} />
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}
