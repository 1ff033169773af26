import { pipeline, Readable, type Transform } from 'node:stream';
import { codeOf, messageOf } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Bytes } from '../text-blocks.ts';

export const INFLATE_OPTIONS = { chunkSize: 2 ** 18 };

/** Unpacks only as much as is asked for, so that a bomb never has to fit in memory. */
export async function* inflated(packed: Bytes | Uint8Array[], inflater: Transform, kind: string, file: string): Bytes {
  try {
    // A failure anywhere in the pipeline destroys its last stream, and so is thrown here.
    yield* pipeline(Readable.from(packed, { objectMode: false }), inflater, () => undefined);
  } catch (error) {
    if (!codeOf(error).startsWith('Z_')) throw error;
    damaged(kind, file, messageOf(error));
  }
}
