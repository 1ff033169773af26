import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button, IconButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { sweepNow } from '../../parts/inbox/sweeps.ts';
import { Card, Facts } from '../../parts/layout.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { RuleDialog, type ListedRule } from './RuleDialog.tsx';

const goesTo = ({ kind, model, source }: ListedRule): string =>
  kind === 'model' ? `${model}, as ${source}` : kind === 'prices' ? 'Prices' : 'The ledger';

const dueText = ({ due, lag }: ListedRule): string =>
  [due ?? 'Never late', lag > 0 && `${counted(lag, 'business day')} back`].filter(Boolean).join(', ');

interface Asking {
  verb: 'approve' | 'remove' | 'change';
  rule: ListedRule;
}

function Decision({ verb, rule, onClose }: Asking & { onClose(): void }): ReactNode {
  const { name, stamp } = rule;
  const isApproval = verb === 'approve';
  async function decide(text: string): Promise<void> {
    const reason = text || undefined;
    await (isApproval ? call('inbox.approve', { name, stamp, reason }) : call('inbox.remove', { name, reason }));
    void sweepNow();
  }
  const confirm = isApproval ? 'Approve' : 'Remove';
  return (
    <ConfirmDialog
      title={`${confirm} the rule ${name}`}
      confirm={confirm}
      danger={!isApproval}
      reason="optional"
      command={isApproval ? 'inbox.approve' : 'inbox.remove'}
      author={isApproval ? rule.by : undefined}
      onConfirm={decide}
      onClose={onClose}
    >
      <Facts
        facts={[
          ['Folder', rule.folder],
          ['Files', rule.match],
          ['Go to', goesTo(rule)],
          ['Due', dueText(rule)],
          ['From', rule.since],
          ['Read as', [rule.market, ...Object.values(rule.options)].filter(Boolean).join(', ')],
          ['Made by', rule.by],
        ]}
      />
      <p className="muted">
        {isApproval
          ? `These files will be taken with nobody signed in, in the name of ${rule.by}.`
          : 'Its files will not be taken or missed. What it has taken stays.'}
      </p>
    </ConfirmDialog>
  );
}

export function RulesTab({ rules }: { rules: readonly ListedRule[] }): ReactNode {
  const [asking, ask] = useState<Asking>();
  const columns: TableColumn<ListedRule>[] = [
    { title: 'Rule', cell: ({ name }) => name },
    { title: 'Folder', cell: ({ folder }) => <span style={{ overflowWrap: 'anywhere' }}>{folder}</span> },
    { title: 'Files', cell: ({ match }) => match },
    { title: 'Go to', cell: goesTo },
    { title: 'Due', cell: dueText },
    { title: 'From', cell: ({ since }) => since },
    {
      title: 'State',
      cell: ({ awaitsApproval }) =>
        awaitsApproval ? <Badge tone="warning">Awaits approval</Badge> : <Badge tone="good">In force</Badge>,
    },
    {
      title: '',
      numeric: true,
      cell: (rule) => (
        <span className="row">
          {rule.awaitsApproval && (
            <Button compact onClick={() => ask({ verb: 'approve', rule })}>
              Approve
            </Button>
          )}
          <IconButton
            compact
            icon={Pencil}
            label={`Change ${rule.name}`}
            onClick={() => ask({ verb: 'change', rule })}
          />
          <IconButton
            compact
            icon={Trash2}
            label={`Remove ${rule.name}`}
            onClick={() => ask({ verb: 'remove', rule })}
          />
        </span>
      ),
    },
  ];
  const close = (): void => ask(undefined);
  return (
    <Card flush>
      <Table label="Rules" columns={columns} rows={rules} />
      {asking &&
        (asking.verb === 'change' ? (
          <RuleDialog rule={asking.rule} onClose={close} />
        ) : (
          <Decision {...asking} onClose={close} />
        ))}
    </Card>
  );
}
