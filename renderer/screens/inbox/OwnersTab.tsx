import { Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { showName } from '../../../core/base/values/display.ts';
import { Button, IconButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input, Select } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { attempt } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';

const ANY = { value: '', label: 'Any' } as const;

function RouteDialog({ onClose }: { onClose(): void }): ReactNode {
  const [route, setRoute] = useState<InputOf<'inbox.route'>>({ owner: '' });
  const edit = (change: Partial<typeof route>): void => setRoute({ ...route, ...change });
  const models = useQuery('models.list', {}).data?.map(({ name }) => name) ?? [];
  const causes = useQuery('inbox.causes', {}).data?.map((value) => ({ value, label: showName(value) })) ?? [];
  const accounts = useQuery('accounts.list', {}).data ?? [];
  const people = accounts.filter(({ disabled }) => !disabled).map(({ name }) => name);
  return (
    <ConfirmDialog
      title="Give new breaks an owner"
      confirm="Add the route"
      command="inbox.route"
      disabled={route.owner.trim() === ''}
      onConfirm={() => call('inbox.route', route)}
      onClose={onClose}
    >
      <Field label="Owner">
        {accounts.length > 0 ? (
          <Select
            options={[{ value: '', label: 'Choose' }, ...people]}
            value={route.owner}
            onChange={(owner) => edit({ owner })}
          />
        ) : (
          <Input maxLength={100} value={route.owner} onChange={(owner) => edit({ owner })} />
        )}
      </Field>
      <Field label="Counterparty" hint="As Breaks shows it. Blank for any.">
        <Input value={route.counterparty ?? ''} onChange={(name) => edit({ counterparty: name || undefined })} />
      </Field>
      <div className="columns">
        <Field label="Model">
          <Select
            options={[ANY, ...models]}
            value={route.model ?? ''}
            onChange={(name) => edit({ model: name || undefined })}
          />
        </Field>
        <Field label="Cause">
          <Select
            options={[ANY, ...causes]}
            value={route.cause ?? ''}
            onChange={(name) => edit({ cause: name || undefined })}
          />
        </Field>
      </div>
    </ConfirmDialog>
  );
}

export function OwnersTab(): ReactNode {
  const routes = useQuery('inbox.routes', {});
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button compact icon={Plus} onClick={() => setAdding(true)}>
      Add a route
    </Button>
  );
  return (
    <Card title="A new break goes to the first route that it fits" actions={add} flush>
      <Loaded query={routes}>
        {(rows) => (
          <Table
            label="Routes"
            rows={rows}
            empty="There is no route, so new breaks have no owner."
            columns={[
              { title: 'Owner', cell: ({ owner }) => owner },
              { title: 'Counterparty', cell: ({ counterparty }) => counterparty ?? ANY.label },
              { title: 'Model', cell: ({ model }) => model ?? ANY.label },
              { title: 'Cause', cell: ({ cause }) => (cause ? showName(cause) : ANY.label) },
              {
                title: '',
                width: 48,
                cell: ({ route, owner }) => (
                  <IconButton
                    compact
                    icon={Trash2}
                    label={`Remove the route to ${owner}`}
                    onClick={() => attempt(() => call('inbox.unroute', { route }))}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {isAdding && <RouteDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
