import { CalendarCheck, Sparkles } from 'lucide-react';
import { lazy } from 'react';
import type { ScreenDefinition } from '../../parts/screen.ts';
import { loadMonthEndDemo } from '../../parts/workspace-actions.ts';

export const screen: ScreenDefinition = {
  id: 'month-end',
  title: 'Month-end',
  icon: CalendarCheck,
  order: 240,
  keys: [
    ['a', 'Write the accrual journal'],
    ['e', 'Save the pack as a workbook'],
    ['p', 'Save the pack as a PDF'],
    ['c', 'Close the month'],
  ],
  commands: [{ title: 'Load the month-end demo', icon: Sparkles, run: loadMonthEndDemo }],
  component: lazy(async () => ({ default: (await import('./MonthEnd.tsx')).MonthEnd })),
};
