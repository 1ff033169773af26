import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ScreenId } from './navigation.ts';

export interface PaletteCommand {
  title: string;
  icon?: LucideIcon;
  /** Its hotkey, to teach it. */
  keys?: string;
  run(): unknown;
}

/** What `screens/NAME/screen.tsx` exports as `screen`. The frame finds it there. */
export interface ScreenDefinition {
  id: ScreenId;
  title: string;
  icon: LucideIcon;
  /** Its place in the sidebar. Each hundred is a group with a heading. */
  order: number;
  /** For the help dialog. */
  keys?: [keys: string, does: string][];
  /** Offered in the palette from every screen. */
  commands?: PaletteCommand[];
  /** Made with `lazy`. It receives the `params` given to `navigate`; any of them may be absent. */
  component: ComponentType<{ params: never }>;
  /** Shown beside the title in the sidebar, such as a count of what is waiting. */
  badge?: ComponentType;
}

/** What `screens/NAME/widget.tsx` exports as `widget`: something always present, at the right of the status bar. */
export interface Widget {
  order: number;
  component: ComponentType;
}
