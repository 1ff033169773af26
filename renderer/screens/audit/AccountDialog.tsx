import { useState, type ReactNode } from 'react';
import type { Role } from '../../../core/store/accounts/authorize.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input, Select } from '../../parts/inputs.tsx';
import { useWorkspace } from '../../parts/workspace.ts';

export interface AccountChange {
  /** `first` makes the admin whose account turns control on. */
  verb: 'first' | 'add' | 'role' | 'reset' | 'disable';
  name: string;
  role: Role;
}

const ROLES = [
  { value: 'analyst', label: 'Analyst: runs, imports and annotates' },
  { value: 'approver', label: 'Approver: also approves, rejects and closes' },
  { value: 'admin', label: 'Admin: also manages accounts' },
] as const;

const TITLES = {
  first: 'Turn accounts on',
  add: 'Add the account',
  role: 'Change the role',
  reset: 'Set a new passphrase',
  disable: 'Disable the account',
};

export function AccountDialog({ change, onClose }: { change: AccountChange; onClose(): void }): ReactNode {
  const { verb } = change;
  const [name, setName] = useState(change.name);
  const [role, setRole] = useState(change.role);
  const [passphrase, setPassphrase] = useState('');
  const [again, setAgain] = useState('');
  const [old, setOld] = useState('');
  const user = useWorkspace()?.user;
  const isOwnReset = verb === 'reset' && name === user;
  const isNew = verb === 'first' || verb === 'add';
  function save(why: string): Promise<unknown> {
    const reason = why || undefined;
    if (isNew) return call('accounts.add', { name, role, passphrase });
    if (verb === 'reset') return call('accounts.reset', { name, passphrase, old, reason });
    return verb === 'role'
      ? call('accounts.setRole', { name, role, reason })
      : call('accounts.disable', { name, reason });
  }
  return (
    <ConfirmDialog
      title={isNew ? TITLES[verb] : `${TITLES[verb]} of ${name}`}
      confirm={TITLES[verb]}
      command={verb === 'first' ? undefined : isOwnReset ? 'accounts.reset' : 'accounts.setRole'}
      danger={verb === 'disable'}
      reason={isNew ? undefined : 'optional'}
      disabled={passphrase !== again || name.trim() === ''}
      onConfirm={save}
      onClose={onClose}
    >
      {verb === 'first' && (
        <p>
          The first account is an admin, and is yours: it counts as the same person as {user}. Accounts cannot be turned
          off, and only an admin can reset a passphrase.
        </p>
      )}
      {isNew && (
        <Field label="Name">
          <Input value={name} onChange={setName} />
        </Field>
      )}
      {(verb === 'add' || verb === 'role') && (
        <Field label="Role">
          <Select<Role> value={role} options={ROLES} onChange={setRole} />
        </Field>
      )}
      {isOwnReset && (
        <Field label="Old passphrase">
          <Input type="password" value={old} onChange={setOld} />
        </Field>
      )}
      {(isNew || verb === 'reset') && (
        <>
          <Field label="New passphrase" hint="At least 8 characters.">
            <Input type="password" value={passphrase} onChange={setPassphrase} />
          </Field>
          <Field label="The same again" hint={again !== '' && again !== passphrase && 'The two differ.'}>
            <Input type="password" value={again} onChange={setAgain} />
          </Field>
        </>
      )}
    </ConfirmDialog>
  );
}
