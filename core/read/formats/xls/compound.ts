import CFB from 'cfb';
import { refuse } from '../../../base/problem.ts';
import { damaged, needsPassword, orDamaged } from '../../rows/damaged.ts';

const HEADER_PLACES = { sectorShift: 30, directory: 48, moreTables: 68, tables: 76, end: 512 };
/** What the library may copy beyond the file's own size, for streams whose sectors are out of order. */
const SPARE_BYTES = 2 ** 28;

/** The library copies every chain of sectors that it meets, and would fill memory on chains that loop or join. */
function hasSoundChains(bytes: Buffer): boolean {
  const size = 2 ** bytes.readUInt16LE(HEADER_PLACES.sectorShift);
  if (size !== 512 && size !== 4096) return false;
  const count = Math.ceil(bytes.length / size) - 1;
  const numbersIn = (start: number, end: number): number[] =>
    Array.from({ length: (end - start) / 4 }, (_, at) => bytes.readInt32LE(start + at * 4));
  const tables = numbersIn(HEADER_PLACES.tables, HEADER_PLACES.end);
  for (let more = bytes.readInt32LE(HEADER_PLACES.moreTables); more >= 0 && tables.length * size < count * 4;) {
    tables.push(...numbersIn((more + 1) * size, (more + 2) * size));
    more = tables.pop() ?? -1;
  }
  const after = (sector: number): number => {
    const table = tables[Math.floor((sector * 4) / size)] ?? -1;
    return table < 0 ? -1 : bytes.readInt32LE((table + 1) * size + ((sector * 4) % size));
  };
  const isSeen = new Uint8Array(count);
  let steps = count + SPARE_BYTES / size;
  for (let first = 0; first < count; first++) {
    if (isSeen[first]) continue;
    for (let sector = first; sector >= 0; sector = after(sector)) {
      if (sector >= count || steps-- === 0) return false;
      isSeen[sector] = 1;
    }
  }
  // Some writers do not fill out a last sector of data, but none stops inside the directory.
  for (let sector = bytes.readInt32LE(HEADER_PLACES.directory); sector >= 0; sector = after(sector))
    if ((sector + 2) * size > bytes.length) return false;
  return true;
}

/** The records of a workbook, out of the compound file that holds them. A few programs write them bare. */
export function workbookStream(bytes: Buffer, file: string): Buffer {
  if (bytes[0] !== 0xd0) return bytes;
  const container = orDamaged('workbook', file, () =>
    hasSoundChains(bytes)
      ? CFB.parse(bytes)
      : damaged('workbook', file, 'some of its sectors are missing or misplaced'),
  );
  if (CFB.find(container, '/EncryptedPackage')) needsPassword('workbook', file);
  const stream = CFB.find(container, '/Workbook') ?? CFB.find(container, '/Book');
  if (!stream) {
    refuse({
      code: 'import.format',
      file,
      cause: 'This is an office document or an e-mail, but not an Excel workbook.',
      remedy: 'Open it, and save its table as a workbook or a CSV.',
    });
  }
  if (stream.content?.length !== stream.size) damaged('workbook', file, 'its end is missing');
  return Buffer.from(stream.content);
}
