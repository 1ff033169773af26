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

/**
 * Frees each of an inflater's buffers as soon as its reader asks for more. Left to the garbage collector, they bring on
 * a full collection every few megabytes. A buffer that a piece does not fill to its end is still being written to.
 */
export async function* freedInTurn(pieces: Bytes): Bytes {
  for await (const piece of pieces) {
    const { buffer, byteOffset, length } = piece;
    yield piece;
    const isSpent = byteOffset + length === buffer.byteLength && buffer.byteLength >= INFLATE_OPTIONS.chunkSize;
    if (isSpent && buffer instanceof ArrayBuffer) buffer.transfer(0);
  }
}
