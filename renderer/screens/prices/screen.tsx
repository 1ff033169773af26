import { Grid3x3, Sparkles, Upload } from 'lucide-react';
import { lazy } from 'react';
import { navigate } from '../../parts/navigation.ts';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'prices',
  title: 'Prices',
  icon: Grid3x3,
  order: 300,
  keys: [
    ['/', 'Choose a node'],
    ['ArrowRight', 'Move through the heat map, with any arrow'],
    ['n', 'Next gap, conflict, incomplete or revised hour'],
    ['[', 'Earlier days'],
    [']', 'Later days'],
    ['i', 'Import prices'],
    ['e', 'Export prices'],
  ],
  commands: [
    { title: 'Import prices', icon: Upload, run: () => navigate('prices', { tab: 'import' }) },
    { title: 'Cleanse nodal prices', icon: Sparkles, run: () => navigate('prices', { tab: 'cleanse' }) },
  ],
  component: lazy(async () => ({ default: (await import('./Prices.tsx')).Prices })),
};
