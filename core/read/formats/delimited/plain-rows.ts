import { LIMITS } from '../../../base/limits.ts';
import { packNumber } from '../../rows/packed-number.ts';
import type { RowCollector } from '../../rows/row-collector.ts';
import { CR, LF } from '../text-blocks.ts';

const QUOTE = 34;
const SPACE = 32;
const FIRST_NON_ASCII = 128;

/**
 * The fast path in front of papaparse: it takes an ordinary data row from bytes to columns without making a string.
 * It declines any line that needs judgement, and a property test holds it equal to the general path.
 */
export class PlainRows {
  readonly #collector: RowCollector;
  readonly #separator: number;
  /** 1 for each byte that ends the text of a plain cell. */
  readonly #stops = new Uint8Array(256);
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  /** Cells that must start with visible ASCII for the row to be plainly data. */
  readonly #guards: number[];
  readonly #longestName: Int32Array;
  /** The cells that may show a row to be no header. Numbers come first, as they nearly always do show it. */
  readonly #witnesses: number[];
  #cellCount = 0;
  /** Of the row above, if it was taken here: its block, its start, and each target's code. */
  #aboveIn: Uint8Array | undefined;
  #above = 0;
  readonly #codes: Int32Array;

  constructor(collector: RowCollector, separator: string) {
    this.#collector = collector;
    this.#separator = separator.charCodeAt(0);
    for (const byte of [this.#separator, QUOTE, CR, LF]) this.#stops[byte] = 1;
    const { cells } = collector.header;
    this.#starts = new Int32Array(cells.length);
    this.#ends = new Int32Array(cells.length);
    this.#codes = new Int32Array(collector.targets.length);
    this.#guards = collector.anchors.length > 0 ? collector.anchors : [collector.targets[0].position];
    this.#longestName = collector.laterHeaders.longestName;
    this.#witnesses = collector.targets
      .toSorted((a, b) => Number(b.numeric) - Number(a.numeric))
      .map(({ position }) => position);
  }

  /** Takes the line at `start` and gives the place after it, or declines it and gives -1. */
  take(block: Uint8Array, words: DataView, start: number, line: number): number {
    const repeated =
      block === this.#aboveIn && start > this.#above ? this.#repeatedCells(words, block.length, start) : 0;
    const next = this.#split(block, repeated === 0 ? start : this.#ends[repeated - 1] + 1, repeated);
    if (next < 0 || next - start > LIMITS.cellBytes || !this.#isData(block)) {
      this.#aboveIn = undefined;
      return -1;
    }
    if (block !== this.#aboveIn) this.#aboveIn = block;
    this.#above = start;
    const codes = this.#codes;
    const starts = this.#starts;
    const ends = this.#ends;
    const { targets } = this.#collector;
    for (let i = 0; i < targets.length; i++) {
      const { position, numeric, builder } = targets[i];
      const from = starts[position];
      const to = ends[position];
      if (position >= repeated)
        codes[i] = from === to ? 0 : (numeric && packNumber(block, from, to)) || builder.codeOfBytes(words, from, to);
      builder.addCode(codes[i]);
    }
    this.#collector.endRow(line, this.#cellCount);
    return next;
  }

  /** Sorted files open row after row with the same cells, such as time stamps. Places those, and gives their number. */
  #repeatedCells(words: DataView, length: number, start: number): number {
    const starts = this.#starts;
    const ends = this.#ends;
    const shift = start - this.#above;
    const last = Math.min(length - 4, starts[starts.length - 1] + shift);
    let at = start;
    while (at <= last && words.getInt32(at, true) === words.getInt32(at - shift, true)) at += 4;
    let cell = 0;
    for (; cell < starts.length - 1 && ends[cell] + shift < at; cell++) {
      if (words.getUint8(ends[cell]) === QUOTE) break;
      starts[cell] += shift;
      ends[cell] += shift;
    }
    return cell;
  }

  #split(block: Uint8Array, start: number, firstCell: number): number {
    const stops = this.#stops;
    const starts = this.#starts;
    const ends = this.#ends;
    const separator = this.#separator;
    let at = start;
    for (let cell = firstCell; ; cell++) {
      let from = at;
      let byte = block[at];
      while (stops[byte] === 0) byte = block[++at];
      let to = at;
      if (byte === QUOTE) {
        if (at !== from++) return -1;
        do byte = block[++at];
        while (byte !== QUOTE && byte !== CR && byte !== LF);
        if (byte !== QUOTE) return -1;
        to = at;
        byte = block[++at];
      }
      if (cell < starts.length) {
        starts[cell] = from;
        ends[cell] = to;
      } else if (to > from) return -1;
      at++;
      if (byte === separator) continue;
      if ((byte !== LF && byte !== CR) || cell < starts.length - 1) return -1;
      this.#cellCount = cell + 1;
      return byte === CR && at < block.length && block[at] === LF ? at + 1 : at;
    }
  }

  #isData(block: Uint8Array): boolean {
    const guards = this.#guards;
    for (let i = 0; i < guards.length; i++) {
      const from = this.#starts[guards[i]];
      if (from === this.#ends[guards[i]] || block[from] <= SPACE || block[from] >= FIRST_NON_ASCII) return false;
    }
    const witnesses = this.#witnesses;
    for (let i = 0; i < witnesses.length; i++) {
      const from = this.#starts[witnesses[i]];
      if (this.#ends[witnesses[i]] - from > this.#longestName[block[from]]) return true;
    }
    return false;
  }
}
