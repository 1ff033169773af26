import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../core/commands/map.ts';
import { counted } from '../../../core/problem.ts';
import { showMoney, showName, showNumber } from '../../../core/values/display.ts';
import { call } from '../../shared/call.ts';
import { ConfirmDialog } from '../../shared/Dialog.tsx';
import { Field, Input } from '../../shared/inputs.tsx';
import { Stat } from '../../shared/layout.tsx';
import { Loaded, Notice } from '../../shared/states.tsx';
import { Table } from '../../shared/Table.tsx';
import { toast } from '../../shared/toast.ts';
import { usePreview } from '../../shared/use-preview.ts';
import { useQuery } from '../../shared/use-query.ts';
import { sequenceName } from '../ledger/states.tsx';
import { Entries, type Preview } from './Entries.tsx';

export type Decision = Pick<InputOf<'review.preview'>, 'verb' | 'lines'>;

const DONE = { approve: 'Approved', reject: 'Rejected', reopen: 'Reopened' };
const MOST_WARNINGS = 4;

const Figures = ({ preview }: { preview: Preview }): ReactNode => (
  <>
    <div className="columns batch-figures">
      <Stat label="Lines" value={showNumber(preview.lines)} />
      <Stat label="Net" value={showMoney(preview.net, { signed: true })} />
      <Stat label="Gross" value={showMoney(preview.gross)} />
    </div>
    <Entries preview={preview} />
    {preview.postings > 1 && (
      <Table
        label="Largest lines"
        rows={preview.largest}
        columns={[
          { title: 'Largest lines', cell: ({ node, cycle, operatingDay }) => `${node} ${cycle} ${operatingDay}` },
          { title: 'Statement', cell: ({ seq }) => sequenceName(seq) },
          { title: 'Posts', numeric: true, cell: ({ delta }) => showMoney(delta, { signed: true }) },
        ]}
      />
    )}
  </>
);

/** Names a single line, and says what rejecting the chosen lines puts in dispute. */
function Chosen({ verb, ids }: { verb: Decision['verb']; ids: number[] }): ReactNode {
  const story = useQuery('ledger.line', ids.length === 1 ? { id: ids[0] } : undefined, { once: true }).data;
  const own = story?.chain.find(({ id }) => id === story.id);
  const asked = verb === 'reject' ? ({ verb: 'approve', lines: { ids }, asAnyone: true } as const) : undefined;
  const refused = useQuery('review.preview', asked, { once: true }).data;
  return (
    <p>
      <strong>
        {own ? `${own.node} ${own.cycle} ${own.operatingDay}, ${sequenceName(own.seq)}` : counted(ids.length, 'line')}
      </strong>
      {refused && `: ${showMoney(refused.net, { signed: true })} will not post.`}
    </p>
  );
}

/** Shows what will post, and asks once. */
export function DecideDialog({ decision, onClose }: { decision: Decision; onClose(): void }): ReactNode {
  const [cap, setCap] = useState('');
  const { verb } = decision;
  const isBatch = verb === 'approve' && 'view' in decision.lines;
  const lines = isBatch ? { ...decision.lines, maxDelta: cap.trim() || undefined } : decision.lines;
  const query = usePreview('review.preview', { verb, lines }, { keep: true });
  const { data } = query;
  async function decide(reason: string): Promise<void> {
    const done = await call('review.decide', { verb, lines, reason, stamp: data?.stamp });
    const posted = done.postings > 0 ? `, posting ${showMoney(done.net, { signed: true })}` : '';
    toast(`${DONE[verb]} ${counted(done.lines, 'line')}${posted}`);
  }
  const action = data ? `${showName(verb)} ${counted(data.lines, 'line')}` : showName(verb);
  return (
    <ConfirmDialog
      title={`${showName(verb)} revisions`}
      width={580}
      confirm={data?.postings ? `Post ${showMoney(data.net, { signed: true })}` : action}
      danger={verb === 'reject'}
      reason="required"
      draft={JSON.stringify(decision)}
      command="review.decide"
      preview={query}
      refusal={cap === '' ? query.problem : undefined}
      disabled={!data?.lines}
      onConfirm={decide}
      onClose={onClose}
    >
      {'ids' in lines && <Chosen verb={verb} ids={lines.ids} />}
      {isBatch && (
        <Field label="Leave out what would post more than (optional)">
          <Input inputMode="decimal" placeholder="Dollars, up or down" value={cap} onChange={setCap} />
        </Field>
      )}
      <Loaded query={query}>
        {(preview) => (
          <>
            {verb === 'reject' && (
              <p>A rejected revision is in dispute until it is reopened. A conflict is dismissed.</p>
            )}
            {preview.warnings.slice(0, MOST_WARNINGS).map((warning) => (
              <Notice key={warning} tone="warning">
                {warning}
              </Notice>
            ))}
            {preview.postings > 0 ? <Figures preview={preview} /> : <Entries preview={preview} />}
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}
