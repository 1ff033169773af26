import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { unzipSync } from 'fflate';
import { _electron } from 'playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { provideElectron } from '../../cli/window/runtime.ts';
import { HEADER, trade } from '../breaks/desk.ts';
import { Desk, ROOT } from './harness.ts';

const desk = new Desk();
const downloads = desk.path('downloads');
let server;

/** Electron with nothing of Tieout's in it stands in for a browser. */
const BROWSER = `
const { app, BrowserWindow, session } = require('electron');
app.setPath('userData', ${JSON.stringify(desk.path('browser'))});
app.whenReady().then(() => {
  session.defaultSession.on('will-download', (_event, item) =>
    item.setSavePath(require('node:path').join(${JSON.stringify(downloads)}, item.getFilename())));
  new BrowserWindow({ width: 1280, height: 720, webPreferences: { spellcheck: false } }).loadURL('about:blank');
});`;

async function startServer(...args: string[]) {
  server = spawn(process.execPath, [join(ROOT, 'dist/node/cli.js'), 'serve', desk.workspace, ...args], {
    env: desk.env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [address] = await once(createInterface(server.stdout), 'line');
  return address;
}

async function stopServer() {
  if (server?.kill()) await once(server, 'exit');
}

beforeAll(async () => {
  mkdirSync(downloads);
  await desk.startDisplay();
  const args = [desk.file('browser.cjs', [BROWSER]), '--disable-gpu'];
  desk.app = await _electron.launch({ executablePath: await provideElectron(), args, env: desk.env });
  desk.page = await desk.app.firstWindow();
  desk.page.setDefaultTimeout(30_000);
});
afterAll(async () => {
  await stopServer();
  await desk.close();
});

const heading = (name: string) => desk.page.getByRole('heading', { name, level: 1 }).waitFor();
const travel = (steps: number) => desk.page.evaluate((by) => history.go(by), steps);

test('a workspace that is not there is made only when asked for', async () => {
  expect(() => desk.cli('serve', desk.workspace)).toThrow(/no such workspace.*--new/s);
  expect(existsSync(desk.workspace)).toBe(false);
  const address = await startServer('--new');
  expect(existsSync(desk.workspace)).toBe(true);
  const side = (name, price) => `${name}=${desk.file(`${name}.csv`, [HEADER, trade(1, { price }), trade(2)])}`;
  desk.cli('reconcile', 'trades', side('internal', 30), side('external', 31));
  await desk.page.goto(address);
  await heading('Today');
});

test('Back, Forward and Reload move among the screens as they were left', async () => {
  await desk.go('Results');
  await desk.button('Reconciled 1').click();
  await desk.go('Models');
  await heading('Models');
  await travel(-1);
  await desk.page.getByText('Status is Reconciled').waitFor();
  await desk.page.reload();
  await desk.page.getByText('Status is Reconciled').waitFor();
  await travel(1);
  await heading('Models');
  await desk.button(/^Back$/).click();
  await heading('Results');
  await desk.page.waitForFunction(() => navigation.canGoForward);
  await travel(-1);
  await heading('Today');
  // One step leaves the first screen, and the page's own step comes back to it.
  await desk.page.evaluate(() => {
    window.steps = 0;
    window.addEventListener('popstate', () => window.steps++);
  });
  await travel(-1);
  await desk.page.waitForFunction(() => window.steps === 2);
  expect(await desk.page.title()).toMatch(/^Today/);
  await desk.go('Results');
  await heading('Results');
});

test('a folder of outputs comes as one zip', async () => {
  await desk
    .button(/^Export$/)
    .first()
    .click();
  await desk.button('Download as a zip').click();
  await desk.page.getByText("Sent to your browser's downloads").waitFor();
  const members = () => Object.keys(unzipSync(readFileSync(join(downloads, 'run-1.zip'))));
  await expect.poll(members).toEqual(expect.arrayContaining(['exceptions.csv', 'lineage.csv', 'manifest.json']));
  expect(readdirSync(downloads)).toEqual(['run-1.zip']);
});

test("a restarted server's address works in the same tab, with no reload", async () => {
  const { page } = desk;
  await page.evaluate(() => (window.isSamePage = true));
  await stopServer();
  const address = await startServer('--port', new URL(page.url()).port);
  await page.goto(address);
  await desk.go('Breaks');
  await page.getByRole('gridcell', { name: 'Price break' }).waitFor();
  expect(await page.evaluate(() => [window.isSamePage, location.hash])).toEqual([true, '']);
  await travel(-1);
  await heading('Results');
});
