// A Bloom filter never denies a key that was added, and wrongly admits about one other in a hundred, or fewer. These are
// stored, so any change to the arithmetic needs a new `EDITION` of the index.

const PROBES = 4;
const MOST_SHARE_SET = 0.3;

export function mixed(key: number, more: number): number {
  const first = Math.imul(key ^ more ^ 0x5bd1e995, 0x9e3779b1);
  const second = Math.imul(first ^ (first >>> 15), 0x85ebca6b);
  return second ^ (second >>> 13);
}

/** Its size is a power of two, so that it can be folded. */
export const emptyBloom = (leastBytes: number): Uint8Array => new Uint8Array(2 ** Math.ceil(Math.log2(leastBytes + 8)));

export function addKey(bloom: Uint8Array, key: number): void {
  for (let probe = 0, bit = key, step = mixed(key, 0) | 1; probe < PROBES; probe++, bit = (bit + step) | 0)
    bloom[(bit >>> 3) & (bloom.length - 1)] |= 1 << (bit & 7);
}

export function admits(bloom: Uint8Array, key: number): boolean {
  for (let probe = 0, bit = key, step = mixed(key, 0) | 1; probe < PROBES; probe++, bit = (bit + step) | 0)
    if ((bloom[(bit >>> 3) & (bloom.length - 1)] & (1 << (bit & 7))) === 0) return false;
  return true;
}

const BITS_SET = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length);

/** The same keys in less room: one half is laid over the other, for as long as that leaves it sparse. */
export function shrunk(bloom: Uint8Array): Uint8Array {
  if (bloom.length === 1) return bloom;
  const half = bloom.slice(0, bloom.length / 2);
  let set = 0;
  for (let at = 0; at < half.length; at++) set += BITS_SET[(half[at] |= bloom[half.length + at])];
  return set > MOST_SHARE_SET * 8 * half.length ? bloom : shrunk(half);
}
