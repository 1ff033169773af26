import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { isStale } from '../../build/sources.cjs';
import { inTurn } from '../../build/turn.ts';
import { VERSION } from '../../core/base/version.ts';
import { birchInvoice } from '../pdf/print.ts';

const ROOT = join(import.meta.dirname, '../..');
const BIN = join(ROOT, 'build/tieout.cjs');

let folder, env;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  env = { PATH: folder, XDG_CACHE_HOME: folder, TIEOUT_DATA: folder };
});
afterEach(() => rmSync(folder, { recursive: true }));

describe.skipIf(process.platform === 'win32')('on an old Node', () => {
  function onOldNode(...args) {
    writeFileSync(join(folder, 'old.cjs'), "Object.defineProperty(process.versions, 'node', { value: '20.0.0' })");
    return spawnSync(process.execPath, ['-r', join(folder, 'old.cjs'), BIN, ...args], { env, encoding: 'utf8' });
  }
  /** A stand-in for micromamba, whose fifth argument is the folder to fill. */
  const micromamba = (script) =>
    writeFileSync(join(folder, 'micromamba'), `#!/bin/sh\nPATH=/usr/bin:/bin; mkdir -p "$5/bin"; ${script}`, {
      mode: 0o755,
    });

  test('a new one is fetched once, and the command ends as it would there', () => {
    micromamba(`ln -s '${process.execPath}' "$5/bin/node"; echo fetched >> '${folder}/log'`);
    expect(onOldNode('--version')).toMatchObject({ status: 0, stdout: `${VERSION}\n` });
    expect(onOldNode('two words')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no command "two words"'),
    });
    expect(readFileSync(join(folder, 'log'), 'utf8')).toBe('fetched\n');
  });

  test('a PDF is read under the start-up snapshot, by a worker that loads streams', async () => {
    micromamba(`ln -s '${process.execPath}' "$5/bin/node"`);
    const out = join(folder, 'invoice.csv');
    writeFileSync(join(folder, 'invoice.pdf'), await birchInvoice('11'));
    expect(onOldNode('convert', join(folder, 'invoice.pdf'), '--out', out)).toMatchObject({ status: 0 });
    expect(readFileSync(out, 'utf8')).toContain('Firm gas at the city gate');
  });

  test('with no micromamba, it says what to install', () => {
    expect(onOldNode('runs')).toMatchObject({ status: 2, stderr: expect.stringContaining('Install Node 24') });
  });

  test('a fetch that fails leaves nothing that a later start would trust', () => {
    micromamba('touch "$5/bin/node"; exit 1');
    expect(onOldNode('runs')).toMatchObject({ status: 2, stderr: expect.stringContaining('That failed') });
    expect(readdirSync(join(folder, 'tieout'))).toEqual([]);
  });
});

describe.skipIf(process.platform !== 'linux')('opening the window', () => {
  test('with no display, it says what else to do', () => {
    const { status, stderr } = spawnSync(process.execPath, [BIN], { env, encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, expect.stringContaining('tieout serve')]);
  });

  test.skipIf(existsSync(join(ROOT, 'node_modules/electron/dist')))(
    'with no Electron to be had, it serves, and says why',
    async () => {
      const mirror = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
      await once(mirror, 'listening');
      const ELECTRON_MIRROR = `http://127.0.0.1:${mirror.address().port}/`;
      const child = spawn(process.execPath, [BIN], { env: { ...env, DISPLAY: ':none', ELECTRON_MIRROR } });
      const [address] = await once(child.stdout, 'data');
      child.kill();
      mirror.close();
      expect(String(address)).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#/);
      expect(await text(child.stderr)).toMatch(/Electron could not be fetched.*404.*conda-forge/);
    },
  );
});

test('a build is stale once a source has changed or gone, but not for a wrong clock', () => {
  const [built, sources, source] = ['built', 'sources', 'sources/a.ts'].map((name) => join(folder, name));
  const stale = () => isStale(built, [relative(ROOT, sources)]);
  const date = (path, year) => utimesSync(path, new Date(year, 0), new Date(year, 0));
  mkdirSync(sources);
  writeFileSync(source, '');
  expect(stale()).toBe(true);
  writeFileSync(built, '');
  date(built, 2021);
  date(sources, 2020);
  expect([2020, 2022, 2099].map((year) => (date(source, year), stale()))).toEqual([false, true, false]);
  rmSync(source);
  expect(stale()).toBe(true);
});

test('a set-up that was killed does not block the next', () => {
  const lock = join(folder, 'lock');
  writeFileSync(lock, String(spawnSync(process.execPath, ['--version']).pid));
  let holder;
  inTurn(lock, () => (holder = readFileSync(lock, 'utf8')));
  expect([holder, existsSync(lock)]).toEqual([String(process.pid), false]);
});
