import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import { asBuffer } from '../../base/tables/column.ts';

export const LF = 10;
export const CR = 13;
const LEAST_BLOCK = 2 ** 20;

export type Bytes = AsyncIterable<Uint8Array>;

function notText(file: string, encoding: string): never {
  refuse({
    code: 'import.encoding',
    file,
    cause: `Some of this file is not ${encoding} text. It is in another encoding, or it is damaged.`,
    remedy: ADVICE.encoding,
  });
}

/** A byte order mark comes first, since one option may cover files from several senders. */
export const encodingOf = (opening: Uint8Array, named?: string): string | undefined => getBOMEncoding(opening) ?? named;

/** An XML file names its own encoding, unless the user does. One that says UTF-16 in plain bytes is wrong about it. */
export const xmlEncoding = (head: string, encoding: string | undefined): string | undefined =>
  encoding ?? /^<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(head)?.[1];

export function decoderFor(encoding: string | undefined, file: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    refuse({
      code: 'import.encodingName',
      file,
      cause: `${quoted(encoding ?? '')} is not an encoding that Tieout knows.`,
      remedy: ADVICE.encodingName,
    });
  }
}

async function* asUtf8(bytes: Bytes, decoder: TextDecoder, file: string): Bytes {
  const decode = (chunk?: Uint8Array): Buffer => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      notText(file, decoder.encoding);
    }
  };
  for await (const chunk of bytes) yield decode(chunk);
  yield decode();
}

/** The place after a buffer's last line end. A final CR does not count, because its LF may be still to come. */
const afterLastLine = (buffer: Buffer): number => buffer.lastIndexOf(LF) + 1 || buffer.lastIndexOf(CR, -2) + 1;

/** Text as checked UTF-8, in blocks of whole lines. Every block ends with a line end; it returns whether it added the last. */
export async function* textBlocks(
  bytes: Bytes,
  encoding: string | undefined,
  file: string,
  lineLimit: 'lineBytes' | 'documentBytes' = 'lineBytes',
): AsyncGenerator<Buffer, boolean> {
  const decoder = decoderFor(encoding, file);
  const checked = (block: Buffer): Buffer =>
    isUtf8(block) && !block.includes(0) ? block : notText(file, decoder.encoding);
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  let wanted = LEAST_BLOCK;
  let total = 0;
  for await (const chunk of decoder.encoding === 'utf-8' ? bytes : asUtf8(bytes, decoder, file)) {
    if ((total += chunk.length) > LIMITS.textBytes) pastLimit('textBytes', file);
    pending.push(asBuffer(chunk));
    if ((pendingBytes += chunk.length) < wanted) continue;
    const buffer = pending.length === 1 ? pending[0] : Buffer.concat(pending);
    const end = afterLastLine(buffer);
    pending = end < buffer.length ? [buffer.subarray(end)] : [];
    pendingBytes = buffer.length - end;
    // Doubling keeps the copying of one very long line in proportion to it.
    wanted = Math.min(pendingBytes * 2, LIMITS[lineLimit]) + LEAST_BLOCK;
    if (pendingBytes > LIMITS[lineLimit]) pastLimit(lineLimit, file);
    if (end > 0) yield checked(buffer.subarray(0, end));
  }
  if (pendingBytes === 0) return false;
  const lastByte = pending.findLast((piece) => piece.length > 0)?.at(-1);
  yield checked(Buffer.concat(lastByte === LF ? pending : [...pending, Buffer.of(LF)]));
  return lastByte !== LF && lastByte !== CR;
}

/** All of the bytes, for what cannot be read as a stream. */
export async function wholeBytes(
  bytes: Bytes,
  limit: 'textBytes' | 'documentBytes' | 'pdfBytes',
  file: string,
): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  let total = 0;
  for await (const piece of bytes) {
    if ((total += piece.length) > LIMITS[limit]) pastLimit(limit, file);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export const wholeText = async (bytes: Bytes, encoding: string | undefined, file: string): Promise<string> =>
  decoded(await wholeBytes(bytes, 'documentBytes', file), encoding, file);

export function decoded(whole: Buffer, encoding: string | undefined, file: string): string {
  const decoder = decoderFor(encoding, file);
  try {
    return decoder.decode(whole);
  } catch {
    notText(file, decoder.encoding);
  }
}

/** The place after the line that starts at `start`, its LF, CRLF or CR included. */
export function afterLine(block: Uint8Array, start: number): number {
  let at = start;
  while (block[at] !== LF && block[at] !== CR) at++;
  return block[at] === CR && at + 1 < block.length && block[at + 1] === LF ? at + 2 : at + 1;
}

export const afterByteOrderMark = (block: Buffer): number =>
  block[0] === 0xef && block[1] === 0xbb && block[2] === 0xbf ? 3 : 0;
