import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../core/base/problem.ts';
import { Folder, RECONCILE, tradeFile } from './folder.ts';

/** No file can grow past so many bytes, as on a disk that has filled. */
const withRoomFor = (bytes) => ({ under: ['prlimit', `--fsize=${bytes}`] });
/** Root may write anywhere until it gives that up. */
const AS_A_USER = { under: process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [] };

describe.skipIf(process.platform !== 'linux')('a disk that refuses', () => {
  test('with no room for the run, the workspace stays as it was, and works once there is room', async () => {
    using folder = new Folder();
    await folder.must(RECONCILE);
    const before = readFileSync(folder.workspace);
    writeFileSync(folder.path('theirs.csv'), tradeFile(30_000));
    const { status, message } = await folder.run(RECONCILE, withRoomFor(before.length));
    expect([status, message]).toEqual([2, expect.stringMatching(/desk\.tieout: The disk .* Nothing was stored/)]);
    expect((await folder.call('audit.verify')).ok).toBe(true);
    expect(readFileSync(folder.workspace).equals(before)).toBe(true);
    expect((await folder.must(RECONCILE)).run).toBe(2);
  });

  test('with no room for an output, no run is stored and the earlier output is kept', async () => {
    using folder = new Folder(5000);
    await folder.must([...RECONCILE, '--out', 'out']);
    const state = () => [folder.names(), folder.census(), readFileSync(folder.path('out/lineage.csv'), 'utf8')];
    const before = state();
    const { status, message } = await folder.run([...RECONCILE, '--out', 'out'], withRoomFor(before[2].length - 1));
    expect([status, message]).toEqual([2, expect.stringMatching(/^out\/.*cannot write/)]);
    const backup = await folder.run(['backup', '--out', 'copy.tieout'], withRoomFor(50_000));
    expect([backup.status, backup.message]).toEqual([2, expect.stringMatching(/^copy\.tieout: The disk/)]);
    expect(state()).toEqual(before);
  });

  test('a workspace in a read-only folder can be read, and a write is refused in plain words', async () => {
    using folder = new Folder();
    await folder.must(RECONCILE);
    mkdirSync(folder.path('free'));
    chmodSync(folder.root, 0o555);
    const [write, create, output, runs, backup] = await Promise.all(
      [
        RECONCILE,
        [...RECONCILE, '--workspace', 'new.tieout'],
        ['export', '1', '--out', '.'],
        ['runs'],
        ['backup', '--out', 'free/copy.tieout'],
      ].map((args) => folder.run(args, AS_A_USER)),
    );
    chmodSync(folder.root, 0o755);
    expect([write, create, output, runs, backup].map(({ status }) => status)).toEqual([2, 2, 2, 0, 0]);
    for (const { message } of [write, create, output]) expect(message).toMatch(/cannot write.*\n.*permissions/);
    expect(JSON.parse(runs.output)).toHaveLength(1);
  });
});

describe('a damaged workspace', () => {
  const PAGE = 16384;

  test('one that was cut short is called damaged by every command, and none makes it worse', async () => {
    using folder = new Folder();
    await folder.must(RECONCILE);
    const cut = readFileSync(folder.workspace).subarray(0, 3 * PAGE + 100);
    writeFileSync(folder.workspace, cut);
    for (const args of [['runs'], RECONCILE, ['backup', '--out', 'copy.tieout'], ['verify']]) {
      const { status, output, message } = await folder.run(args);
      expect([status > 0, output + message]).toEqual([true, expect.stringContaining('damaged')]);
    }
    expect(readFileSync(folder.workspace).equals(cut)).toBe(true);
    expect(folder.names()).toEqual(['desk.tieout', 'ours.csv', 'theirs.csv']);
  });

  test('whichever page is spoilt, verify says so, and no command meets a fault of its own', async () => {
    using folder = new Folder(1000);
    await folder.must(RECONCILE);
    const whole = readFileSync(folder.workspace);
    const refusal = (error) => (error instanceof Refusal ? error.problem.code : error);
    for (let start = PAGE; start < whole.length; start += PAGE) {
      const spoilt = Buffer.from(whole).fill(0x55, start, start + PAGE);
      writeFileSync(folder.workspace, spoilt);
      const verdict = await folder.call('audit.verify').then(({ ok }) => ok, refusal);
      expect([false, 'workspace.damaged'], `byte ${start}`).toContain(verdict);
      const exported = await folder
        .call('runs.export', { run: 1, out: folder.path('out') })
        .then(() => 'done', refusal);
      expect(['done', 'workspace.damaged'], `byte ${start}`).toContain(exported);
      expect(readFileSync(folder.workspace).equals(spoilt)).toBe(true);
    }
  });
});
