import { SlidersHorizontal } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'models',
  title: 'Models',
  icon: SlidersHorizontal,
  order: 310,
  keys: [['mod+s', 'Save a new version']],
  component: lazy(async () => ({ default: (await import('./Models.tsx')).Models })),
};
