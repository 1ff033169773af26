import { House } from 'lucide-react';
import type { ScreenDefinition } from '../../parts/screen.ts';
import { Start } from './Start.tsx';

export const screen: ScreenDefinition = { id: 'start', title: 'Start', icon: House, order: 0, component: Start };
