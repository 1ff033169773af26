import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { readSourceFile } from '../../core/base/files/source-file.ts';
import { ask } from '../../core/base/threads/ask.ts';
import { linesApart } from '../../core/read/open/lines-apart.ts';
import { bureau } from '../bureau.ts';

const exceeded = () => {
  throw new Error('past its allowance');
};

test.each([{ seconds: 0.1 }, { seconds: 600, bufferBytes: 2 ** 25 }])(
  'a busy worker is ended past %o',
  async (most) => {
    const worker = new Worker('globalThis.held = new Uint8Array(2 ** 26); for (;;);', { eval: true });
    await expect(ask(worker, {}, { ...most, exceeded })).rejects.toThrow('past its allowance');
    expect(worker.threadId).toBe(-1);
  },
);

test('cited lines come from a worker, which is sent their file once', async () => {
  const file = await readSourceFile(bureau().file('a.json', '[{"id":"A"},{"id":"B"}]'));
  let loads = 0;
  const load = () => (loads++, file);
  const cells = async (line) => (await linesApart({ sha256: file.sha256, member: '' }, [line], load)).lines[0].cells;
  expect([await Promise.all([cells(1), cells(2)]), loads]).toEqual([[['A'], ['B']], 1]);
});
