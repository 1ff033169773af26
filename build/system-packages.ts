import { spawnSync } from 'node:child_process';
import { run } from './run.ts';

const DEBIAN_PACKAGES = ['xvfb', 'xauth', 'libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];

const hasXvfb = (): boolean => spawnSync('Xvfb', ['-help']).error === undefined;

const lacksLibraries = (program: string): boolean =>
  /not found/.test(spawnSync('ldd', [program], { encoding: 'utf8' }).stdout ?? '');

/** On Linux, the window's tests need a virtual display and Electron's system libraries. */
export function installSystemPackages(electron: string): void {
  if (process.platform !== 'linux' || (hasXvfb() && !lacksLibraries(electron))) return;
  const install = ['install', '--yes', '--no-install-recommends', ...DEBIAN_PACKAGES];
  if (process.getuid?.() !== 0 || spawnSync('apt-get', ['--version']).error) {
    console.error("The window's tests need Xvfb and Electron's system libraries. On Debian or Ubuntu:");
    console.error(`  sudo apt-get ${install.join(' ')}`);
    process.exit(1);
  }
  run('apt-get', ['update']);
  run('apt-get', install, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
