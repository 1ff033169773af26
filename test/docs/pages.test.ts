import { execFile } from 'node:child_process';
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { practiceIn } from '../../build/practice.ts';

const ROOT = join(import.meta.dirname, '../..');
const FENCE = /^```(\w*)\n(.*?)^```$/gms;

const pages = globSync(['README.md', 'docs/*.md'], { cwd: ROOT }).map((page) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const commands = [...text.matchAll(FENCE)].flatMap(([, language, body]) => (language === 'sh' ? body : []));
  return { page, prose: text.replace(FENCE, ''), commands: commands.join('') };
});
const readme = pages.find(({ page }) => page === 'README.md');
const withCommands = pages.filter((page) => page !== readme && page.commands);

/** What the README's reader has: a clone, and no `tieout` command. */
function cloneIn(folder) {
  for (const name of ['build', 'assets']) symlinkSync(join(ROOT, name), join(folder, name));
  return { cwd: folder, env: { ...process.env, TIEOUT_DATA: join(folder, 'data') } };
}

/** One shell runs a whole page, so that a variable set in one block is there in the next. */
function paste(commands, prepare) {
  const scratch = mkdtempSync(join(tmpdir(), 'tieout-'));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const script = ['set -euo pipefail', `trap 'echo "Failed: $BASH_COMMAND" >&2' ERR`, commands].join('\n');
  return new Promise((resolve) => {
    const options = { ...prepare(scratch), maxBuffer: 2 ** 26 };
    const shell = execFile('bash', ['-c', script], options, (error, _output, messages) =>
      resolve(error ? messages || error.message : 'ran'),
    );
    shell.stdin.end();
  });
}

describe.skipIf(process.platform === 'win32')('pasted as they stand', () => {
  test("the README's commands run in a clone", async () => {
    expect(readme.commands).toContain('reconcile');
    expect(await paste(readme.commands, cloneIn)).toBe('ran');
  });

  test.each(withCommands)('the commands in $page run in the practice shell', async ({ prose, commands }) => {
    expect(prose).toMatch(/#the-practice-shell\)/);
    expect(await paste(commands, practiceIn)).toBe('ran');
  });

  test('a command that fails would be noticed', async () => {
    expect(await paste('tieout backup --out copy.tieout | cat\ntrue', practiceIn)).toContain('nothing to back up');
  });
});

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test('every link leads to a file, and to a heading if it names one', () => {
  const headings = new Set(
    pages.flatMap(({ page, prose }) =>
      [...prose.matchAll(/^#+ (.+)/gm)].map(([, heading]) => `${page}#${anchorOf(heading)}`),
    ),
  );
  const broken = pages.flatMap(({ page, prose }) =>
    [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(#[^)]+)?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return (anchor ? headings.has(target + anchor) : existsSync(join(ROOT, target))) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
