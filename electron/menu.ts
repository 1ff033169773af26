import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuAction } from '../core/app/host/protocol.ts';

export function installMenu(send: (action: MenuAction) => void): void {
  const isMac = process.platform === 'darwin';
  const line: Item = { type: 'separator' };
  const item = (label: string, action: MenuAction, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => send(action),
  });
  // The page handles these keys itself, in a browser too. The menu only teaches them.
  const taught = (...args: Parameters<typeof item>): Item => ({ ...item(...args), registerAccelerator: false });

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } satisfies Item] : []),
      {
        label: '&File',
        submenu: [
          item('New &Run', 'newRun', 'CmdOrCtrl+N'),
          line,
          item('&New Workspace…', 'new', 'CmdOrCtrl+Shift+N'),
          item('&Open Workspace…', 'open', 'CmdOrCtrl+O'),
          item('&Back Up Workspace…', 'backup'),
          line,
          { role: isMac ? 'close' : 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          taught('&Commands…', 'palette', 'CmdOrCtrl+K'),
          taught('&Back', 'back', isMac ? 'Cmd+[' : 'Alt+Left'),
          line,
          { role: 'resetZoom' },
          { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
          { role: 'zoomOut' },
          line,
          { role: 'togglefullscreen' },
        ],
      },
      ...(isMac ? [{ role: 'windowMenu' } satisfies Item] : []),
      { role: 'help', submenu: [item('&Keys', 'help', 'F1'), item('&About Tieout', 'about')] },
    ]),
  );
}
