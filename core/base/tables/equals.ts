import { sequence } from './arrays.ts';

/** A set of hashes with ten bits or more for each. It may hold others too. */
const bitsFor = (count: number): Int32Array => new Int32Array(2 ** Math.ceil(Math.log2(count / 3 + 1))).fill(0);

// These loops have no branch, so that the processor waits for many of their reads at once.

/** Lists each hash whose bit an earlier one has set, and counts them. */
function listEchoes(hashes: Int32Array, bits: Int32Array, list: Int32Array): number {
  const mask = bits.length - 1;
  let count = 0;
  for (let item = 0; item < hashes.length; item++) {
    const hash = hashes[item];
    const word = bits[(hash >>> 5) & mask];
    bits[(hash >>> 5) & mask] = word | (1 << hash);
    list[count] = hash;
    count += (word >>> hash) & 1;
  }
  return count;
}

const remixed = (hash: number): number => Math.imul(hash ^ (hash >>> 16), 0x45d9f3b) >>> 4;

function setBits(hashes: Int32Array, bits: Int32Array): void {
  for (let at = 0; at < hashes.length; at++)
    bits[(remixed(hashes[at]) >>> 5) & (bits.length - 1)] |= 1 << remixed(hashes[at]);
}

function listHeld(hashes: Int32Array, bits: Int32Array, list: Int32Array): number {
  const mask = bits.length - 1;
  let count = 0;
  for (let item = 0; item < hashes.length; item++) {
    const hash = remixed(hashes[item]);
    list[count] = item;
    count += (bits[(hash >>> 5) & mask] >>> hash) & 1;
  }
  return count;
}

/** Every item whose hash another has, and a few more. Sets of bits stay in the cache, where a table of hashes would not. */
function suspectsOf(hashes: Int32Array): Int32Array {
  const list = new Int32Array(hashes.length);
  const echoes = list.subarray(0, listEchoes(hashes, bitsFor(hashes.length), list));
  const bits = bitsFor(2 * echoes.length);
  setBits(echoes, bits);
  return list.subarray(0, listHeld(hashes, bits, list));
}

/** For each item, the first that equals it. It is quick where few repeat. `isEqual` is asked only of equal hashes. */
export function firstEquals(hashes: Int32Array, isEqual: (a: number, b: number) => boolean): Int32Array {
  const first = sequence(hashes.length);
  const suspects = suspectsOf(hashes);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(suspects.length * 2 + 1)));
  const mask = slots.length - 1;
  for (let at = 0; at < suspects.length; at++) {
    const item = suspects[at];
    let slot = hashes[item] & mask;
    let other = slots[slot] - 1;
    while (other >= 0 && (hashes[other] !== hashes[item] || !isEqual(other, item)))
      other = slots[(slot = (slot + 1) & mask)] - 1;
    if (other >= 0) first[item] = other;
    else slots[slot] = item + 1;
  }
  return first;
}
