import type { ReactNode } from 'react';
import type { View } from '../../../core/present/views/view.ts';
import { Screen, Tabs } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { AccountsTab } from './AccountsTab.tsx';
import { LogTab } from './LogTab.tsx';
import { VerifyTab } from './VerifyTab.tsx';

const TABS = [
  { id: 'log', title: 'Log' },
  { id: 'verify', title: 'Verify' },
  { id: 'accounts', title: 'Accounts' },
] as const;

export function Audit({ params }: { params: { tab?: (typeof TABS)[number]['id']; view?: View } }): ReactNode {
  const { tab = 'log', view } = params;
  return (
    <Screen title="Audit" fill>
      <Tabs label="Audit" tabs={TABS} value={tab} onChange={(next) => updateParams({ tab: next })}>
        {tab === 'log' && <LogTab view={view} />}
        {tab === 'verify' && <VerifyTab />}
        {tab === 'accounts' && <AccountsTab />}
      </Tabs>
    </Screen>
  );
}
