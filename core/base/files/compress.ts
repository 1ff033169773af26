import { once } from 'node:events';
import { promisify } from 'node:util';
import {
  constants,
  createZstdCompress,
  zstdCompressSync,
  zstdDecompress,
  zstdDecompressSync,
  type ZstdOptions,
} from 'node:zlib';

const decompressAsync = promisify(zstdDecompress);

/** The most bytes that are compressed as one piece, so that pieces can be worked on side by side and read alone. */
export const CHUNK_BYTES = 2 ** 22;

const outputSize = (bytes: number): number => Math.max(bytes, constants.Z_MIN_CHUNK);

/** A frame carries a checksum, so damage is found on reading. A small table of matches is quicker, and packs tables as well. */
const optionsFor = (bytes: Uint8Array, share: number): ZstdOptions => ({
  params: {
    [constants.ZSTD_c_compressionLevel]: 1,
    [constants.ZSTD_c_hashLog]: 12,
    [constants.ZSTD_c_checksumFlag]: 1,
  },
  // Room for most frames: a fill waits for this thread, and spare room brings on garbage collections.
  chunkSize: Math.ceil(bytes.length * share) + 1024,
});

/** A frame that is a small part of its buffer must not keep that alive. */
const alone = (frame: Buffer): Uint8Array =>
  frame.length * 1.5 > frame.buffer.byteLength
    ? new Uint8Array(frame.buffer, frame.byteOffset, frame.length)
    : new Uint8Array(frame);

/** The most that nearly any text comes to, as a share of its size. */
const SHARE_OF_TEXT = 0.4;

/** Compresses off the calling thread. `share` is the most that the bytes are expected to come to. */
export async function compress(bytes: Uint8Array, share = SHARE_OF_TEXT): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  const stream = createZstdCompress(optionsFor(bytes, share)).on('data', (piece: Buffer) => pieces.push(piece));
  await once(stream.end(bytes), 'end');
  // The pieces mostly lie end to end in one buffer already, and a copy would touch as much fresh memory again.
  const [{ buffer, byteOffset }] = pieces;
  let end = byteOffset;
  const isWhole = pieces.every(
    (piece) => piece.buffer === buffer && piece.byteOffset === (end += piece.length) - piece.length,
  );
  return alone(isWhole ? Buffer.from(buffer, byteOffset, end - byteOffset) : Buffer.concat(pieces));
}

/** Compresses on the calling thread, and empties `pieces` as it goes, so that their memory can be freed. */
export function compressAll(pieces: Uint8Array[]): Uint8Array[] {
  const frames: Uint8Array[] = [];
  for (let piece; (piece = pieces.shift());)
    frames.push(alone(zstdCompressSync(piece, optionsFor(piece, SHARE_OF_TEXT))));
  return frames;
}

/** Handing less than this to another thread costs more than the work. */
const SMALL_BYTES = 2 ** 19;

export async function decompress(frame: Uint8Array, expectedBytes: number = CHUNK_BYTES): Promise<Buffer> {
  const options = { chunkSize: outputSize(Math.min(expectedBytes, CHUNK_BYTES) + 1) };
  return expectedBytes < SMALL_BYTES ? zstdDecompressSync(frame, options) : decompressAsync(frame, options);
}

export const IN_FLIGHT = 4;

/** Maps items a few at a time, in order, so that memory holds only those few. */
export async function mapAhead<T, R>(
  items: Iterable<T> | AsyncIterable<T>,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: Promise<R>[] = [];
  for await (const item of items) {
    const result = work(item);
    // The failure is thrown below; until then it must not count as unhandled.
    result.catch(() => undefined);
    results.push(result);
    if (results.length >= IN_FLIGHT) await results[results.length - IN_FLIGHT];
  }
  return Promise.all(results);
}
