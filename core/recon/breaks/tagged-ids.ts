import { asBuffer } from '../../base/tables/column.ts';
import type { Hashes } from './hashes.ts';

/** Break ids, each with one number more. A million of them are one blob, not a million rows. */
export interface TaggedIds extends Hashes {
  tag: Int32Array;
}

export const blobOf = ({ high, low, tag }: TaggedIds): Buffer =>
  Buffer.concat(
    [high, low, tag].map((words) => asBuffer(new Uint8Array(words.buffer, words.byteOffset, words.byteLength))),
  );

export function idsOfBlob(blob: Uint8Array): TaggedIds {
  const words = new Int32Array(new Uint8Array(blob).buffer);
  const count = words.length / 3;
  return { high: words.subarray(0, count), low: words.subarray(count, 2 * count), tag: words.subarray(2 * count) };
}
