import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const FENCE = /^ *```(\w*)(?: +title="([^"]+)")?\n(.*?)^ *```$/gms;

const pages = globSync(['README.md', 'docs/*.md'], { cwd: ROOT }).map((page) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const blocks = [...text.matchAll(FENCE)].map(([, language, title, body]) => ({ language, title, body }));
  return { page, prose: text.replace(FENCE, ''), blocks };
});

/** One shell runs a whole page, so that a variable set in one block is there in the next. */
function scriptOf(blocks, scratch) {
  const steps = blocks.map(({ language, title, body }, place) => {
    if (!title) return language === 'sh' ? body : '';
    writeFileSync(join(scratch, String(place)), body);
    return `mkdir -p '${dirname(title)}'; cp '${join(scratch, String(place))}' '${title}'`;
  });
  return ['set -euo pipefail', `trap 'echo "Failed: $BASH_COMMAND" >&2' ERR`, ...steps].join('\n');
}

async function runBlocks(blocks) {
  const scratch = mkdtempSync(join(tmpdir(), 'tieout-'));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const cwd = join(scratch, 'desk');
  mkdirSync(cwd);
  cpSync(join(ROOT, 'assets/samples'), join(cwd, 'samples'), { recursive: true });
  cpSync(join(ROOT, 'assets/samples'), join(cwd, 'assets/samples'), { recursive: true });
  symlinkSync(join(ROOT, 'build'), join(cwd, 'build'));
  symlinkSync(join(ROOT, 'build/tieout.cjs'), join(scratch, 'tieout'));
  const env = {
    ...process.env,
    PATH: [scratch, dirname(process.execPath), process.env.PATH].join(delimiter),
    TIEOUT_WORKSPACE: join(cwd, 'desk.tieout'),
    TIEOUT_DATA: join(scratch, 'data'),
  };
  return new Promise((resolve) => {
    const options = { cwd, env, maxBuffer: 2 ** 26 };
    const shell = execFile('bash', ['-c', scriptOf(blocks, scratch)], options, (error, _output, messages) =>
      resolve(error ? messages || error.message : 'ran'),
    );
    shell.stdin.end();
  });
}

const withCommands = pages.filter(({ blocks }) => blocks.some(({ language }) => language === 'sh'));

test.skipIf(process.platform === 'win32').each(withCommands)('the commands in $page run', async ({ blocks }) => {
  expect(await runBlocks(blocks)).toBe('ran');
});

test.skipIf(process.platform === 'win32')('a command that fails would be noticed', async () => {
  const blocks = [{ language: 'sh', body: 'tieout backup --out copy.tieout | cat\ntrue' }];
  expect(await runBlocks(blocks)).toContain('nothing to back up');
});

test('every link between pages leads to a file', () => {
  const targets = pages.flatMap(({ page, prose }) =>
    [...prose.matchAll(/\]\((?!\w+:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(targets.filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
});
