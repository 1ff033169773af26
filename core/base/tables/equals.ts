import { IntList, sequence } from './arrays.ts';

/** Sets a bit for each hash in the even words of `marks`, and in the odd word after it if that bit was set already. */
function markHashes(hashes: Int32Array, marks: Int32Array): void {
  const mask = marks.length - 2;
  for (let item = 0; item < hashes.length; item++) {
    const word = (hashes[item] >>> 4) & mask;
    const bit = 1 << hashes[item];
    marks[word + 1] |= marks[word] & bit;
    marks[word] |= bit;
  }
}

function listMarkedTwice(hashes: Int32Array, marks: Int32Array, list: IntList): void {
  const mask = marks.length - 2;
  for (let item = 0; item < hashes.length; item++)
    if (marks[((hashes[item] >>> 4) & mask) + 1] & (1 << hashes[item])) list.push(item);
}

/** The items whose hash is near another's. Two bits for each stay in the cache, and clear most items of repeating. */
function suspectsOf(hashes: Int32Array): Int32Array {
  const marks = new Int32Array(2 ** Math.ceil(Math.log2(hashes.length / 2 + 2)));
  const suspects = new IntList(hashes.length);
  markHashes(hashes, marks);
  listMarkedTwice(hashes, marks, suspects);
  return suspects.view();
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
