import { Ellipsis, UserPlus, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { showName } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button, IconButton } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';
import { Menu } from '../../parts/Menu.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { AccountDialog, type AccountChange } from './AccountDialog.tsx';

type Account = OutputOf<'accounts.list'>[number];

export function AccountsTab(): ReactNode {
  const query = useQuery('accounts.list', {});
  const [change, setChange] = useState<AccountChange>();
  const menu = ({ name, role, disabled }: Account): ReactNode => (
    <Menu
      items={[
        { title: 'Change the role', run: () => setChange({ verb: 'role', name, role }) },
        {
          title: disabled ? 'Enable, with a new passphrase' : 'Set a new passphrase',
          run: () => setChange({ verb: 'reset', name, role }),
        },
        !disabled && { title: 'Disable', danger: true, run: () => setChange({ verb: 'disable', name, role }) },
      ]}
    >
      <IconButton compact icon={Ellipsis} label={`Manage ${name}`} />
    </Menu>
  );
  const off = (
    <Empty
      icon={Users}
      title="Accounts are off"
      actions={
        <Button variant="primary" onClick={() => setChange({ verb: 'first', name: '', role: 'admin' })}>
          Turn accounts on
        </Button>
      }
    >
      One person does everything, and the log marks names as unverified. With accounts, every change needs a passphrase,
      and nobody decides a line that they imported or a change that they proposed.
    </Empty>
  );
  const add = (
    <Button compact icon={UserPlus} onClick={() => setChange({ verb: 'add', name: '', role: 'analyst' })}>
      Add an account
    </Button>
  );
  const on = (accounts: Account[]): ReactNode => (
    <div className="stack padded">
      <Card title="Accounts" actions={add} flush>
        <Table
          label="Accounts"
          rows={accounts}
          columns={[
            { title: 'Name', cell: ({ name }) => name },
            { title: 'Role', cell: ({ role }) => showName(role) },
            { title: 'State', cell: ({ disabled }) => (disabled ? <Badge>Disabled</Badge> : 'Active') },
            { title: '', width: 56, cell: menu },
          ]}
        />
      </Card>
      <p className="muted">
        Accounts control changes. Whoever can read the workspace file can read its data, and tampering with the file is
        detected by Verify, not prevented.
      </p>
    </div>
  );
  return (
    <>
      <Loaded query={query}>{(accounts) => (accounts.length === 0 ? off : on(accounts))}</Loaded>
      {change && <AccountDialog change={change} onClose={() => setChange(undefined)} />}
    </>
  );
}
