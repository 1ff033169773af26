import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { _electron, chromium } from 'playwright';
import { describe, expect, test } from 'vitest';
import { provideElectron } from '../../cli/window/runtime.ts';
import { Desk, ROOT } from '../e2e/harness.ts';

const SOURCES = ['internal', 'external'];
const sample = (source, root = ROOT) => join(root, `assets/samples/trades/${source}.csv`);

async function debuggingAddress(app) {
  for await (const line of createInterface(app.stderr)) {
    if (line.startsWith('DevTools listening on ')) return line.split(' ').at(-1);
  }
  throw new Error('The app ended without starting.');
}

/** Drops the samples on the page and reconciles them, as the New run screen would. */
async function reconcileIn(desk) {
  const { page } = desk;
  await page.getByRole('navigation', { name: 'Screens' }).waitFor();
  await page.evaluate(() => {
    window.addEventListener('drop', (event) => (window.dropped = window.tieout.drop([...event.dataTransfer.files])));
  });
  await desk.drop(page.getByRole('contentinfo'), ...SOURCES.map((source) => sample(source)));
  await page.evaluate(() => window.dropped);
  const files = SOURCES.map((source) => ({ source, path: sample(source) }));
  return (await desk.call('runs.reconcile', { model: 'trades', files })).output.matchers[0].counts;
}

describe.skipIf(process.platform !== 'linux')('outside the checkout', () => {
  test('the tarball reconciles and opens the window, with only the packages that it declares', async () => {
    await using desk = new Desk();
    const run = (program, ...args) =>
      execFileSync(program, args, { cwd: desk.folder, env: desk.env, encoding: 'utf8', stdio: 'pipe' });
    const [{ filename }] = JSON.parse(run('npm', 'pack', '--json', '--ignore-scripts', ROOT));
    run('tar', '-xzf', filename);
    const { bin, dependencies } = JSON.parse(readFileSync(desk.path('package/package.json'), 'utf8'));
    mkdirSync(desk.path('node_modules'));
    for (const name of Object.keys(dependencies))
      symlinkSync(join(ROOT, 'node_modules', name), desk.path(`node_modules/${name}`));

    const files = SOURCES.map((source) => `${source}=${sample(source, 'package')}`);
    const summary = JSON.parse(
      run(process.execPath, join('package', bin.tieout), '--json', 'reconcile', 'trades', ...files),
    );
    expect(summary.matchers[0].counts.price_break).toBe(1);

    await desk.startDisplay();
    const args = [desk.path('package'), '--disable-gpu'];
    desk.app = await _electron.launch({ executablePath: await provideElectron(), args, env: desk.env });
    desk.page = await desk.app.firstWindow();
    expect(await reconcileIn(desk)).toEqual(summary.matchers[0].counts);
  });

  test('the desktop build has its fuses set, starts and reconciles', async () => {
    await using desk = new Desk();
    execFileSync(process.execPath, ['build/launch.cjs', 'package', `-c.directories.output=${desk.folder}`], {
      cwd: ROOT,
      stdio: 'pipe',
    });
    const program = desk.path(`linux-${process.arch === 'x64' ? '' : `${process.arch}-`}unpacked/tieout-desktop`);
    const wire = await getCurrentFuseWire(program);
    const fuses = [
      'RunAsNode',
      'EnableNodeOptionsEnvironmentVariable',
      'EnableNodeCliInspectArguments',
      'OnlyLoadAppFromAsar',
    ];
    expect(String.fromCharCode(...fuses.map((name) => wire[FuseV1Options[name]]))).toBe('0001');

    await desk.startDisplay();
    // With the inspect fuse off, only the page can be driven. A file named alone is what a double click sends.
    const args = ['--remote-debugging-port=0', '--no-sandbox', '--disable-gpu', desk.path('clicked.tieout')];
    const app = spawn(program, args, { env: desk.env, stdio: ['ignore', 'ignore', 'pipe'] });
    try {
      const [context] = (await chromium.connectOverCDP(await debuggingAddress(app))).contexts();
      desk.page = context.pages()[0] ?? (await context.waitForEvent('page'));
      expect(await reconcileIn(desk)).toMatchObject({ price_break: 1 });
    } finally {
      if (app.kill()) await once(app, 'exit');
    }
    expect(JSON.parse(desk.cli('--json', '--workspace', 'clicked.tieout', 'runs'))).toHaveLength(1);
  });
});
