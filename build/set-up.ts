import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.ts';

interface Lock {
  packages: Record<string, { version?: string; optional?: boolean } | undefined>;
}

const SOURCES = ['{assets,build,cli,core,electron,renderer}/**', 'package.json', 'package-lock.json'];
/** A whole build writes this last. */
export const BUILT = join(ROOT, 'dist/LICENSES.txt');
/** Set-up's messages go to standard error, because standard output may be a command's JSON. */
const QUIETLY = { stdio: ['ignore', 2, 2] as ['ignore', 2, 2] };

const packagesOf = (file: string): Lock['packages'] =>
  existsSync(join(ROOT, file)) ? (JSON.parse(readFileSync(join(ROOT, file), 'utf8')) as Lock).packages : {};

/** Compares the lock file with npm's own record of what it installed. */
function packagesAreCurrent(): boolean {
  const installed = packagesOf('node_modules/.package-lock.json');
  return Object.entries(packagesOf('package-lock.json')).every(
    ([path, wanted]) => path === '' || wanted?.optional || installed[path]?.version === wanted?.version,
  );
}

function buildIsCurrent(): boolean {
  const builtAt = statSync(BUILT, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // Folders count too: their time moves when a file is removed.
  return globSync(SOURCES, { cwd: ROOT }).every((path) => statSync(join(ROOT, path)).mtimeMs <= builtAt);
}

export function installPackages(): void {
  if (packagesAreCurrent()) return;
  console.error('Installing the packages');
  // No package needs a script, and this project's own would start this set-up again.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', [], { ...QUIETLY, shell: true });
}

export function build(): void {
  if (buildIsCurrent()) return;
  console.error('Building');
  run(process.execPath, ['build/bundle.ts'], QUIETLY);
}

export function setUp(): void {
  installPackages();
  build();
}
