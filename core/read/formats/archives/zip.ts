import { crc32, createInflateRaw } from 'node:zlib';
import type { Entry } from 'yauzl';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted, refuse, Refusal } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Bytes } from '../text-blocks.ts';
import { freedInTurn, INFLATE_OPTIONS, inflated } from './inflate.ts';

export interface ZipMember {
  name: string;
  /** Bytes after unpacking. A member that gives more is refused as damaged. */
  size: number;
  bytes(): Bytes;
  /** The same, more cheaply, for a reader that is done with each piece when it asks for the next. */
  passingBytes(): Bytes;
}

const [END, DIRECTORY_ENTRY] = ['PK\x05\x06', 'PK\x01\x02'];
const END_BYTES = 22;
const STORED = 0;
const PIECE = 2 ** 18;

/** yauzl's own streams check no CRC, and so would pass on damaged amounts. */
async function* checkedBytes(packed: Buffer, entry: Entry, name: string, file: string): Bytes {
  if (!entry.canDecodeFileData()) {
    refuse({
      code: 'import.zipMethod',
      file,
      cause: `${quoted(name)} ${entry.isEncrypted() ? 'needs a password' : 'is packed in a way that Tieout does not read'}.`,
      remedy: 'Unpack the zip, and give Tieout the files.',
    });
  }
  const pieces = Array.from({ length: Math.ceil(packed.length / PIECE) }, (_, at) =>
    packed.subarray(at * PIECE, (at + 1) * PIECE),
  );
  const unpacked =
    entry.compressionMethod === STORED ? pieces : inflated(pieces, createInflateRaw(INFLATE_OPTIONS), 'zip', file);
  let size = 0;
  let crc = 0;
  for await (const piece of unpacked) {
    if ((size += piece.length) > entry.uncompressedSize) break;
    crc = crc32(piece, crc);
    yield piece;
  }
  if (size !== entry.uncompressedSize || crc !== entry.crc32)
    damaged('zip', file, `${quoted(name)} fails its checksum`);
}

/** Some downloads end with a line end or padding, which yauzl refuses. */
function withoutPadding(zip: Buffer): Buffer {
  const end = zip.lastIndexOf(END, -END_BYTES);
  return end < 0 ? zip : zip.subarray(0, end + END_BYTES + zip.readUInt16LE(end + END_BYTES - 2));
}

/** The files in a zip, in its own order. */
export async function openZip(zip: Buffer, file: string): Promise<ZipMember[]> {
  const { fromBufferPromise } = await import('yauzl');
  const members: ZipMember[] = [];
  try {
    // Names are only labels, so any is accepted. Many writers use UTF-8 without saying so.
    const directory = await fromBufferPromise(withoutPadding(zip), { decodeStrings: false, validateEntrySizes: false });
    if (directory.entryCount > LIMITS.members) pastLimit('members', file);
    for await (const entry of directory.eachEntry()) {
      const [name, size] = [entry.fileNameRaw.toString().replaceAll('\\', '/'), entry.uncompressedSize];
      const { fileDataStart: start } = await directory.readLocalFileHeaderPromise(entry, { minimal: true });
      const packed = zip.subarray(start, start + entry.compressedSize);
      const bytes = (): Bytes => checkedBytes(packed, entry, name, file);
      const passingBytes = entry.compressionMethod === STORED ? bytes : () => freedInTurn(bytes());
      if (size > 0 || !name.endsWith('/')) members.push({ name, size, bytes, passingBytes });
    }
    // A damaged count would leave files out without a word.
    const after = Number(directory.readEntryCursor);
    if (zip.toString('latin1', after, after + DIRECTORY_ENTRY.length) !== DIRECTORY_ENTRY) return members;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  damaged('zip or workbook', file, 'its list of contents cannot be read');
}
