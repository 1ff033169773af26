import { Lock, Sunrise } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';
import { askToSignOff } from '../../parts/places/today.ts';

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
  commands: [{ title: 'Sign off the day…', icon: Lock, run: askToSignOff }],
  component: lazy(async () => ({ default: (await import('./Today.tsx')).Today })),
};
