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
