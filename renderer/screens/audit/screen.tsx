import { ShieldCheck, Users } from 'lucide-react';
import { lazy } from 'react';
import { navigate } from '../../parts/navigation.ts';
import type { ScreenDefinition } from '../../parts/screen.ts';

export const screen: ScreenDefinition = {
  id: 'audit',
  title: 'Audit',
  icon: ShieldCheck,
  order: 320,
  commands: [
    { title: 'Verify the workspace', icon: ShieldCheck, run: () => navigate('audit', { tab: 'verify' }) },
    { title: 'Manage accounts', icon: Users, run: () => navigate('audit', { tab: 'accounts' }) },
  ],
  component: lazy(async () => ({ default: (await import('./Audit.tsx')).Audit })),
};
