import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, problemOf, refuse } from '../core/base/problem.ts';
import { hasDisplay } from '../cli/window/display.ts';
import { fuzz } from './fuzz.ts';
import { faultsIn, importsUnder } from './layers.ts';
import { practiceIn } from './practice.ts';
import { ROOT, run, runNode } from './run.ts';
import { installPackages, setUp } from './set-up.ts';
import { installSystemPackages } from './system-packages.ts';

const [task, ...args] = process.argv.slice(2);

/** Imported late, because it needs the packages. */
const electronProgram = async (): Promise<string> => (await import('../cli/window/runtime.ts')).provideElectron();

/** Runs the command of a development package. */
const tool = (script: string, ...rest: string[]): void => runNode(`node_modules/${script}`, ...rest);

const TASKS: Record<string, () => void | Promise<void>> = {
  start() {
    setUp();
    if (args.length > 0 || hasDisplay()) return runNode('build/tieout.cjs', ...args);
    runNode('build/tieout.cjs', 'demo');
    console.log('\nThere is no display here, so the demo ran in the terminal. For the window, run "npm start" on a');
    console.log('desktop, or "npm start -- serve" to use it in a browser.');
  },
  practice() {
    setUp();
    const { cwd, env } = practiceIn(mkdtempSync(join(tmpdir(), 'tieout-practice-')));
    console.log(`This shell is in ${cwd}, with the samples and a workspace of its own.`);
    console.log('Paste the examples of one page of the manual. "exit" leaves.');
    // The user's own start-up file could name their real workspace.
    run('bash', ['--norc'], { cwd, env: { ...env, PS1: 'practice$ ' } });
  },
  async test() {
    setUp();
    installSystemPackages(await electronProgram());
    tool('vitest/vitest.mjs', 'run', ...args);
  },
  fuzz() {
    setUp();
    fuzz(args);
  },
  bench() {
    setUp();
    runNode('test/bench/run.ts', ...args);
  },
  /** npm runs this after `npm install`, before `npm pack`, and for an install from git. */
  prepare: setUp,
  build() {
    installPackages();
    runNode('build/bundle.ts', ...args);
  },
  lint() {
    installPackages();
    tool('oxlint/bin/oxlint', '--deny-warnings');
    tool('oxfmt/bin/oxfmt', '--check');
    const faults = faultsIn(importsUnder(ROOT));
    if (faults.length > 0)
      refuse({ code: 'lint.layers', cause: faults.join('\n'), remedy: 'See docs/architecture.md.' });
  },
  format() {
    installPackages();
    tool('oxfmt/bin/oxfmt');
  },
  typecheck() {
    installPackages();
    tool('typescript/bin/tsc');
  },
  async package() {
    setUp();
    // Around the Electron that the checkout already uses, so that nothing more is downloaded.
    const folder = join(await electronProgram(), process.platform === 'darwin' ? '../../../..' : '..');
    const version = readFileSync(join(folder, 'version'), 'utf8').trim();
    const runtime = [`-c.electronDist=${folder}`, `-c.electronVersion=${version}`];
    const rest = args.includes('--installers') ? args.filter((arg) => arg !== '--installers') : ['--dir', ...args];
    tool('electron-builder/cli.js', '--config=build/electron-builder.yml', ...runtime, ...rest);
  },
};

Promise.try(TASKS[task]).catch((error: unknown) => {
  console.error(describe(problemOf(error)));
  process.exitCode = 1;
});
