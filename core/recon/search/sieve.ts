import { cellText, isBlank, rowCountOf, type NumberColumn } from '../../base/tables/column.ts';
import { POWERS_OF_TEN } from '../../base/values/units.ts';
import type { SoughtWord } from '../../present/views/search.ts';

// A sieve is a Bloom filter over pieces of text and over amounts. It never denies what was put in, and wrongly admits
// about one key in 300. It is stored, so any change to the arithmetic here needs a new `EDITION` of the index.

const BITS_PER_KEY = 12;
const PROBES = 7;
const LONGEST_PIECE = 6;

/** Keys have 30 bits, which the runtime holds unboxed. */
function mixed(key: number, more: number): number {
  const first = Math.imul(key ^ more ^ 0x5bd1e995, 0x9e3779b1);
  const second = Math.imul(first ^ (first >>> 15), 0x85ebca6b);
  return (second ^ (second >>> 13)) & 0x3fffffff;
}

/** Adds a key for each piece of 2, 4 or 6 characters. A text that holds a word has all of that word's pieces. */
export function addPieces(keys: Set<number>, text: string): void {
  for (let start = 0; start < text.length; start++) {
    const end = Math.min(text.length, start + LONGEST_PIECE);
    for (let at = start, key = 0; at + 1 < end; at += 2)
      keys.add((key = mixed(key, text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16))));
  }
}

const double = new DataView(new ArrayBuffer(8));

/** Equal decimals have the same nearest double, whatever their scales. It only names the amount, and is never shown. */
function amountKey(nearest: number): number {
  double.setFloat64(0, Math.abs(nearest));
  return mixed(mixed(1, double.getInt32(0)), double.getInt32(4));
}

/** Up to this a power of ten is exact, so dividing by it gives the nearest double. */
const MOST_EXACT_POWER = 22;

export function addAmounts(keys: Set<number>, column: NumberColumn): void {
  const units = column.kind === 'decimal' && column.scale <= MOST_EXACT_POWER ? column.units : undefined;
  for (let row = 0, count = rowCountOf(column); row < count; row++) {
    if (isBlank(column, row)) continue;
    keys.add(amountKey(units ? units[row] / POWERS_OF_TEN[column.scale] : Number(cellText(column, row))));
  }
}

const bitOf = (sieve: Uint8Array, key: number, probe: number): number =>
  mixed(mixed(0, key), probe) % (8 * sieve.length);

export function sieveOf(keys: ReadonlySet<number>): Uint8Array {
  const sieve = new Uint8Array(8 + Math.ceil((keys.size * BITS_PER_KEY) / 8));
  for (const key of keys) {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(sieve, key, probe);
      sieve[bit >> 3] |= 1 << (bit & 7);
    }
  }
  return sieve;
}

function admits(sieve: Uint8Array, key: number): boolean {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(sieve, key, probe);
    if ((sieve[bit >> 3] & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}

/** False only if no text in the sieve holds the word, and no amount equals it. One character has no pieces to deny. */
export function mayHold(sieve: Uint8Array, { text, number }: SoughtWord): boolean {
  if (number !== undefined && admits(sieve, amountKey(Number(number)))) return true;
  const pieces = new Set<number>();
  addPieces(pieces, text);
  return pieces.values().every((key) => admits(sieve, key));
}
