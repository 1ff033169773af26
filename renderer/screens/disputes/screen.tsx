import { Scale } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'disputes',
  title: 'Disputes',
  icon: Scale,
  order: 230,
  keys: [
    ['j', 'Next dispute'],
    ['k', 'Previous dispute'],
    ['r', 'Record their reply'],
    ['m', 'Record money that came back'],
    ['w', 'Write off the rest'],
    ['p', 'Make its package'],
    ['d', 'Set deadlines'],
  ],
  component: lazy(async () => ({ default: (await import('./Disputes.tsx')).Disputes })),
};
