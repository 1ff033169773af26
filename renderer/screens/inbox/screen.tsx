import { Inbox } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { showCompact } from '../../../core/base/values/display.ts';
import { useLastSweep } from '../../parts/inbox/sweeps.ts';
import type { ScreenDefinition } from '../../parts/screen.ts';

function Amiss(): ReactNode {
  const { late = [], missed = [], refused = [] } = useLastSweep().report ?? {};
  const count = late.length + missed.length + refused.length;
  return count > 0 && <span className="count num">{showCompact(count)}</span>;
}

export const screen: ScreenDefinition = {
  id: 'inbox',
  title: 'Inbox',
  icon: Inbox,
  order: 150,
  keys: [
    ['s', 'Sweep the folders now'],
    ['n', 'Add a rule'],
  ],
  badge: Amiss,
  component: lazy(async () => ({ default: (await import('./Inbox.tsx')).Inbox })),
};
