import { Download, Grid3x3, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { useCommand } from '../../parts/hotkeys.ts';
import { Screen, Tabs } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { CleanseTab } from './CleanseTab.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { ImportTab } from './ImportTab.tsx';
import { MapTab } from './MapTab.tsx';
import type { PricesParams, Tab } from '../../parts/places/prices.ts';
import './prices.css';

const TABS = [
  { id: 'map', title: 'Heat map' },
  { id: 'import', title: 'Import' },
  { id: 'cleanse', title: 'Cleanse' },
] as const;

const show = (tab: Tab): void => updateParams({ tab });

const NoPrices = (): ReactNode => (
  <Empty
    icon={Grid3x3}
    title="No prices yet"
    actions={
      <>
        <Button variant="primary" icon={Upload} keys="i" onClick={() => show('import')}>
          Import prices
        </Button>
        <Button onClick={() => show('cleanse')}>Cleanse a scrape</Button>
      </>
    }
  >
    Import downloads from PJM, MISO, NYISO, ISO-NE, ERCOT, CAISO or SPP to see each node by day and hour, and the
    published price beside a price break.
  </Empty>
);

export function Prices({ params }: { params: PricesParams }): ReactNode {
  const { tab = 'map' } = params;
  const first = useQuery('prices.nodes', { count: 1 });
  const node = params.node ?? first.data?.[0];
  const [isExporting, setExporting] = useState(false);
  const hasPrices = Boolean(first.data?.length);
  useCommand({ title: 'Go to the import of prices', icon: Upload, keys: 'i', run: () => show('import') });
  useCommand({ title: 'Export prices', icon: Download, keys: 'e', run: () => setExporting(true) }, hasPrices);
  const actions = (
    <Button icon={Download} keys="e" disabled={!hasPrices} onClick={() => setExporting(true)}>
      Export
    </Button>
  );
  return (
    <Screen title="Prices" actions={actions} fill>
      <Tabs<Tab> label="Prices" tabs={TABS} value={tab} onChange={show}>
        {tab === 'map' && (
          <Loaded query={first}>
            {() => (hasPrices && node ? <MapTab node={node} params={params} /> : <NoPrices />)}
          </Loaded>
        )}
        {tab === 'import' && <ImportTab />}
        {tab === 'cleanse' && <CleanseTab />}
      </Tabs>
      {isExporting && node && <ExportDialog node={node} shown={params.series} onClose={() => setExporting(false)} />}
    </Screen>
  );
}
