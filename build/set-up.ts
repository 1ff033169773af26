import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.ts';
import { isStale, OF_EVERYTHING } from './sources.cjs';
import { inTurn } from './turn.ts';

interface Lock {
  packages: Record<string, { version?: string; optional?: boolean } | undefined>;
}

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

export function installPackages(): void {
  if (packagesAreCurrent()) return;
  console.error('Installing the packages');
  // No package needs a script, and this project's own would start this set-up again.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  // An outer npm hands its own options down.
  run(`${command} --no-global --no-dry-run`, [], { ...QUIETLY, shell: true });
}

function build(): void {
  if (!isStale(BUILT, OF_EVERYTHING)) return;
  console.error('Building');
  run(process.execPath, ['build/bundle.ts'], QUIETLY);
}

/** Commands that start together in a fresh clone wait for the first to finish this. */
export function setUp(): void {
  inTurn(join(ROOT, '.set-up.lock'), () => {
    installPackages();
    build();
  });
}
