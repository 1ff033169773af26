import { DatabaseBackup, FilePlus2, FolderOpen, Info, Keyboard, Sparkles } from 'lucide-react';
import type { MenuAction } from '../../core/app/host/protocol.ts';
import { bridge } from '../parts/bridge.ts';
import { back, navigate } from '../parts/navigation.ts';
import type { PaletteCommand } from '../parts/screen.ts';
import { attempt } from '../parts/toast.ts';
import {
  backUpWorkspace,
  CAN_BROWSE,
  chooseWorkspace,
  loadDemo,
  newWorkspace,
  openWorkspace,
  useFrameDialog,
} from '../parts/workspace-actions.ts';

export const ACTIONS: Record<MenuAction, () => unknown> = {
  new: newWorkspace,
  open: chooseWorkspace,
  backup: backUpWorkspace,
  back,
  newRun: () => navigate('new-run'),
  palette: () => useFrameDialog.setState({ open: 'palette' }),
  help: () => useFrameDialog.setState({ open: 'help' }),
  about: () => useFrameDialog.setState({ open: 'about' }),
};

export const WORKSPACE_COMMANDS: PaletteCommand[] = [
  ...(CAN_BROWSE ? [{ title: 'Open a workspace…', icon: FolderOpen, keys: 'mod+o', run: ACTIONS.open }] : []),
  { title: 'New workspace…', icon: FilePlus2, run: ACTIONS.new },
  { title: 'Back up this workspace…', icon: DatabaseBackup, run: ACTIONS.backup },
  { title: 'Load the demo', icon: Sparkles, run: loadDemo },
];

export const HELP_COMMANDS: PaletteCommand[] = [
  { title: 'Show the keys', icon: Keyboard, keys: '?', run: ACTIONS.help },
  { title: 'About Tieout', icon: Info, run: ACTIONS.about },
];

bridge.listen((event) => {
  if (event.kind === 'menu') void attempt(ACTIONS[event.action]);
  if (event.kind === 'open') void attempt(() => openWorkspace(event.path));
});
