import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Notice } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { Differences, differencesOf } from './Differences.tsx';
import type { ModelDraft } from '../../parts/models/drafts.ts';

interface Props {
  draft: ModelDraft;
  /** The model's newest version, unless it is a new model. */
  stored: OutputOf<'models.show'> | undefined;
  onSaved(): void;
  onClose(): void;
}

export function SaveDialog({ draft: { bundle, base, files }, stored, onSaved, onClose }: Props): ReactNode {
  async function save(reason: string): Promise<void> {
    const { name, version, awaitsApproval } = await call('models.save', { bundle, reason: reason || undefined });
    const run = (): void => navigate('new-run', { model: name, isAgain: true });
    onSaved();
    toast(`Saved version ${version} of ${name}`, {
      detail: awaitsApproval ? 'Its runs are what-if until a second person approves it.' : undefined,
      action: files ? undefined : { label: 'New run', run },
    });
    if (files) run();
  }
  return (
    <ConfirmDialog
      title={`Save ${bundle.model.name}`}
      confirm="Save a new version"
      width={640}
      reason="optional"
      disabled={stored && differencesOf(stored.bundle, bundle).length === 0}
      onConfirm={save}
      onClose={onClose}
    >
      {stored && stored.version !== base && (
        <Notice tone="warning">
          This draft did not start from version {stored.version}, the newest. Check that it undoes nothing.
        </Notice>
      )}
      {stored ? <Differences earlier={stored.bundle} later={bundle} /> : <p>This is the model's first version.</p>}
    </ConfirmDialog>
  );
}
