import { Search } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'search',
  title: 'Search',
  icon: Search,
  order: 140,
  component: lazy(async () => ({ default: (await import('./SearchAll.tsx')).SearchAll })),
};
