import type { ScreenDefinition, Widget } from '../parts/screen.ts';

const inOrder = <T extends { order: number }>(found: Record<string, T>): T[] =>
  Object.values(found).sort((a, b) => a.order - b.order);

export const SCREENS = inOrder(
  import.meta.glob<ScreenDefinition>('../screens/*/screen.tsx', { eager: true, import: 'screen' }),
);

export const WIDGETS = inOrder(import.meta.glob<Widget>('../screens/*/widget.tsx', { eager: true, import: 'widget' }));

/** Start is reached through the workspace's menu. */
export const SIDEBAR_SCREENS = SCREENS.filter(({ id }) => id !== 'start');

/** Ctrl-1 to Ctrl-9, then Ctrl-0, down the sidebar. */
export const screenKeys = (place: number): string | undefined => (place < 10 ? `mod+${(place + 1) % 10}` : undefined);
