import { BookOpen, Download, Lock, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { useCommand } from '../../parts/hotkeys.ts';
import { Screen, Tabs } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { ControlsTab } from './ControlsTab.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { ImportTab } from './ImportTab.tsx';
import { JournalsTab } from './JournalsTab.tsx';
import { LinesTab } from './LinesTab.tsx';
import type { LedgerParams, Tab } from '../../parts/places/ledger.ts';
import { PeriodsTab } from './PeriodsTab.tsx';
import type { Attention } from './Proof.tsx';

const show = (tab: Tab): void => updateParams({ tab });

function Content({ attention, params }: { attention: Attention; params: LedgerParams }): ReactNode {
  if (params.tab === 'import') return <ImportTab />;
  if (params.tab === 'controls') return <ControlsTab />;
  if (attention.lines === 0) {
    const start = (
      <Button variant="primary" icon={Upload} keys="i" onClick={() => show('import')}>
        Import statements
      </Button>
    );
    return (
      <Empty icon={BookOpen} title="The ledger is empty" actions={start}>
        Import PJM's statements. Each revision posts only its change, and a late one waits for an approver.
      </Empty>
    );
  }
  if (params.tab === 'lines') return <LinesTab {...params} />;
  return params.tab === 'journals' ? <JournalsTab /> : <PeriodsTab attention={attention} />;
}

export function Ledger({ params }: { params: LedgerParams }): ReactNode {
  const query = useQuery('ledger.attention', {});
  const { lines = 0, proposals = 0, closedThrough } = query.data ?? {};
  const [isExporting, setExporting] = useState(false);
  useCommand({ title: 'Go to the import of statements', icon: Upload, keys: 'i', run: () => show('import') });
  useCommand({ title: 'Export the ledger', icon: Download, keys: 'e', run: () => setExporting(true) }, lines > 0);
  const tabs = [
    { id: 'periods', title: 'Balance and periods' },
    { id: 'lines', title: 'Lines', count: lines },
    { id: 'import', title: 'Import' },
    { id: 'journals', title: 'Journals' },
    { id: 'controls', title: 'Controls', count: proposals || undefined },
  ] as const;
  return (
    <Screen
      title="Ledger"
      detail={closedThrough && <Badge icon={Lock}>Closed through {closedThrough}</Badge>}
      actions={
        <Button icon={Download} keys="e" disabled={lines === 0} onClick={() => setExporting(true)}>
          Export
        </Button>
      }
      fill
    >
      <Tabs<Tab> label="Ledger" tabs={tabs} value={params.tab ?? 'periods'} onChange={show}>
        <Loaded query={query}>{(attention) => <Content attention={attention} params={params} />}</Loaded>
      </Tabs>
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </Screen>
  );
}
