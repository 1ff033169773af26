import { constants, crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { refuse } from '../../base/problem.ts';

export interface ZipEntry {
  name: string;
  pieces: Iterable<string | Uint8Array>;
}

const DEFLATE = 8;
/** Past this, a zip needs 64-bit sizes, which fflate does not write. */
const MOST_BYTES = 2 ** 32 - 1;

/** A zip, made as it is asked for. The same entries give the same bytes. */
export function* zipPieces(entries: Iterable<ZipEntry>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, data) => {
    if (error) throw error;
    ready.push(data);
  });
  for (const { name, pieces } of entries) {
    const file: ZipInputFile = { filename: name, size: 0, crc: 0, compression: DEFLATE, mtime: new Date(2000, 0) };
    zip.add(file);
    for (const piece of pieces) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      file.crc = crc32(bytes, file.crc);
      if ((file.size += bytes.length) > MOST_BYTES) {
        refuse({
          code: 'limit.zip',
          cause: 'A sheet or a zip member holds at most 4 GiB.',
          remedy: 'Write CSV or Parquet instead.',
        });
      }
      // Flushed blocks join into one stream. Node's zlib is several times faster than fflate's own.
      file.ondata?.(null, deflateRawSync(bytes, { level: 2, finishFlush: constants.Z_SYNC_FLUSH }), false);
      yield* ready.splice(0);
    }
    file.ondata?.(null, deflateRawSync(''), true);
  }
  zip.end();
  yield* ready;
}
