import { Table2 } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'results',
  title: 'Results',
  icon: Table2,
  order: 120,
  keys: [
    ['Enter', 'Explain the row'],
    ['q', 'Show the calculation behind the row'],
    ['[', 'Earlier run'],
    [']', 'Later run'],
    ['c', 'Compare with another run'],
    ['e', 'Export the run'],
  ],
  component: lazy(async () => ({ default: (await import('./Results.tsx')).Results })),
};
