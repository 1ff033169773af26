import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { CHUNK_BYTES } from '../../core/base/files/compress.ts';
import { bytesOf, compressFiles, readSourceFile } from '../../core/base/files/source-file.ts';
import { bureau } from '../bureau.ts';

const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

test.each([
  ['nothing', 0, 'a\n'],
  ['exactly one piece', CHUNK_BYTES, 'abc\n'],
  ['a byte more, with no line end', CHUNK_BYTES + 1, 'x'],
  ['more pieces than are in hand at once', 8 * CHUNK_BYTES + 5, '0123456789a,b\n'],
])('a file of %s is kept byte for byte, whenever it is compressed', async (_, size, pattern) => {
  const bytes = Buffer.alloc(size, pattern);
  const path = bureau().file('in.csv', bytes);
  for (const isLater of [false, true]) {
    const file = await readSourceFile(path, () => isLater);
    await compressFiles([file]);
    const kept = Buffer.concat(await Array.fromAsync(bytesOf(file)));
    expect([file.isPlain, file.size, file.sha256, hashOf(kept)]).toEqual([false, size, hashOf(bytes), hashOf(bytes)]);
  }
});

test.skipIf(process.platform !== 'linux')('pipes that one job fills in turn are all read', async () => {
  const full = bureau().file('full.csv', Buffer.alloc(300_000, 'a,b\n'));
  const pipes = [`${full}.1`, `${full}.2`];
  execFileSync('mkfifo', pipes);
  // The time limit frees a reader that waits at the second pipe, so that a fault fails and does not hang.
  spawn('sh', ['-c', 'timeout 20 cat "$0" > "$1"; cat "$0" > "$2"', full, ...pipes]);
  const files = await Promise.all(pipes.map((path) => readSourceFile(path)));
  expect(files.map(({ size }) => size)).toEqual([300_000, 300_000]);
});
