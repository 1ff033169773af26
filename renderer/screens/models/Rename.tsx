import { Pencil } from 'lucide-react';
import { createContext, use, useState, type ReactNode } from 'react';
import type { Nameable } from '../../../core/engine/models/rename.ts';
import { IconButton } from '../../parts/Button.tsx';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input } from '../../parts/inputs.tsx';

/** Renames something in the draft. A name that cannot be had is refused. */
export const RenameContext = createContext<(what: Nameable, from: string, to: string) => Promise<void>>(async () => {});

const HINTS = {
  field: 'Every rule follows, and so does each source that shares the field. Files keep their headers.',
  source: 'Every matcher follows. A scheduled command must give its files under the new name.',
  mapping: 'Every field and rule that uses it follows.',
};

export function Rename({ what, name }: { what: Nameable; name: string }): ReactNode {
  const rename = use(RenameContext);
  const [typed, setTyped] = useState<string>();
  const title = `Rename the ${what.kind} ${name}`;
  return (
    <>
      <IconButton compact icon={Pencil} label={title} onClick={() => setTyped(name)} />
      {typed !== undefined && (
        <ConfirmDialog
          title={title}
          confirm="Rename"
          width={420}
          disabled={['', name].includes(typed.trim())}
          onConfirm={() => rename(what, name, typed.trim())}
          onClose={() => setTyped(undefined)}
        >
          <Field label="Name" hint={HINTS[what.kind]}>
            <Input maxLength={200} value={typed} onChange={setTyped} />
          </Field>
        </ConfirmDialog>
      )}
    </>
  );
}
