import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { VERSION } from '../../core/base/version.ts';
import { Desk, ROOT } from './harness.ts';

const desk = new Desk();
beforeAll(() => desk.open());
afterAll(() => desk.close());

const shown = (text) => desk.page.getByText(text).first().waitFor();
const openWorkspace = () => desk.page.getByRole('contentinfo').innerText();

test('Start makes a workspace, and never over another file', async () => {
  writeFileSync(desk.path('taken.tieout'), 'notes');
  await desk.choose(desk.path('taken.tieout'));
  await desk.page.getByRole('button', { name: 'New workspace' }).click();
  await shown('a new workspace never replaces one');
  await desk.page.getByRole('button', { name: 'Open a workspace' }).click();
  await shown('This is not a Tieout workspace.');
  expect(readFileSync(desk.path('taken.tieout'), 'utf8')).toBe('notes');

  await desk.choose(desk.path('west.tieout'));
  await desk.page.getByRole('button', { name: 'New workspace' }).click();
  await expect.poll(openWorkspace).toContain('west.tieout');
});

test('the menu backs the workspace up, and the copy opens', async () => {
  await desk.choose(desk.path('copy.tieout'));
  await desk.menu('Back Up Workspace…');
  await shown('Saved copy.tieout');
  await desk.menu('Open Workspace…');
  await expect.poll(openWorkspace).toContain('copy.tieout');
});

test('a second start hands its workspace to the window that is open', async () => {
  const args = [join(ROOT, 'dist/node/cli.js'), 'open', 'west.tieout'];
  await promisify(execFile)(process.execPath, args, { cwd: desk.folder, env: desk.env });
  await expect.poll(openWorkspace).toContain('west.tieout');
  expect(desk.app.windows()).toHaveLength(1);
});

test('the palette, the keys and About are reached by keyboard', async () => {
  const { keyboard } = desk.page;
  await keyboard.press('?');
  await desk.page.getByRole('dialog', { name: 'Keys' }).waitFor();
  await keyboard.press('Escape');
  await keyboard.press('ControlOrMeta+k');
  await desk.page.getByPlaceholder('Type a command').fill('about tieout');
  await keyboard.press('Enter');
  await expect.poll(() => desk.page.getByRole('dialog', { name: 'About Tieout' }).innerText()).toContain(VERSION);
  await keyboard.press('Escape');
});

test('the window carries on when the core dies', async () => {
  const corePid = () =>
    desk.app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Tieout core')?.pid);
  const first = await corePid();
  process.kill(first, 'SIGKILL');
  await expect.poll(async () => (await desk.call('workspace.info')).output?.name).toBe('west');
  expect(await corePid()).not.toBe(first);
});

test('a restart finds the size and the recent workspaces again', async () => {
  await desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1111, 666));
  const size = () => desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());
  await expect.poll(size).toEqual([1111, 666]);
  await desk.open({ width: 0 });
  await expect.poll(size).toEqual([1111, 666]);
  await desk.page.getByRole('table', { name: 'Recent workspaces' }).getByText('copy').click();
  await expect.poll(openWorkspace).toContain('copy.tieout');
  expect(desk.errors).toEqual([]);
});
