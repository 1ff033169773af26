import { useState, type ReactNode } from 'react';
import type { WorkingState } from '../../../core/recon/breaks/annotations.ts';
import type { Preview, Previewed } from '../../../core/recon/review/preview.ts';
import { counted } from '../../../core/base/problem.ts';
import { showName, showTally } from '../../../core/base/values/display.ts';
import { call } from '../call.ts';
import { ConfirmDialog } from '../Dialog.tsx';
import { Field, Input } from '../inputs.tsx';
import { Notice } from '../states.tsx';
import { usePreview } from '../use-preview.ts';
import { useWorkspace } from '../workspace.ts';
import { report, reportChange } from './changes.ts';
import type { Choice } from '../places/breaks.ts';

export const WORDING: Record<Previewed, { title: string; confirm: string; done: string }> = {
  note: { title: 'Add a note', confirm: 'Add the note', done: 'Added the note to' },
  assign: { title: 'Assign an owner', confirm: 'Assign', done: 'Assigned' },
  match: { title: 'Match by hand', confirm: 'Match', done: 'Matched' },
  accepted: { title: 'Accept', confirm: 'Accept', done: 'Accepted' },
  open: { title: 'Reopen', confirm: 'Reopen', done: 'Reopened' },
  investigating: { title: 'Mark as investigating', confirm: 'Mark them', done: 'Marked as investigating:' },
  disputed: { title: 'Mark as disputed', confirm: 'Mark them', done: 'Marked as disputed:' },
};

/** The states that one break takes at a key, with no form. */
export const isPlainState = (verb: string): verb is Exclude<WorkingState, 'accepted'> =>
  verb === 'open' || verb === 'investigating' || verb === 'disputed';

function Figures({ verb, preview }: { verb: Previewed; preview: Preview | undefined }): ReactNode {
  if (!preview) return <p>{'\u00a0'}</p>;
  const { overwrites, warnings } = preview;
  const listed = overwrites.map(({ name, count }) =>
    verb === 'assign' ? `${name} on ${counted(count, 'break')}` : `“${showName(name)}” on ${counted(count, 'break')}`,
  );
  const losesWork = overwrites.some(({ name }) => verb === 'assign' || name !== 'open');
  return (
    <>
      <p className="muted">{showTally(preview)}.</p>
      {(losesWork || (isPlainState(verb) && listed.length > 0)) && (
        <Notice tone={losesWork ? 'warning' : 'info'}>This replaces {listed.join(', ')}.</Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

interface Props {
  verb: Previewed;
  chosen: Choice;
  people?: string[];
  onClose(): void;
}

export function ChangeDialog({ verb, chosen, people = [], onClose }: Props): ReactNode {
  // The stamp holds the change to the breaks that the dialog shows, so a filter's count may move until then.
  const breaks = 'view' in chosen ? { ...chosen, count: undefined } : chosen;
  const preview = usePreview('breaks.preview', { breaks, verb });
  const [owner, setOwner] = useState(useWorkspace()?.user ?? '');
  const { done, ...wording } = WORDING[verb];

  async function commit(text: string): Promise<void> {
    const agreed = { breaks, stamp: preview.data?.stamp };
    if (verb === 'note') return report(done, await call('breaks.note', { ...agreed, text }));
    if (verb === 'match') return reportChange(done, await call('breaks.match', { ...agreed, reason: text }));
    const setting = verb === 'assign' ? { assignee: owner.trim() || null } : { state: verb, reason: text || undefined };
    return reportChange(done, await call('breaks.set', { ...agreed, ...setting }));
  }

  return (
    <ConfirmDialog
      {...wording}
      command="breaks.set"
      reason={verb === 'assign' ? undefined : isPlainState(verb) ? 'optional' : 'required'}
      reasonLabel={verb === 'note' ? 'Note' : undefined}
      draft={`${verb} ${JSON.stringify(breaks)}`}
      preview={preview}
      refusal={preview.problem}
      onConfirm={commit}
      onClose={onClose}
    >
      <Figures verb={verb} preview={preview.data} />
      {verb === 'assign' && (
        <>
          <Field label="Owner" hint="Leave it empty for nobody.">
            <Input list="people" value={owner} onChange={setOwner} />
          </Field>
          <datalist id="people">
            {people.map((person) => (
              <option key={person} value={person} />
            ))}
          </datalist>
        </>
      )}
    </ConfirmDialog>
  );
}
