import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, read, statSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { LIMITS, pastLimit } from '../limits.ts';
import { asBuffer } from '../tables/column.ts';
import { onThread, readyThread, threadCount } from '../threads/pool.ts';
import { CHUNK_BYTES, compress, decompress, IN_FLIGHT, mapAhead } from './compress.ts';
import { refuseFileError } from './file-errors.ts';

/** An input's original bytes, as the workspace keeps them. Readers parse these, so what is hashed is what was read. */
export interface SourceFile {
  name: string;
  sha256: string;
  size: number;
  /** Compressed pieces. Each ends at a line feed if it has one, so that threads can share out a large table. */
  chunks: Uint8Array[];
  /** The pieces are not compressed, and are in memory that threads share. `compressFiles` readies it for storing. */
  isPlain?: boolean;
  /** For a PDF, a `PdfGuide` as JSON. Whatever stores the file's name and hash to read it again stores this too. */
  guide?: string;
}

const LEAST_PLAIN_BYTES = 2 ** 23;

export const isPdf = (head: Buffer): boolean => /^(?:\xef\xbb\xbf)?\s*%PDF-\d/.test(head.toString('latin1', 0, 1024));

const readAsync = promisify(read);

/** Reads until the buffer is full or the file ends, and gives the part of it that is filled. */
async function fill(buffer: Buffer, start: number, descriptor: number): Promise<Buffer> {
  for (let filled = start; filled < buffer.length;) {
    const { bytesRead } = await readAsync(descriptor, buffer, filled, buffer.length - filled, null);
    if (bytesRead === 0) return buffer.subarray(0, filled);
    filled += bytesRead;
  }
  return buffer;
}

async function gather(name: string, expectedBytes: number, descriptor: number, isPlain: boolean): Promise<SourceFile> {
  const hash = createHash('sha256');
  const buffers: Buffer[] = [];
  let size = 0;
  const bufferOf = (wanted: number): Buffer => {
    if (isPlain) return Buffer.from(new SharedArrayBuffer(wanted));
    // Fresh memory is slow to touch, so a buffer is used again once its piece is compressed.
    const buffer = (buffers.length > IN_FLIGHT + 1 && buffers.shift()) || Buffer.allocUnsafeSlow(wanted);
    if (wanted === CHUNK_BYTES) buffers.push(buffer);
    return buffer;
  };
  async function* pieces(): AsyncGenerator<Uint8Array> {
    let buffer = bufferOf(expectedBytes > 0 ? Math.min(expectedBytes + 1, CHUNK_BYTES) : CHUNK_BYTES);
    for (let filled = await fill(buffer, 0, descriptor), ended = false; !ended;) {
      ended = filled.length < buffer.length;
      const piece = ended ? filled : filled.subarray(0, filled.lastIndexOf(10) + 1 || filled.length);
      if ((size += piece.length) > LIMITS.textBytes) pastLimit('textBytes', name);
      // The next piece is read on another thread while this one is hashed.
      const next = ended
        ? filled
        : fill((buffer = bufferOf(CHUNK_BYTES)), filled.copy(buffer, 0, piece.length), descriptor);
      hash.update(piece);
      filled = await next;
      if (piece.length > 0) yield piece;
    }
  }
  const chunks = isPlain ? await Array.fromAsync(pieces()) : await mapAhead(pieces(), compress);
  return { name, sha256: hash.digest('hex'), size, chunks, isPlain };
}

async function readHere(path: string, isPlain: boolean): Promise<SourceFile> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const { size } = fstatSync(descriptor);
    if (size > LIMITS.textBytes) pastLimit('textBytes', path);
    return await gather(basename(path), size, descriptor, isPlain);
  } catch (error) {
    return refuseFileError(error, path, 'read');
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export const readPlainHere = (path: string): Promise<SourceFile> => readHere(path, true);

let plainReads = 0;

/** Of large files that are read together, every second one is read and hashed on another thread. */
async function readPlain(path: string): Promise<SourceFile> {
  readyThread();
  const isElsewhere = plainReads++ % 2 === 1 && threadCount() > 1;
  try {
    return await (isElsewhere ? onThread<SourceFile>('read', path) : readPlainHere(path));
  } finally {
    plainReads--;
  }
}

let lastPipe: Promise<unknown> = Promise.resolve();

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Opening it will say what is wrong.
    return undefined;
  }
}

/** Whether reading it will take other threads. */
export const isLargeFile = (path: string): boolean => (statsOf(path)?.size ?? 0) >= LEAST_PLAIN_BYTES;

/** `takesPlain` is asked whether a large file may be left uncompressed. */
export function readSourceFile(path: string, takesPlain?: (size: number) => boolean): Promise<SourceFile> {
  const stats = statsOf(path);
  const isPlain = stats !== undefined && stats.size >= LEAST_PLAIN_BYTES && takesPlain?.(stats.size) === true;
  if (isPlain) return readPlain(path);
  if (!stats?.isFIFO()) return readHere(path, false);
  // Opening a pipe waits for its writer, which may first be waiting for the pipe before it to be read.
  const reading = lastPipe.then(() => readHere(path, false));
  lastPipe = reading.catch(() => undefined).then(() => undefined);
  return reading;
}

/**
 * Compresses the plain files, in place, on another thread. The caller can go on with their tables meanwhile, which
 * takes one core only, but must not read the files until this is done.
 */
export function compressFiles(files: readonly SourceFile[]): Promise<void> {
  const compressing = compressPlain([...new Set(files)].filter(({ isPlain }) => isPlain));
  // The failure is thrown to whoever waits for it; until then it must not count as unhandled.
  compressing.catch(() => undefined);
  return compressing;
}

async function compressPlain(plain: readonly SourceFile[]): Promise<void> {
  if (plain.length === 0) return;
  const counts = plain.map(({ chunks }) => chunks.length);
  const frames = await onThread<Uint8Array[]>(
    'compress',
    plain.flatMap(({ chunks }) => chunks.splice(0)),
  );
  for (const [index, file] of plain.entries())
    Object.assign(file, { chunks: frames.splice(0, counts[index]), isPlain: false });
}

/** A file that Tieout makes itself, and keeps as it does those that it reads. */
export async function sourceFileOf(name: string, content: Iterable<Uint8Array>): Promise<SourceFile> {
  const bytes = Buffer.concat(Array.from(content, (piece) => Buffer.from(piece)));
  function* pieces(): Generator<Uint8Array> {
    for (let rest = bytes; rest.length > 0;) {
      const end = rest.lastIndexOf(10, CHUNK_BYTES - 1) + 1 || CHUNK_BYTES;
      yield rest.subarray(0, end);
      rest = rest.subarray(end);
    }
  }
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { name, sha256, size: bytes.length, chunks: await mapAhead(pieces(), compress) };
}

/** The file's bytes, piece by piece. */
export async function* bytesOf({
  chunks,
  size,
  isPlain,
}: Pick<SourceFile, 'chunks' | 'size' | 'isPlain'>): AsyncGenerator<Buffer> {
  if (isPlain) return yield* chunks.map(asBuffer);
  let next: Promise<Buffer> | undefined;
  for (const [index, chunk] of chunks.entries()) {
    const bytes = await (next ?? decompress(chunk, size));
    // Most readers want only the first piece. One that goes on has each next piece unpacked while it works.
    next = index > 0 && index + 1 < chunks.length ? decompress(chunks[index + 1], size) : undefined;
    next?.catch(() => undefined);
    yield bytes;
  }
}
