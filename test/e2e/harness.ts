import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright';
import { provideElectron } from '../../cli/window/runtime.ts';

export const ROOT = join(import.meta.dirname, '../..');

/** To flush races out: `SLOW_CORE=300` holds each reply for up to 300 ms, and `SLOW_PAGE=4` slows the page fourfold. */
const { SLOW_CORE, SLOW_PAGE } = process.env;

/** A display of the test's own, so that windows neither need a screen nor take each other's focus or clipboard. */
export async function virtualDisplay() {
  if (process.platform !== 'linux') return { env: {}, stop() {} };
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '3840x2200x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  function stop() {
    process.off('exit', stop);
    server.kill();
  }
  process.once('exit', stop);
  const [number] = await once(server.stdout, 'data');
  return { env: { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '', XDG_SESSION_TYPE: 'x11' }, stop };
}

/** Runs in the main process, to count and delay the page's commands. Electron has no public way to reach a handler. */
function watchTraffic({ BrowserWindow }, mostMsByChance: number) {
  const traffic = (globalThis.traffic = { asked: 0, answered: 0, leastMs: 0 });
  const handlers = BrowserWindow.getAllWindows()[0].webContents.ipc._invokeHandlers;
  const answer = handlers.get('call');
  handlers.set('call', async (...request) => {
    traffic.asked++;
    const reply = await answer(...request);
    const ms = traffic.leastMs + Math.random() * mostMsByChance;
    if (ms > 0) await new Promise((done) => setTimeout(done, ms));
    traffic.answered++;
    return reply;
  });
}

/** A temporary folder with a workspace, the built command line, and the real window on the same workspace. */
export class Desk {
  readonly folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  /** Uncaught errors and console errors of the page. */
  readonly errors: string[] = [];
  workspace: string;
  app!: ElectronApplication;
  page!: Page;
  #display: Awaited<ReturnType<typeof virtualDisplay>> | undefined;

  constructor(workspace?: string) {
    this.workspace = workspace ?? this.path('desk.tieout');
  }

  get env() {
    return { ...process.env, ...this.#display?.env, TIEOUT_WORKSPACE: this.workspace, TIEOUT_DATA: this.path('data') };
  }

  path(name: string) {
    return join(this.folder, name);
  }

  /** Writes a text file into the folder, and gives its path. */
  file(name: string, lines: string[]) {
    writeFileSync(this.path(name), lines.join('\n'));
    return this.path(name);
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name });
  }

  /** Types into the open dialog's focused box, and confirms. */
  async answer(text: string) {
    const dialog = this.page.getByRole('dialog');
    await dialog.waitFor();
    await this.page.keyboard.type(text);
    await dialog.locator('button[type=submit]:enabled').waitFor();
    await this.page.keyboard.press('Control+Enter');
    await dialog.waitFor({ state: 'detached' });
  }

  /** Runs the command line in the folder, and gives what it printed. */
  cli(...args: string[]) {
    return execFileSync(process.execPath, [join(ROOT, 'dist/node/cli.js'), ...args], {
      cwd: this.folder,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** From here on, `env` names a display. */
  async startDisplay() {
    this.#display ??= await virtualDisplay();
  }

  /** Opens the window, or closes it and opens it again. With a width of 0, it keeps the size that it chooses. */
  async open({ width = 1280, height = 720, args = [] } = {}) {
    await this.app?.close();
    await this.startDisplay();
    this.app = await _electron.launch({
      executablePath: await provideElectron(),
      args: [ROOT, '--disable-gpu', ...args],
      env: this.env,
    });
    const page = (this.page = await this.app.firstWindow());
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.errors.push(String(error.stack)));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    if (width) await page.setViewportSize({ width, height });
    await page.getByRole('navigation', { name: 'Screens' }).waitFor();
    await this.app.evaluate(watchTraffic, Number(SLOW_CORE ?? 0));
    if (SLOW_PAGE) {
      const tools = await page.context().newCDPSession(page);
      await tools.send('Emulation.setCPUThrottlingRate', { rate: Number(SLOW_PAGE) });
    }
    return page;
  }

  /** From here on, each reply of the core takes so many milliseconds more. */
  delayReplies(ms: number) {
    return this.app.evaluate((_, least) => void (globalThis.traffic.leastMs = least), ms);
  }

  /** Presses letters, with or without Control, with no time for the page to draw between them. */
  async pressAtOnce(...keys: string[]) {
    const tools = await this.page.context().newCDPSession(this.page);
    const events = keys.map((keysText) => {
      const key = keysText.slice(-1);
      const rest = keysText.startsWith('Control+') ? { modifiers: 2 } : { text: key };
      return { type: 'keyDown', key, windowsVirtualKeyCode: key.toUpperCase().charCodeAt(0), ...rest };
    });
    await Promise.all(events.map((event) => tools.send('Input.dispatchKeyEvent', event)));
  }

  /** Waits until the page has had every answer, has drawn them, and asks nothing more. */
  async settled() {
    const traffic = () => this.app.evaluate(() => globalThis.traffic);
    for (;;) {
      const { answered } = await traffic();
      await this.page.waitForFunction(() => !document.querySelector('.loading'));
      await this.page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done, { timeout: 1000 }))),
      );
      if ((await traffic()).asked === answered) return;
    }
  }

  /** Clicks a screen's title in the sidebar. */
  async go(title: string) {
    await this.page
      .getByRole('navigation', { name: 'Screens' })
      .getByRole('button', { name: new RegExp(`^${title}`) })
      .click();
  }

  /** What the user will choose in the system's file dialogs from now on. With no path, they decline. */
  async choose(...paths: string[]) {
    await this.app.evaluate(({ dialog }, filePaths) => {
      const canceled = filePaths.length === 0;
      dialog.showOpenDialog = async () => ({ canceled, filePaths });
      dialog.showSaveDialog = async () => ({ canceled, filePath: filePaths[0] ?? '' });
    }, paths);
  }

  /** Drops real files on the middle of an element, as the system would. */
  async drop(target: ReturnType<Page['locator']>, ...files: string[]) {
    await target.hover({ trial: true });
    const { x, y, width, height } = (await target.boundingBox())!;
    const input = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await input.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
    }
    await input.detach();
  }

  clipboard() {
    return this.app.evaluate(({ clipboard }) => clipboard.readText());
  }

  /** Chooses an item of the native menu, by its label without the ampersand. */
  menu(label: string) {
    return this.app.evaluate(({ Menu }, wanted) => {
      const items = Menu.getApplicationMenu().items.flatMap((top) => top.submenu.items);
      items.find((item) => item.label.replace('&', '') === wanted).click();
    }, label);
  }

  /** Runs a command as the page would, and gives the reply. */
  call(name: string, input: unknown = {}) {
    return this.page.evaluate((request) => window.tieout.call(request), { id: crypto.randomUUID(), name, input });
  }

  async screenshot(path: string, colorScheme: 'light' | 'dark' = 'light') {
    await this.page.emulateMedia({ colorScheme });
    await this.settled();
    await this.page.screenshot({ path, animations: 'disabled' });
  }

  async close() {
    await this.app?.close();
    this.#display?.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}
