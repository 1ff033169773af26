import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showName } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input } from '../../parts/inputs.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { usePreview } from '../../parts/use-preview.ts';
import { useQuery } from '../../parts/use-query.ts';
import { sequenceName } from '../../parts/ledger/states.tsx';
import { Warnings } from '../../parts/ledger/Warnings.tsx';
import { openDispute } from '../../parts/places/disputes.ts';
import { Entries, type Preview } from './Entries.tsx';
import { Largest, Totals } from './Figures.tsx';

export type Decision = Pick<InputOf<'review.preview'>, 'verb' | 'lines' | 'dispute'>;

interface Props {
  decision: Decision;
  onClose(): void;
}

const DONE = { approve: 'Approved', reject: 'Rejected', reopen: 'Reopened' };

function LineName({ id }: { id: number }): ReactNode {
  const own = useQuery('ledger.line', { id }, { once: true }).data?.chain.find((line) => line.id === id);
  return <strong>{own ? `${own.node} ${own.cycle} ${own.operatingDay}, ${sequenceName(own.seq)}` : '1 line'}</strong>;
}

function Undecided(props: NonNullable<Preview['undecided']> & { decideFirst(decision: Decision): void }): ReactNode {
  const { note, ids, decideFirst } = props;
  const offers = (['approve', 'reject'] as const).map((verb) => (
    <Button key={verb} compact onClick={() => decideFirst({ verb, lines: { ids } })}>
      {showName(verb)} {ids.length === 1 ? 'it' : 'them'} first
    </Button>
  ));
  return (
    <Notice tone="warning" actions={offers}>
      {note}
    </Notice>
  );
}

function Asking({ decision, decideFirst, onClose }: Props & { decideFirst(decision: Decision): void }): ReactNode {
  const { verb, dispute } = decision;
  const [cap, setCap] = useState('');
  const isBatch = verb === 'approve' && 'view' in decision.lines;
  const lines = isBatch ? { ...decision.lines, maxDelta: cap.trim() || undefined } : decision.lines;
  const only = 'ids' in lines && lines.ids.length === 1 ? lines.ids[0] : undefined;
  const preview = usePreview('review.preview', { verb, lines, dispute }, { keep: true });
  const { data } = preview;
  async function decide(reason: string): Promise<void> {
    const done = await call('review.decide', { verb, lines, dispute, reason, stamp: data?.stamp });
    const posted = done.postings > 0 ? `, posting ${showMoney(done.net, { signed: true })}` : '';
    const opened = done.dispute?.reference;
    const link = opened === undefined ? undefined : { label: `Open ${opened}`, run: () => openDispute(opened) };
    toast(`${DONE[verb]} ${counted(done.lines, 'line')}${posted}`, { action: link });
  }
  const action = data ? `${showName(verb)} ${counted(data.lines, 'line')}` : showName(verb);
  return (
    <ConfirmDialog
      title={dispute ? 'Approve under protest' : `${showName(verb)} revisions`}
      width={only === undefined && verb === 'approve' ? 980 : 740}
      confirm={data?.postings ? `Post ${showMoney(data.net, { signed: true })}` : action}
      danger={verb === 'reject'}
      reason="required"
      startsAtReason
      draft={JSON.stringify(decision)}
      command="review.decide"
      preview={preview}
      refusal={cap === '' ? preview.problem : undefined}
      disabled={!data?.lines}
      onConfirm={decide}
      onClose={onClose}
    >
      {only !== undefined && <LineName id={only} />}
      <div className="row wrap batch-figures">
        {isBatch && (
          <Field label="Leave out what would post more than (optional)">
            <Input inputMode="decimal" placeholder="Dollars, up or down" value={cap} onChange={setCap} />
          </Field>
        )}
        {data && <Totals preview={data} />}
      </div>
      <Loaded query={preview}>
        {(figures) => (
          <div className="decision">
            <div className="stack">
              {figures.undecided && <Undecided {...figures.undecided} decideFirst={decideFirst} />}
              {figures.protested && (
                <Notice>
                  This also opens a dispute with PJM for {showMoney(figures.protested)}. Make its package in Disputes.
                </Notice>
              )}
              <Warnings warnings={figures.warnings} />
              <Entries preview={figures} />
            </div>
            {figures.postings > 1 && <Largest preview={figures} />}
          </div>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}

/** Shows what will post, and asks once. Lines that it would drag into a dispute can be decided on the way. */
export function DecideDialog(props: Props): ReactNode {
  const [first, setFirst] = useState<Decision>();
  if (first) return <DecideDialog decision={first} onClose={() => setFirst(undefined)} />;
  return <Asking {...props} decideFirst={setFirst} />;
}
