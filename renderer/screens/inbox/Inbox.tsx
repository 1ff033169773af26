import { Inbox as InboxIcon, Plus, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { showTime } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { useCommand } from '../../parts/hotkeys.ts';
import { CopyNotice } from '../../parts/inbox/CopyNotice.tsx';
import { canChooseFolders } from '../../parts/inbox/every-morning.ts';
import { sweepNow, useLastSweep } from '../../parts/inbox/sweeps.ts';
import { Screen, Tabs } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { NewRunButton } from '../../parts/results/NewRunButton.tsx';
import { Empty, Loaded, ProblemNote } from '../../parts/states.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';
import { FilesTab } from './FilesTab.tsx';
import { OwnersTab } from './OwnersTab.tsx';
import { RuleDialog } from './RuleDialog.tsx';
import { RulesTab } from './RulesTab.tsx';

type Tab = 'files' | 'rules' | 'owners';

export function Inbox({ params: { tab = 'files' } }: { params: { tab?: Tab } }): ReactNode {
  const rules = useQuery('inbox.list', {});
  const { report, problem, copyOf } = useLastSweep();
  const [isAdding, setAdding] = useState(false);
  const sweep = useAction(sweepNow);
  const hasRules = Boolean(rules.data?.length);
  useCommand({ title: 'Sweep the folders now', icon: RefreshCw, keys: 's', run: sweep.run }, hasRules && !copyOf);
  useCommand({ title: 'Add a rule', icon: Plus, keys: 'n', run: () => setAdding(true) }, canChooseFolders);
  const add = canChooseFolders && (
    <Button icon={Plus} keys="n" onClick={() => setAdding(true)}>
      Add a rule
    </Button>
  );
  const actions = hasRules && (
    <>
      <Button icon={RefreshCw} keys="s" busy={sweep.busy} disabled={Boolean(copyOf)} onClick={() => sweep.run()}>
        Sweep now
      </Button>
      {add}
    </>
  );
  const empty = (
    <Empty
      icon={InboxIcon}
      title="No folder is watched yet"
      actions={
        canChooseFolders && (
          <>
            {add}
            <NewRunButton />
          </>
        )
      }
    >
      {canChooseFolders
        ? 'Run one day by hand and tick "Do this every morning", or add a rule from one of the files. They are never moved or changed.'
        : 'A browser cannot choose a folder. Add rules in the desktop window, or with "tieout inbox add".'}
    </Empty>
  );
  const tabs = [
    { id: 'files', title: 'Files' },
    { id: 'rules', title: 'Rules', count: rules.data?.length },
    { id: 'owners', title: 'Owners' },
  ] as const;
  return (
    <Screen title="Inbox" detail={report && `Last swept ${showTime(report.at)}`} actions={actions} fill>
      <Tabs<Tab> label="Inbox" tabs={tabs} value={tab} onChange={(chosen) => updateParams({ tab: chosen })}>
        <div className="stack scroll padded grow">
          <CopyNotice />
          <ProblemNote problem={problem} />
          {tab === 'owners' ? (
            <OwnersTab />
          ) : (
            <Loaded query={rules}>
              {(all) => (!hasRules ? empty : tab === 'rules' ? <RulesTab rules={all} /> : <FilesTab />)}
            </Loaded>
          )}
        </div>
      </Tabs>
      {isAdding && <RuleDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}
