import { constants, inflateSync } from 'node:zlib';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { codeOf } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';

const LONGEST_DICTIONARY = 2000;

/** PDF.js shows what it can of a damaged stream and sets no limit on its size, so checksums and sizes are tried here. */
export function checkStreams(bytes: Buffer, file: string): void {
  let room = LIMITS.documentBytes;
  for (let at = bytes.indexOf('stream'); at >= 0; at = bytes.indexOf('stream', at + 1)) {
    const before = bytes.toString('latin1', Math.max(0, at - LONGEST_DICTIONARY), at);
    if (!before.trimEnd().endsWith('>>')) continue;
    const end = bytes.indexOf('endstream', at);
    if (end < 0) damaged('PDF', file, 'a part of it has no end');
    const packed = bytes.subarray(at + 'stream'.length, end);
    const dictionary = before.slice(before.lastIndexOf('obj') + 1);
    at = end + 'endstream'.length;
    if (!/\/Filter\s*\[?\s*\/FlateDecode/.test(dictionary) || /\/Subtype\s*\/Image/.test(dictionary)) continue;
    const start = packed.findIndex((byte) => byte > 32);
    if (start < 0) continue;
    try {
      room -= inflateSync(packed.subarray(start), {
        maxOutputLength: room + 1,
        finishFlush: constants.Z_SYNC_FLUSH,
      }).length;
    } catch (error) {
      if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') room = -1;
      else damaged('PDF', file, 'a compressed part of it does not unpack as it was packed');
    }
    if (room < 0) pastLimit('pdfBytes', file);
  }
}
