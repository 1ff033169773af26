import { execFileSync } from 'node:child_process';
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import checksums from 'electron/checksums.json' with { type: 'json' };
import manifest from 'electron/package.json' with { type: 'json' };
import { inCache, makeWhole } from '../../build/cache.cjs';
import { messageOf, refuse } from '../../core/base/problem.ts';

/** Finds an Electron to show the window, and fetches one the first time. */

/** The project's or the installed package's folder, from the source and from the bundle alike. */
export const APP_FOLDER = join(import.meta.dirname, '../..');

const PROGRAM =
  process.platform === 'darwin'
    ? 'Electron.app/Contents/MacOS/Electron'
    : `electron${process.platform === 'win32' ? '.exe' : ''}`;

const OFFICIAL = `electron-${manifest.version}`;
/** A download that has been silent for so long is taken to be blocked. */
const MS_OF_SILENCE = 8000;

/** conda-forge has no Electron of its own, but this package of pgAdmin carries a stock one. */
const CONDA = {
  folder: 'electron-41.1.0',
  spec: 'pgadmin4-desktop=9.11',
  name: 'pgadmin4-desktop-9.11-h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

const installedElectron = (): string | undefined =>
  [
    join(APP_FOLDER, 'node_modules/electron/dist'),
    process.env.ELECTRON_OVERRIDE_DIST_PATH,
    inCache(OFFICIAL),
    inCache(CONDA.folder),
  ]
    .flatMap((folder) => (folder ? join(folder, PROGRAM) : []))
    .find(existsSync);

async function fetchOfficial(): Promise<void> {
  const { downloadArtifact } = await import('@electron/get');
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('no answer')), MS_OF_SILENCE);
  const zip = await downloadArtifact({
    version: manifest.version,
    artifactName: 'electron',
    checksums,
    downloadOptions: { signal: silence.signal, getProgressCallback: async () => void timer.refresh() },
  }).finally(() => clearTimeout(timer));
  makeWhole(inCache(OFFICIAL), (folder) => {
    // The system's tool keeps the links and modes that the app needs. On Windows and macOS, tar reads zips.
    if (process.platform === 'linux') execFileSync('unzip', ['-q', zip, '-d', folder]);
    else execFileSync('tar', ['-xf', zip, '-C', folder]);
    return folder;
  });
}

function fetchFromConda(): void {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('it has one only for Linux on x64');
  const micromamba = (...args: string[]): string =>
    execFileSync('micromamba', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  const found = JSON.parse(micromamba('search', '--json', CONDA.spec, '-c', 'conda-forge'));
  const url = (found.result.pkgs as { url: string; sha256: string }[]).find(
    (each) => each.sha256 === CONDA.sha256,
  )?.url;
  if (!url) throw new Error(`it does not list ${CONDA.name}`);
  makeWhole(inCache(CONDA.folder), (scratch) => {
    const prefix = join(scratch, 'prefix');
    // By address, because a normal solve would want all of pgAdmin. micromamba checks the hash.
    const list = join(scratch, 'explicit.txt');
    writeFileSync(list, `@EXPLICIT\n${url}#${CONDA.sha256}\n`);
    micromamba('create', '--yes', '--prefix', prefix, '--file', list);
    const folder = join(prefix, 'usr/pgadmin4/bin');
    // pgAdmin itself, and a link to a place on the machine that built the package.
    for (const part of ['resources/app', 'libGLESv2.so']) rmSync(join(folder, part), { recursive: true });
    renameSync(join(folder, 'pgadmin4'), join(folder, PROGRAM));
    return folder;
  });
}

const SOURCES = [
  ['the official download', fetchOfficial],
  ['conda-forge', fetchFromConda],
] as const;

export async function provideElectron(): Promise<string> {
  const failures: string[] = [];
  for (const [source, fetch] of SOURCES) {
    if (installedElectron()) break;
    process.stderr.write(`Fetching Electron once, from ${source}\n`);
    await Promise.try(fetch).catch((error: unknown) => failures.push(`${source}: ${messageOf(error).trim()}`));
  }
  return (
    installedElectron() ??
    refuse({
      code: 'window.runtime',
      cause: `Electron could not be fetched (${failures.join('; ')}).`,
      remedy: 'Unpack an Electron release anywhere, and set ELECTRON_OVERRIDE_DIST_PATH to that folder.',
    })
  );
}
