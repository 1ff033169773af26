import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { describe, problemOf, refuse } from '../../core/base/problem.ts';
import { serve, type WindowOptions } from '../serve/serve.ts';
import { hasDisplay } from './display.ts';
import { APP_FOLDER, provideElectron } from './runtime.ts';

/** An Electron that fails within this time never showed a window. */
const MS_TO_START = 5000;
const MOST_LOG_CHARACTERS = 1500;

async function runElectron({ workspace, user }: WindowOptions): Promise<void> {
  const program = await provideElectron();
  const args = [APP_FOLDER, `--user=${user}`];
  if (workspace !== undefined) args.push(`--workspace=${resolve(workspace)}`);
  // Chromium's sandbox refuses to run as root.
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  // An editor's terminal may set the variable that turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const startedAt = performance.now();
  const child = spawn(program, args, { env, stdio: ['ignore', 'inherit', 'pipe'] });
  let isStopped = false;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => (isStopped = child.kill(signal)));
  // Chromium logs much that is harmless, so its log is shown only if it fails.
  let log = '';
  child.stderr.on('data', (text: Buffer) => {
    if (process.env.TIEOUT_DEBUG) process.stderr.write(text);
    log = (log + text).slice(-MOST_LOG_CHARACTERS);
  });
  const [status] = await once(child, 'close');
  if (status === 0 || isStopped) return;
  const hadStarted = performance.now() - startedAt > MS_TO_START;
  refuse({
    code: hadStarted ? 'window.stopped' : 'window.runtime',
    cause: `Electron ${hadStarted ? 'stopped unexpectedly' : 'did not start'}. It said:\n${log.trim()}`,
    remedy: hadStarted ? 'Open the window again.' : 'docs/install.md lists what Electron needs.',
  });
}

/** Shows the window until it is closed. Where Electron cannot run, a browser shows it instead. */
export async function openWindow(options: WindowOptions): Promise<void> {
  if (!hasDisplay()) {
    refuse({
      code: 'window.display',
      cause: 'There is no display to open the window on.',
      remedy: 'Run "tieout serve" to use it in a browser, or "tieout --help" for the command line.',
    });
  }
  try {
    await runElectron(options);
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== 'window.runtime') throw error;
    process.stderr.write(`${describe(problem)}\nMeanwhile, a browser can show the same window.\n`);
    await serve(options, 0, (url) => console.log(url));
  }
}
