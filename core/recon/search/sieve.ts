import { cellText, isBlank, rowCountOf, type NumberColumn } from '../../base/tables/column.ts';
import { POWERS_OF_TEN } from '../../base/values/units.ts';
import type { SoughtWord } from '../../present/views/search.ts';
import { addKey, admits, emptyBloom, mixed, shrunk } from './bloom.ts';

/** Bloom filters that rule words out. They are kept apart, so that long random ids cannot fill all three. */
export interface Sieve {
  amounts: Uint8Array;
  /** Each piece of text of 2 or 3 characters, and each of 4 to 6. A text that holds a word has all of its pieces. */
  shortPieces: Uint8Array;
  longPieces: Uint8Array;
}

const [LONGEST_SHORT_PIECE, LONGEST_PIECE] = [3, 6];
const BYTES_FOR_A_LINE = 16;

/** More text than this would take long to cut up, and would fill the filters anyway. */
const MOST_CHARACTERS = 2 ** 23;

/** Up to this a power of ten is exact, so dividing by it gives the nearest double. */
const MOST_EXACT_POWER = 22;

const double = new DataView(new ArrayBuffer(8));

/** Equal decimals have the same nearest double, whatever their scales. It only names an amount, and is never shown. */
function amountKey(nearest: number): number {
  double.setFloat64(0, Math.abs(nearest));
  return mixed(mixed(0, double.getInt32(0)), double.getInt32(4));
}

/** Visits the pieces of a text that end after its first `skipped` characters, until one gives false. */
function everyPiece(sieve: Sieve, text: string, skipped: number, visit: (bloom: Uint8Array, key: number) => unknown) {
  for (let start = Math.max(0, skipped - LONGEST_PIECE + 1); start < text.length; start++) {
    const end = Math.min(text.length, start + LONGEST_PIECE);
    for (let at = start + 1, key = mixed(0, text.charCodeAt(start)); at < end; at++) {
      key = mixed(key, text.charCodeAt(at));
      const bloom = at - start < LONGEST_SHORT_PIECE ? sieve.shortPieces : sieve.longPieces;
      if (at >= skipped && visit(bloom, key) === false) return false;
    }
  }
  return true;
}

function addAmounts({ amounts }: Sieve, column: NumberColumn): void {
  const units = column.kind === 'decimal' && column.scale <= MOST_EXACT_POWER ? column.units : undefined;
  for (let row = 0, count = rowCountOf(column); row < count; row++) {
    if (isBlank(column, row) || (units && row > 0 && units[row] === units[row - 1])) continue;
    addKey(amounts, amountKey(units ? units[row] / POWERS_OF_TEN[column.scale] : Number(cellText(column, row))));
  }
}

function addTexts(sieve: Sieve, texts: Iterable<string>): void {
  let [before, characters] = ['', 0];
  for (const text of texts) {
    if ((characters += text.length) > MOST_CHARACTERS) {
      for (const bloom of [sieve.shortPieces, sieve.longPieces]) bloom.fill(0xff);
      return;
    }
    // Ids mostly begin alike, and what they share is in already.
    let shared = 0;
    while (shared < text.length && text[shared] === before[shared]) shared++;
    everyPiece(sieve, text, shared, addKey);
    before = text;
  }
}

export function sieveOf(lineCount: number, numbers: readonly NumberColumn[], texts: Iterable<string>): Sieve {
  const empty = (): Uint8Array => emptyBloom(lineCount * BYTES_FOR_A_LINE);
  const sieve = { amounts: empty(), shortPieces: empty(), longPieces: empty() };
  for (const column of numbers) addAmounts(sieve, column);
  addTexts(sieve, texts);
  return {
    amounts: shrunk(sieve.amounts),
    shortPieces: shrunk(sieve.shortPieces),
    longPieces: shrunk(sieve.longPieces),
  };
}

/** False only if no text in the sieve holds the word, and no amount equals it. One character has no pieces to deny. */
export const mayHold = (sieve: Sieve, { text, number }: SoughtWord): boolean =>
  (number !== undefined && admits(sieve.amounts, amountKey(Number(number)))) || everyPiece(sieve, text, 0, admits);
