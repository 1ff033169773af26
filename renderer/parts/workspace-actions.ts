import { create } from 'zustand';
import { bridge } from './bridge.ts';
import { call } from './call.ts';
import { pickFile, pickSave, saveAs } from './files.ts';
import { restartAt } from './navigation.ts';
import { useWorkspaceState } from './workspace.ts';

/** The frame's own dialogs. */
export const useFrameDialog = create<{ open?: 'palette' | 'help' | 'about' | 'name' }>(() => ({}));

/** A browser can only upload a copy of a workspace, and work done on a copy would be lost. */
export const CAN_BROWSE = bridge.kind === 'desktop';

export const openWorkspace = (path: string): Promise<unknown> => call('workspace.open', { path });

export async function chooseWorkspace(): Promise<void> {
  const path = await pickFile('Open a workspace', [{ name: 'Tieout workspace', extensions: ['tieout'] }]);
  if (path !== undefined) await openWorkspace(path);
}

export async function loadDemo(): Promise<void> {
  await openWorkspace((await call('demo.make', {}, { label: 'Demo' })).path);
}

export async function loadMonthEndDemo(): Promise<void> {
  await openWorkspace((await call('demo.make', { monthEnd: true }, { label: 'Demo' })).path);
  // Noted here, because the frame goes to Today when it is the one to notice another workspace.
  useWorkspaceState.setState({ info: await call('workspace.info', {}), problem: undefined });
  restartAt('month-end');
}

export async function newWorkspace(): Promise<void> {
  if (!CAN_BROWSE) return useFrameDialog.setState({ open: 'name' });
  const path = await pickSave('Make a workspace', 'desk.tieout');
  if (path !== undefined) await call('workspace.create', { path });
}

export function backUpWorkspace(): Promise<void> {
  const name = `${useWorkspaceState.getState().info?.name}-${new Date().toLocaleDateString('sv-SE')}.tieout`;
  return saveAs('Back up the workspace', name, (out) => call('workspace.backup', { out }, { label: 'Backing up' }));
}
