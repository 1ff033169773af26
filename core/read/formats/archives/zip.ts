import { crc32, createInflateRaw } from 'node:zlib';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted, refuse } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Bytes } from '../text-blocks.ts';
import { INFLATE_OPTIONS, inflated } from './inflate.ts';

/**
 * A zip's directory, as PKWARE's APPNOTE lays it out. fflate's reader is not used: it checks no CRC, so it would
 * pass on damaged amounts, and it unpacks a listed member only whole.
 */

export interface ZipMember {
  name: string;
  /** Bytes after unpacking. A member that gives more is refused as damaged. */
  size: number;
  bytes(): Bytes;
}

interface Entry {
  name: string;
  flags: number;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

const [END, END_64_LOCATOR, DIRECTORY_ENTRY, LOCAL_HEADER] = [0x06054b50, 0x07064b50, 0x02014b50, 0x04034b50];
const IN_ZIP_64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
const PIECE = 2 ** 18;

const read64 = (zip: Buffer, at: number): number => Number(zip.readBigUInt64LE(at));

function locateDirectory(zip: Buffer): { start: number; count: number } {
  let end = zip.length - 22;
  const first = Math.max(0, end - 0xffff);
  while (end >= first && zip.readUInt32LE(end) !== END) end--;
  if (end < first) throw new RangeError('No directory');
  if (end < 20 || zip.readUInt32LE(end - 20) !== END_64_LOCATOR) {
    return { start: zip.readUInt32LE(end + 16), count: zip.readUInt16LE(end + 10) };
  }
  const end64 = read64(zip, end - 12);
  return { start: read64(zip, end64 + 48), count: read64(zip, end64 + 32) };
}

/** Sizes and offsets past 32 bits stand in the extra field with id 1, in this order. */
function widen(entry: Entry, extra: Buffer): void {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const wide = (['size', 'packedSize', 'offset'] as const).filter((key) => entry[key] === IN_ZIP_64);
    for (const [index, key] of wide.entries()) entry[key] = read64(extra, at + 4 + index * 8);
  }
}

function readDirectory(zip: Buffer, file: string): Entry[] {
  const { start, count } = locateDirectory(zip);
  if (count > LIMITS.members) pastLimit('members', file);
  const entries: Entry[] = [];
  let at = start;
  while (entries.length < count) {
    if (zip.readUInt32LE(at) !== DIRECTORY_ENTRY) throw new RangeError('No entry');
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
    const entry: Entry = {
      name: zip.toString('utf8', at + 46, nameEnd).replaceAll('\\', '/'),
      flags: zip.readUInt16LE(at + 8),
      method: zip.readUInt16LE(at + 10),
      crc: zip.readUInt32LE(at + 16),
      packedSize: zip.readUInt32LE(at + 20),
      size: zip.readUInt32LE(at + 24),
      offset: zip.readUInt32LE(at + 42),
    };
    widen(entry, zip.subarray(nameEnd, extraEnd));
    if (zip.readUInt32LE(entry.offset) !== LOCAL_HEADER) throw new RangeError('No member');
    entry.offset += 30 + zip.readUInt16LE(entry.offset + 26) + zip.readUInt16LE(entry.offset + 28);
    entries.push(entry);
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
  if (zip.readUInt32LE(at) === DIRECTORY_ENTRY) throw new RangeError('More entries than counted');
  return entries;
}

async function* bytesOfEntry(zip: Buffer, entry: Entry, file: string): Bytes {
  const { name, flags, method, offset, packedSize } = entry;
  if (flags & 1 || (method !== STORED && method !== DEFLATED)) {
    refuse({
      code: 'import.zipMethod',
      file,
      cause: `${quoted(name)} ${flags & 1 ? 'needs a password' : 'is packed in a way that Tieout does not read'}.`,
      remedy: 'Unpack the zip, and give Tieout the files.',
    });
  }
  const packed = zip.subarray(offset, offset + packedSize);
  const pieces = Array.from({ length: Math.ceil(packed.length / PIECE) }, (_, at) =>
    packed.subarray(at * PIECE, (at + 1) * PIECE),
  );
  let size = 0;
  let crc = 0;
  for await (const piece of method === STORED
    ? pieces
    : inflated(pieces, createInflateRaw(INFLATE_OPTIONS), 'zip', file)) {
    if ((size += piece.length) > entry.size) break;
    crc = crc32(piece, crc);
    yield piece;
  }
  if (size !== entry.size || crc !== entry.crc) damaged('zip', file, `${quoted(name)} fails its checksum`);
}

/** The files in a zip, in its own order. */
export function openZip(zip: Buffer, file: string): ZipMember[] {
  try {
    return readDirectory(zip, file)
      .filter(({ name, size }) => size > 0 || !name.endsWith('/'))
      .map((entry) => ({ name: entry.name, size: entry.size, bytes: () => bytesOfEntry(zip, entry, file) }));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    damaged('zip or workbook', file, 'its list of contents cannot be read');
  }
}
