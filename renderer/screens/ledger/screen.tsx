import { BookOpen, Upload } from 'lucide-react';
import { lazy } from 'react';
import { navigate } from '../../parts/navigation.ts';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'ledger',
  title: 'Ledger',
  icon: BookOpen,
  order: 210,
  keys: [
    ['i', 'Import statements'],
    ['e', 'Export the ledger'],
  ],
  commands: [{ title: 'Import PJM statements', icon: Upload, run: () => navigate('ledger', { tab: 'import' }) }],
  component: lazy(async () => ({ default: (await import('./Ledger.tsx')).Ledger })),
};
