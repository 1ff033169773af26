import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app, session, shell, type BrowserWindow } from 'electron';
import { dataFolder, loginName } from '../core/app/user-data/defaults.ts';
import { startingWorkspace } from '../core/app/user-data/preferences.ts';
import type { PickOptions, PickPurpose, Request, WindowEvent } from '../core/app/host/protocol.ts';
import { confineApp, confineSession, windowPage } from './confine.ts';
import { CoreProcess } from './core-process.ts';
import { pick } from './dialogs.ts';
import { installMenu } from './menu.ts';
import { sweepNotifier } from './notify.ts';
import { printToPdf } from './print.ts';
import { createWindow } from './window.ts';

/** The command line passes `--workspace=FILE`; the system, on a double click, passes the file alone. */
function readArguments(): { workspace: string | undefined; user: string } {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { workspace: { type: 'string' }, user: { type: 'string' } },
    strict: false,
  });
  const named = typeof values.workspace === 'string' ? values.workspace : positionals.findLast(isWorkspaceName);
  return { workspace: named && resolve(named), user: typeof values.user === 'string' ? values.user : loginName() };
}

const isWorkspaceName = (path: string): boolean => /\.tieout$/i.test(path);

/** Answers the preload script. The handlers belong to this one window, so no other page can reach them. */
function carryCommands(window: BrowserWindow, core: CoreProcess): void {
  const { ipc } = window.webContents;
  const notify = sweepNotifier(() => window.show());
  ipc.handle('call', async (_event, request: Request) => {
    const reply = await core.call(request);
    notify(request, reply);
    return reply;
  });
  ipc.on('cancel', (_event, id: string) => core.cancel(id));
  ipc.handle('pick', async (_event, purpose: PickPurpose, options: PickOptions) => {
    const paths = await pick(window, purpose, options);
    core.grant(purpose === 'save' || purpose === 'folder' ? 'write' : 'read', paths);
    return paths;
  });
  ipc.handle('drop', (_event, paths: string[]) => core.grant('read', paths));
  ipc.handle('printToPdf', (_event, html: string) => printToPdf(html));
  ipc.on('reveal', (_event, path: string) => {
    if (core.isGranted(path)) shell.showItemInFolder(path);
  });
}

function start(workspace: string | undefined, user: string): (path: string | undefined) => void {
  confineSession(session.defaultSession, windowPage);
  const send = (event: WindowEvent): void => {
    if (!window.isDestroyed()) window.webContents.send('event', event);
  };
  const core = new CoreProcess(startingWorkspace(workspace), user, send);
  const window = createWindow();
  carryCommands(window, core);
  installMenu((action) => send({ kind: 'menu', action }));
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void core.close().finally(() => app.exit());
  });

  return (path) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    if (path === undefined) return;
    core.grant('read', [path]);
    send({ kind: 'open', path });
  };
}

const asked = readArguments();
app.setPath('userData', join(dataFolder(), 'window'));

if (app.requestSingleInstanceLock({ workspace: asked.workspace })) {
  confineApp();
  // macOS may name a file before the app is ready.
  let show = (path: string | undefined): void => void (asked.workspace = path ?? asked.workspace);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as { workspace?: string }).workspace));
  void app.whenReady().then(() => (show = start(asked.workspace, asked.user)));
} else {
  app.quit();
}
