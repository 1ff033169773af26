import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen } from 'electron';
import { CONFINED, HOME } from './confine.ts';
import { readPreference, writePreference } from '../core/app/user-data/preferences.ts';

interface Size {
  width: number;
  height: number;
  maximized: boolean;
}

export function createWindow(): BrowserWindow {
  const size = readPreference('window') as Partial<Size> | undefined;
  const room = screen.getPrimaryDisplay().workAreaSize;
  // The position is left to the system, because the screen that the window was on may be gone.
  const window = new BrowserWindow({
    title: 'Tieout',
    width: Number(size?.width) || Math.min(1440, room.width),
    height: Number(size?.height) || Math.min(900, room.height),
    minWidth: 960,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1117' : '#f4f5f8',
    icon: join(import.meta.dirname, '../renderer/icon.png'),
    webPreferences: { ...CONFINED, preload: join(import.meta.dirname, 'preload.cjs') },
  });
  if (size?.maximized) window.maximize();
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    writePreference('window', { width, height, maximized: window.isMaximized() } satisfies Size);
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  void window.loadURL(HOME);
  return window;
}
