import { isSequence, sequence } from './arrays.ts';
import { entryCount, type TextColumn } from './column.ts';
import { compareEntries } from './entry-order.ts';
import { firstEquals } from './equals.ts';
import { pickRows } from './reshape.ts';
import { hashBytes, wordsOf } from './text-builder.ts';

function hashEntries(words: DataView, offsets: Uint32Array, hashes: Int32Array): void {
  for (let code = 1; code < hashes.length; code++) hashes[code] = hashBytes(words, offsets[code], offsets[code + 1]);
}

/** For each entry, the first entry with the same text. Ids need no order, and hashing them is cheaper than sorting. */
export function firstEqualEntries(column: TextColumn): Int32Array {
  const hashes = new Int32Array(entryCount(column));
  hashEntries(wordsOf(column.bytes), column.offsets, hashes);
  return firstEquals(hashes, (a, b) => compareEntries(column, a, b) === 0);
}

/** Numbers the texts from 1 as the rows come to them. Fills `renumbered` for each row and `used` for each number. */
function numberByUse(codes: Int32Array, firsts: Int32Array, renumbered: Int32Array, used: Int32Array): number {
  const numbers = new Int32Array(firsts.length);
  let count = 1;
  for (let row = 0; row < codes.length; row++) {
    const entry = firsts[codes[row]];
    if (entry !== 0 && numbers[entry] === 0) used[(numbers[entry] = count++)] = entry;
    renumbered[row] = numbers[entry];
  }
  return count;
}

/** The same cells, coded in the one way that depends only on their texts: each once, in the order of first use. */
export function withOwnDictionary(column: TextColumn): TextColumn {
  if (entryCount(column) === 1) return column;
  const [codes, used] = [new Int32Array(column.codes.length), new Int32Array(entryCount(column))];
  const count = numberByUse(column.codes, firstEqualEntries(column), codes, used);
  if (count === used.length && isSequence(used)) return column;
  return { ...pickRows({ ...column, codes: used.subarray(1) }, sequence(count - 1)), codes };
}
