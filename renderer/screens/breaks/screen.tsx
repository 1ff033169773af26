import { ListChecks } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { showCompact } from '../../../core/base/values/display.ts';
import type { ScreenDefinition } from '../../parts/screen.ts';
import { useQuery } from '../../parts/use-query.ts';

function Outstanding(): ReactNode {
  const count = useQuery('breaks.queues', {}).data?.reduce((sum, { outstanding }) => sum + outstanding, 0);
  return count ? <span className="count num">{showCompact(count)}</span> : null;
}

export const screen: ScreenDefinition = {
  id: 'breaks',
  title: 'Breaks',
  icon: ListChecks,
  order: 130,
  keys: [
    ['[', 'Previous group'],
    [']', 'Next group'],
    ['n', 'Add a note'],
    ['a', 'Accept'],
    ['o', 'Assign an owner'],
    ['i', 'Mark as investigating'],
    ['r', 'Reopen'],
    ['shift+f', 'Preview the fix for its cause'],
    ['m', 'Match by hand'],
    ['p', 'Make a dispute package'],
    ['q', 'Show the calculation behind it'],
    ['mod+z', 'Undo my latest change'],
  ],
  badge: Outstanding,
  component: lazy(async () => ({ default: (await import('./Breaks.tsx')).Breaks })),
};
