import { FilePlus2 } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'new-run',
  title: 'New run',
  icon: FilePlus2,
  order: 110,
  keys: [
    ['o', 'Add files'],
    ['mod+Enter', 'Run'],
  ],
  component: lazy(async () => ({ default: (await import('./NewRun.tsx')).NewRun })),
};
