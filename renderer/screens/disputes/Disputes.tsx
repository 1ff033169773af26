import { CalendarClock, Eraser, HandCoins, Package, Reply, Scale } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { showMoney } from '../../../core/base/values/display.ts';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { Badge } from '../../parts/Badge.tsx';
import { DisputeDue } from '../../parts/breaks/DisputeDue.tsx';
import { PackageDialog } from '../../parts/breaks/PackageDialog.tsx';
import { Button, CommandButton } from '../../parts/Button.tsx';
import { useHotkey } from '../../parts/hotkeys.ts';
import { Screen } from '../../parts/layout.tsx';
import { navigate, updateParams } from '../../parts/navigation.ts';
import type { DisputesParams } from '../../parts/places/disputes.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { useKeysHeld } from '../../parts/type-ahead.ts';
import { useQuery } from '../../parts/use-query.ts';
import { DeadlinesDialog } from './DeadlinesDialog.tsx';
import { DisputePanel } from './DisputePanel.tsx';
import { ReplyDialog } from './ReplyDialog.tsx';
import { RecoverDialog, WriteOffDialog } from './SettleDialogs.tsx';
import './disputes.css';

const Claimed = ({ amount, now, isOpen }: DisputeStanding): ReactNode => (
  <>
    {isOpen && now !== null && now !== amount && (
      <Badge tone="warning" title={`Its items amount to ${showMoney(now)} now.`}>
        Changed
      </Badge>
    )}{' '}
    {showMoney(amount)}
  </>
);

const COLUMNS: TableColumn<DisputeStanding>[] = [
  { title: 'Reference', cell: ({ reference }) => reference },
  { title: 'With', cell: ({ party }) => party },
  { title: 'Claimed', numeric: true, cell: Claimed },
  { title: 'Recovered', numeric: true, cell: ({ recovered }) => showMoney(recovered) },
  { title: 'Outstanding', numeric: true, cell: ({ outstanding }) => showMoney(outstanding) },
  { title: 'Reply due', numeric: true, cell: DisputeDue },
];

const PackageAgain = ({ dispute, onClose }: { dispute: DisputeStanding; onClose(): void }): ReactNode => (
  <PackageDialog
    about={dispute.subject === 'ledger' ? { lines: dispute.items.map(Number) } : { breaks: { ids: dispute.items } }}
    initial={{ reference: dispute.reference, to: dispute.party }}
    onClose={onClose}
  />
);

const DIALOGS = { reply: ReplyDialog, recover: RecoverDialog, writeOff: WriteOffDialog, pack: PackageAgain };

const NONE = (
  <Empty
    icon={Scale}
    title="No dispute has been sent"
    actions={<Button onClick={() => navigate('breaks')}>Work the breaks</Button>}
  >
    Make a package of breaks or rejected revisions, or approve a revision under protest, and it is followed here.
  </Empty>
);

export function Disputes({ params }: { params: DisputesParams }): ReactNode {
  const query = useQuery('disputes.list', {});
  const all = query.data ?? [];
  const dispute = all.find(({ reference }) => reference === params.reference) ?? all.at(0);
  const [asking, setAsking] = useState<{ verb: keyof typeof DIALOGS; dispute: DisputeStanding }>();
  const [isSetting, setSetting] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  useKeysHeld(query.loading);

  const place = dispute ? all.indexOf(dispute) : -1;
  const step = (by: number): void => updateParams({ reference: (all[place + by] ?? dispute)?.reference });
  useHotkey('j', () => step(1));
  useHotkey('k', () => step(-1));
  const isAsking = asking !== undefined || isSetting;
  useEffect(() => {
    if (!isAsking) list.current?.querySelectorAll<HTMLElement>('tbody tr')[place]?.focus();
  }, [place, isAsking]);

  const ask = (verb: keyof typeof DIALOGS): void => setAsking(dispute && { verb, dispute });
  const isEnded = !dispute?.isOpen;
  const actions = (
    <>
      <CommandButton title="Deadlines" icon={CalendarClock} keys="d" run={() => setSetting(true)} />
      <CommandButton title="Package" icon={Package} keys="p" disabled={isEnded} run={() => ask('pack')} />
      <CommandButton title="Reply" icon={Reply} keys="r" disabled={!dispute} run={() => ask('reply')} />
      <CommandButton title="Write off" icon={Eraser} keys="w" disabled={isEnded} run={() => ask('writeOff')} />
      <CommandButton title="Recover" icon={HandCoins} keys="m" disabled={isEnded} run={() => ask('recover')} primary />
    </>
  );
  const Asking = asking && DIALOGS[asking.verb];
  return (
    <Screen title="Disputes" actions={actions} fill>
      <div className="split">
        <div
          ref={list}
          className="dispute-list"
          onFocus={({ target }) =>
            target instanceof HTMLTableRowElement && updateParams({ reference: all[target.sectionRowIndex].reference })
          }
        >
          <Loaded query={query}>
            {(rows) =>
              rows.length === 0 ? (
                NONE
              ) : (
                <Table
                  label="Disputes"
                  rows={rows}
                  columns={COLUMNS}
                  isCurrent={(row) => row === dispute}
                  onOpen={({ reference }) => updateParams({ reference, isPanelClosed: false })}
                />
              )
            }
          </Loaded>
        </div>
        {dispute && !params.isPanelClosed && (
          <DisputePanel
            reference={dispute.reference}
            onRecover={() => ask('recover')}
            onClose={() => updateParams({ isPanelClosed: true })}
          />
        )}
      </div>
      {Asking && <Asking dispute={asking.dispute} onClose={() => setAsking(undefined)} />}
      {isSetting && <DeadlinesDialog onClose={() => setSetting(false)} />}
    </Screen>
  );
}
