import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { showMoney, showTime } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { usePreview } from '../../parts/use-preview.ts';
import { useQuery } from '../../parts/use-query.ts';
import { BillControls } from './BillControls.tsx';
import { PartyControls } from './PartyControls.tsx';
import { ChangeButton, SettingsTable, wholeNumber, type Setting } from './SettingsTable.tsx';
import { ChangeDialog, type ChangeForm } from './ChangeDialog.tsx';
import type { Cycle } from '../../../core/ledger/control-types.ts';

type Controls = OutputOf<'controls.show'>;
type Verb = 'Approve' | 'Reject';

const cycleForm = (now?: Cycle): ChangeForm => ({
  title: now ? `Change cycle ${now.cycle}` : 'Add a cycle',
  boxes: [
    ...(now ? [] : [['Cycle', ''] as [string, string]]),
    ['Revision window, in days', String(now?.windowDays ?? '')],
    ['GL account', now?.account ?? ''],
    ['GL period offset, in days', String(now?.offsetDays ?? 0)],
  ],
  changeOf(texts) {
    const [cycle, window, account, offset] = now ? [now.cycle, ...texts] : texts;
    return { control: 'cycles', cycle, windowDays: wholeNumber(window), account, offsetDays: wholeNumber(offset) };
  },
});

const centreForm = (node = '', centre = ''): ChangeForm => ({
  title: 'Cost centre of a node',
  boxes: [
    ['Node', node],
    ['Cost centre, or empty for none', centre],
  ],
  changeOf: ([named, given]) => ({ control: 'accounts', costCentres: [[named, given]] }),
});

function settingsOf({ materiality, payableAccount, costCentres }: Controls): Setting[] {
  const limit: ChangeForm = {
    title: 'Change materiality',
    boxes: [['Materiality, in dollars', materiality]],
    changeOf: ([text]) => ({ control: 'materiality', materiality: text }),
  };
  const payable: ChangeForm = {
    title: 'Change the payable account',
    boxes: [['Settlement payable account', payableAccount]],
    changeOf: ([text]) => ({ control: 'accounts', payableAccount: text }),
  };
  return [
    ['Materiality', showMoney(materiality), limit],
    ['Settlement payable account', payableAccount, payable],
    ...costCentres.map(([node, centre]): Setting => [`Cost centre of ${node}`, centre, centreForm(node, centre)]),
  ];
}

function VerdictDialog({ proposal, verb, onClose }: { proposal: number; verb: Verb; onClose(): void }): ReactNode {
  const verdict = { proposal, approve: verb === 'Approve' };
  const preview = usePreview('controls.previewDecision', verdict);
  return (
    <ConfirmDialog
      title={`${verb} proposal ${proposal}`}
      confirm={verb}
      reason="required"
      command="controls.decide"
      preview={preview}
      refusal={preview.problem}
      onConfirm={(reason) => call('controls.decide', { ...verdict, reason, stamp: preview.data?.stamp })}
      onClose={onClose}
    >
      <Loaded query={preview}>
        {({ summary, effect }) => (
          <p>
            <strong>{summary}.</strong> {effect}
          </p>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}

function Proposal({ proposal, summary, effect, reason, by, at }: Controls['proposals'][number]): ReactNode {
  const [verb, setVerb] = useState<Verb>();
  const buttons = (['Approve', 'Reject'] as const).map((one) => (
    <Button key={one} compact onClick={() => setVerb(one)}>
      {one}
    </Button>
  ));
  return (
    <Notice tone="warning" actions={buttons}>
      <strong>{summary}.</strong> {effect}
      <p className="muted words">
        Proposed by {by}, {showTime(at)}: {reason}
      </p>
      {verb && <VerdictDialog proposal={proposal} verb={verb} onClose={() => setVerb(undefined)} />}
    </Notice>
  );
}

export function ControlsTab(): ReactNode {
  const query = useQuery('controls.show', {});
  const [form, setForm] = useState<ChangeForm>();
  const add = (title: string, blank: ChangeForm): ReactNode => (
    <Button compact icon={Plus} onClick={() => setForm(blank)}>
      {title}
    </Button>
  );
  return (
    <div className="stack padded">
      <Loaded query={query}>
        {(controls) => (
          <>
            {controls.proposals.map((proposal) => (
              <Proposal key={proposal.proposal} {...proposal} />
            ))}
            <Card title="Cycles" actions={add('Add a cycle', cycleForm())} flush>
              <Table
                label="Cycles"
                rows={controls.cycles}
                columns={[
                  { title: 'Cycle', cell: ({ cycle }) => cycle },
                  { title: 'GL account', cell: ({ account }) => account },
                  { title: 'Revision window, in days', numeric: true, cell: ({ windowDays }) => windowDays },
                  { title: 'GL period offset, in days', numeric: true, cell: ({ offsetDays }) => offsetDays },
                  {
                    title: '',
                    width: 110,
                    cell: (cycle) => <ChangeButton name={cycle.cycle} onClick={() => setForm(cycleForm(cycle))} />,
                  },
                ]}
              />
            </Card>
            <Card title="Alerts and journals" actions={add('Add a cost centre', centreForm())} flush>
              <SettingsTable label="Settings" settings={settingsOf(controls)} onChange={setForm} />
            </Card>
            <BillControls controls={controls} onChange={setForm} />
            <PartyControls controls={controls} onChange={setForm} />
          </>
        )}
      </Loaded>
      {form && <ChangeDialog form={form} onClose={() => setForm(undefined)} />}
    </div>
  );
}
