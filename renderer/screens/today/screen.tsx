import { Sunrise } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../shared/screen.ts';

export const screen: ScreenDefinition = {
  id: 'today',
  title: 'Today',
  icon: Sunrise,
  order: 100,
  keys: [
    ['[', "The day before's report"],
    [']', "The next day's report"],
    ['b', 'Work the breaks'],
  ],
  component: lazy(async () => ({ default: (await import('./Today.tsx')).Today })),
};
