import type { ReactNode } from 'react';
import type { Previewed } from '../../../core/recon/review/preview.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { ChangeDialog } from '../../parts/breaks/ChangeDialog.tsx';
import { reportChange } from '../../parts/breaks/changes.ts';
import { FixDialog } from './FixDialog.tsx';
import { PackageDialog } from '../../parts/breaks/PackageDialog.tsx';
import type { Choice } from '../../parts/places/breaks.ts';

export type Verb = Previewed | 'unmatch' | 'fix' | 'package';

export interface Intent {
  verb: Verb;
  breaks: Choice;
  /** The current break, which a fix and the undoing of a match go by. */
  id: string;
}

interface Props {
  intent: Intent;
  people: string[];
  onClose(): void;
}

export function ActionDialog({ intent, people, onClose }: Props): ReactNode {
  const { verb, breaks, id } = intent;
  if (verb === 'fix') return <FixDialog id={id} onClose={onClose} />;
  if (verb === 'package') return <PackageDialog about={{ breaks }} onClose={onClose} />;
  if (verb !== 'unmatch') return <ChangeDialog verb={verb} chosen={breaks} people={people} onClose={onClose} />;
  return (
    <ConfirmDialog
      title="Undo the match"
      confirm="Undo"
      reason="required"
      draft={`unmatch ${id}`}
      onConfirm={async (reason) => reportChange('Reopened', await call('breaks.unmatch', { id, reason }))}
      onClose={onClose}
    />
  );
}
