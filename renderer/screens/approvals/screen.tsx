import { Stamp } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { showCompact } from '../../../core/base/values/display.ts';
import type { ScreenDefinition } from '../../parts/screen.ts';
import { useQuery } from '../../parts/use-query.ts';

function Waiting(): ReactNode {
  const { held = 0, conflicts = 0 } = useQuery('ledger.balance', {}).data ?? {};
  return held + conflicts > 0 && <span className="count num">{showCompact(held + conflicts)}</span>;
}

export const screen: ScreenDefinition = {
  id: 'approvals',
  title: 'Approvals',
  icon: Stamp,
  order: 200,
  keys: [
    ['a', 'Approve the chosen lines'],
    ['u', 'Approve them under protest, which opens a dispute'],
    ['r', 'Reject the chosen lines, or reopen rejected ones'],
    ['shift+a', 'Approve all the late lines in view'],
    ['p', 'Make a dispute package of rejected lines'],
  ],
  badge: Waiting,
  component: lazy(async () => ({ default: (await import('./Approvals.tsx')).Approvals })),
};
