import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input } from '../../parts/inputs.tsx';
import { Notice } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { usePreview } from '../../parts/use-preview.ts';
import { useWorkspace } from '../../parts/workspace.ts';

/** A control's form: its boxes with their present texts, and the change that the typed texts make. */
export interface ChangeForm {
  title: string;
  boxes: [label: string, text: string][];
  changeOf(texts: string[]): InputOf<'controls.preview'>['change'];
}

export function ChangeDialog({ form, onClose }: { form: ChangeForm; onClose(): void }): ReactNode {
  const [texts, setTexts] = useState(form.boxes.map(([, text]) => text));
  const change = form.changeOf(texts.map((text) => text.trim()));
  const preview = usePreview('controls.preview', { change }, { keep: true });
  const { data, problem } = preview;
  const needsSecond = useWorkspace()?.accountsOn;
  async function propose(reason: string): Promise<void> {
    const { summary, inForce } = await call('controls.propose', { change, reason, stamp: data?.stamp });
    toast(inForce ? 'Changed' : 'Proposed, for a second person to approve', { detail: summary });
  }
  return (
    <ConfirmDialog
      title={form.title}
      confirm={needsSecond ? 'Propose' : 'Change'}
      reason="required"
      command="controls.propose"
      preview={preview}
      onConfirm={propose}
      onClose={onClose}
    >
      {form.boxes.map(([label], place) => (
        <Field key={label} label={label}>
          <Input value={texts[place]} onChange={(text) => setTexts(texts.with(place, text))} />
        </Field>
      ))}
      <Notice tone={data ? 'info' : 'neutral'}>
        {data ? `${data.summary}. ${data.effect} It applies only from now on.` : problem?.cause}
      </Notice>
    </ConfirmDialog>
  );
}
