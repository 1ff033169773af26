import { useState, type ReactNode } from 'react';
import { call } from '../parts/call.ts';
import { ConfirmDialog } from '../parts/Dialog.tsx';
import { Field, Input } from '../parts/inputs.tsx';
import { useQuery } from '../parts/use-query.ts';

/** A browser has no save dialog for the server's disk, so there a new workspace goes in the data folder. */
export function NameWorkspace({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState('');
  const folder = useQuery('workspace.about', {}).data?.dataFolder;
  return (
    <ConfirmDialog
      title="Make a workspace"
      confirm="Make it"
      disabled={folder === undefined || name.trim() === ''}
      onConfirm={() => call('workspace.create', { path: `${folder}/${name.trim()}.tieout` })}
      onClose={onClose}
    >
      <Field label="Name" hint={folder && `It will be kept in ${folder}.`}>
        <Input value={name} onChange={setName} pattern="[^\/\\]*" title="A name with no slash in it" />
      </Field>
    </ConfirmDialog>
  );
}
